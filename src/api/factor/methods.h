/* The three ways to factor matrices, behind one table:
 *
 *   ON_CHIP   many small matrices to a launch, each in local memory from start to end
 *   BLOCKED   panels of a few columns, with products between them
 *   LAPACK    on a CPU device's memory
 *
 * They are for compositions. Matrices are (count, rows, columns), of one inexact type, and not empty. A `failed` is
 * bool (count, ...), with something true for each matrix that is unfit. */
#ifndef TILEFIRE_API_FACTOR_METHODS_H
#define TILEFIRE_API_FACTOR_METHODS_H

#include "api/factor/stacks.h"
#include "backend/factor.h"

typedef struct lu_factors {
    const tlf_array *packed, *pivots;
} lu_factors;

typedef struct qr_factors {
    tlf_array *packed, *scales, *q;
} qr_factors;

/* a = left diag(values) right^H, where for eigenvalues `right` is `left`, and is not set. */
typedef struct spectral_factors {
    tlf_array *values, *left, *right;
} spectral_factors;

/* Undoes scaled_down. */
static inline bool scale_values(spectral_factors *found, const tlf_array *scales)
{
    return (found->values = tlf_mul(found->values, tlf_select(scales, 2, 0)));
}

typedef struct factor_methods {
    bool (*lu)(const tlf_array *a, lu_factors *out);
    tlf_array *(*solve)(const tlf_array *a, const tlf_array *b, tlf_array **failed); /* with no `b`, the inverse */
    tlf_array *(*substitute)(const tlf_array *a, const tlf_array *b, triangle_form form);
    tlf_array *(*cholesky)(const tlf_array *a, tlf_array **failed);     /* of the lower triangle, and to it */
    bool (*qr)(const tlf_array *a, int64_t q_columns, qr_factors *out); /* with none, Q is left out */

    /* These take square matrices, and wait to fail if one is not finite. The first reads the lower triangle. */
    bool (*eigh)(const matrix_stack *stack, bool with_vectors, spectral_factors *out);
    bool (*svd)(const matrix_stack *stack, bool with_vectors, spectral_factors *out);
} factor_methods;

extern const factor_methods ON_CHIP, BLOCKED, LAPACK;

/* The best of the three, and of the first two. */
const factor_methods *methods_for(factor_task task, const tlf_array *a);
const factor_methods *kernels_for(factor_task task, const tlf_array *a);

/* The eigenvalues and vectors of any square matrices, on the host whatever the device. */
bool lapack_eig(const matrix_stack *stack, bool with_vectors, spectral_factors *out);

/* BLOCKED's spectra. */
bool reduced_eigh(const matrix_stack *stack, bool with_vectors, spectral_factors *out);
bool reduced_svd(const matrix_stack *stack, bool with_vectors, spectral_factors *out);

/* ON_CHIP's eigh of matrices that are finite and scaled already. */
bool jacobi_of_scaled(const tlf_array *a, spectral_factors *out);

/* The rest are composed of the methods. */
tlf_array *zero_pivots(const tlf_array *triangles);

/* For each of so many rows, i32: where the swaps brought it from, or with `inverse`, where they took it. */
tlf_array *row_order(const tlf_array *pivots, int64_t rows, bool inverse);

/* The elements of an array that has just been made or copied, for a launcher to write. A list becomes a row. */
static inline view fresh_view(const tlf_array *x)
{
    view all = x ? (view){array_buffer(x), x->dtype, x->shape, x->layout} : (view){0};
    if (all.shape.rank == 2)
        axes_insert(&all.shape, &all.layout, 1, 1, 0);
    return all;
}

/* Lets go of what array_view gave, after the launch that has or has not been `queued`. */
static inline bool released(bool queued, const view *input)
{
    buffer_release(input->buffer);
    return queued;
}

#endif
