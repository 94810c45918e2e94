/* The launchers that factor matrices. backend/runtime.h has the rules that they keep, but for the overlaps that are
 * allowed here.
 *
 * A view is (count, rows, columns), of an inexact type other than f16. A list for each matrix is (count, 1, length), or
 * a plain buffer. Pivots are i32, and a `failed` has a bool for each matrix. */
#ifndef TILEFIRE_BACKEND_FACTOR_H
#define TILEFIRE_BACKEND_FACTOR_H

#include "backend/runtime.h"

typedef enum factor_task {
    TASK_LU,
    TASK_SOLVE,
    TASK_SUBSTITUTE,
    TASK_CHOLESKY,
    TASK_QR,
    TASK_EIGH,
    TASK_SVD,
} factor_task;

typedef struct triangle_form {
    bool is_upper, is_unit;
} triangle_form;

/* The part of each matrix from (row, column) to its far corner, and the part of that size at its near one. */
view view_from(view x, int64_t row, int64_t column);
view view_upto(view x, int64_t rows, int64_t columns);
view view_transposed(view x);

/* Small matrices, for which this is true, in one launch. An output that is not wanted has no buffer. */
bool fits_on_chip(tlf_context *context, factor_task task, tlf_dtype dtype, int64_t rows, int64_t columns);

bool launch_small_lu(tlf_context *context, const view *packed, buffer *pivots, const view *a);
bool launch_small_qr(tlf_context *context, const view *packed, buffer *scales, const view *q, const view *a);

/* If `b` has no buffer it is the identity. For a substitution, it may be `x`. */
bool launch_small_solve(tlf_context *context, const view *x, buffer *failed, const view *a, const view *b);
bool launch_small_substitute(tlf_context *context, const view *x, const view *a, const view *b, triangle_form form);

/* `a` may be a panel, with rows below its square. Unless it `is_first`, an earlier failure stays. */
bool launch_small_cholesky(tlf_context *context, const view *l, buffer *failed, const view *a, bool is_first);

/* The task is TASK_EIGH, which has no `u`, or TASK_SVD. The vectors are columns, and both lie as `v` does. A matrix
 * fails if it is not finite. Without `failed`, its largest elements that matter must be about 1. */
bool launch_jacobi(tlf_context *context, factor_task task, buffer *values, const view *v, buffer *u, buffer *failed,
                   const view *a);

/* Matrices of any size, in place. */
bool launch_lu(tlf_context *context, const view *a, const view *pivots);
bool launch_qr(tlf_context *context, const view *a, const view *scales);
bool launch_substitute(tlf_context *context, const view *x, const view *a, triangle_form form);

/* This spoils `a`, and does not write all of what is above the diagonal of `l`. */
bool launch_cholesky(tlf_context *context, const view *l, buffer *failed, const view *a);

typedef enum reflection { BY_ADJOINT_OF_Q, BY_Q, IDENTITY_BY_Q } reflection;

/* Multiplies `x` from the left by the product of the reflectors that are packed as launch_qr leaves them. */
bool launch_reflect(tlf_context *context, const view *x, const view *packed, const view *scales, reflection how);

/* Reduces row-major square matrices by reflectors, each of which is left in the row that it cleared, and has a scale
 * and a real beta. A Hermitian matrix has side - 1 of them. Its betas are the off-diagonal, and of the `diagonal` all
 * but the first is written. Otherwise there is a second matrix for the adjoint, and 2 * side - 1 reflectors take turns
 * between the two. The betas then run down a lower bidiagonal matrix, starting on its diagonal. */
typedef struct condensed {
    view matrix, adjoint;
    buffer *scales, *betas, *diagonal;
} condensed;

bool launch_condense(tlf_context *context, const condensed *job);

/* Real symmetric tridiagonal matrices, padded and cut into so many `blocks` of a `size`. */
typedef struct tridiagonal_blocks {
    tlf_dtype dtype;
    int64_t count, length, blocks, size;
    const buffer *diagonal, *off_diagonal;
} tridiagonal_blocks;

/* Writes the blocks' lower triangles. */
bool launch_cut_blocks(tlf_context *context, buffer *out, const tridiagonal_blocks *job);

/* From the eigenvalues and vectors of each block's halves: its values, and the square `mixture` of their vectors that
 * gives its own. That may be NULL. */
bool launch_merge_blocks(tlf_context *context, buffer *values, buffer *mixture, const buffer *half_values,
                         const buffer *half_vectors, const tridiagonal_blocks *job);

/* For each of so many rows of each matrix: where the swaps brought it from, or with `inverse`, where they took it. */
bool launch_row_order(tlf_context *context, buffer *order, const buffer *pivots, int64_t count, int64_t steps,
                      int64_t rows, bool inverse);

#endif
