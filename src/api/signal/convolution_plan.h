/* A convolution by transforms: which sums are wanted, and which transforms give them.
 *
 * The product of two spectra is a circular convolution, in which the first sums of a block wrap around. The method of
 * overlap and save lets the blocks overlap by that much, and drops those sums, so nothing has to be added up:
 *
 *     input, padded   |-------------------------------------|
 *     block 0         |~~skip~~|---step---|
 *     block 1                    |~~skip~~|---step---|
 */
#ifndef TILEFIRE_API_SIGNAL_CONVOLUTION_PLAN_H
#define TILEFIRE_API_SIGNAL_CONVOLUTION_PLAN_H

#include <tilefire/fftconvolve.h>

#include "engine/array.h"

typedef struct convolution_axis {
    int64_t samples, taps; /* the lengths of the input and of the weights */
    int64_t start, count;  /* the part of the full result that is wanted */
    bool is_transformed;   /* otherwise the operands broadcast along it, and the rest is unused */
    bool is_padded;        /* otherwise the transform adds the zeros itself */
    int64_t length;        /* of a transform */
    int64_t blocks, skip, step;
} convolution_axis;

typedef struct convolution_plan {
    const tlf_array *input, *weights; /* of one rank. They have changed places if that is cheaper */
    tlf_border border;
    const tlf_array *fill; /* a weak scalar, if the border is a constant other than 0 */
    bool has_border;       /* something other than zeros is read beyond the input */
    int rank;
    convolution_axis axes[TLF_MAX_RANK];
} convolution_plan;

/* Checks the arguments, and plans one transform of the whole. For compositions. */
bool convolution_plan_whole(convolution_plan *plan, const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                            const tlf_fftconvolve_opts *options);

/* Cuts into blocks the axes where that is cheaper. */
void convolution_plan_blocks(convolution_plan *plan);

/* The elements in all the blocks. */
double convolution_points(const convolution_plan *plan);

/* The time that the plan takes, where reading and writing one element takes 1. */
double convolution_cost(const convolution_plan *plan);

/* Transforms in `working`, which is inexact, and gives a `result`. If that is an integer type, the sums are rounded. */
tlf_array *convolution_run(const convolution_plan *plan, tlf_dtype working, tlf_dtype result);

#endif
