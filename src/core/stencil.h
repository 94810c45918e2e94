/* A computation of each result from a box of the input, as the API plans it and a launcher runs it. */
#ifndef TILEFIRE_CORE_STENCIL_H
#define TILEFIRE_CORE_STENCIL_H

#include <tilefire/arrange.h>

#include "core/buffer.h"
#include "core/combiners.h"
#include "core/number.h"

enum { STENCIL_AXES = 3, MAX_PARAMETERS = 16, MOST_RADIUS = 1 << 24, MOST_TAPS = 1 << 30 };

typedef struct stencil_axis {
    int64_t length, results; /* of the input and of the output */
    int64_t taps;            /* the box's side */
    int64_t origin;          /* where the first result's box starts: below 0 if in the border */
} stencil_axis;

typedef enum stencil_kind { STENCIL_BODY, STENCIL_WEIGHTS, STENCIL_FOLD, STENCIL_RANK } stencil_kind;

typedef struct stencil_parameter {
    const char *name;
    tlf_dtype dtype;
    element value;
    buffer *buffer; /* in place of the value: a table, or where the value is */
    bool is_table;
    int64_t length; /* of a table */
} stencil_parameter;

/* The ways in which a body can read out of bounds: by at(), or in parameter i. kernels/image/stencil_body.cl agrees. */
enum { STRAY_NEIGHBOUR, STRAY_PARAMETER, STRAY_KINDS = STRAY_PARAMETER + MAX_PARAMETERS };

typedef struct stencil {
    stencil_kind kind;
    int64_t images;
    stencil_axis axes[STENCIL_AXES];
    tlf_border border;
    element fill;
    bool no_tile;
    bool skips_border; /* a weight over it adds nothing, even an infinity or NaN */

    buffer *table;           /* for each tap, its weight; for a fold or a rank, whether it counts, or NULL if all do */
    bool skips_zeros;        /* nor does a weight of 0 add anything */
    bool has_heights;        /* a fold's table has what to add to each tap, or NaN if it does not count */
    combiner_id fold;        /* min, max or mean */
    const tlf_array *chosen; /* the i64 row-major positions of the only taps that a rank reads, or NULL */
    int64_t order;           /* how many taps are below the one that a rank takes */

    const char *body;
    tlf_dtype result; /* what it returns. A filter leaves this out, and gives the type of its input */
    buffer *strays;   /* gets a u32 for each kind, which is 1 if the body strayed so; NULL if it cannot */
    int rank;         /* the arguments of at() */
    int parameter_count;
    stencil_parameter parameters[MAX_PARAMETERS];
} stencil;

/* A box of `taps` around each element, with the larger half before it. */
static inline stencil_axis centred_axis(int64_t length, int64_t taps)
{
    return (stencil_axis){length, length, taps, -(taps / 2)};
}

/* Fits the `rank` axes of an array into the stencil's own, by merging those that it leaves alone. False, with no error,
 * if they are too many. */
bool stencil_set_axes(stencil *plan, const stencil_axis *axes, int rank);

/* Fails unless `border` is one. */
bool border_check(tlf_border border);

#endif
