/* Arithmetic on one matrix, which is a tensor of rank 2, in long double. Results are not rounded to their type. */
#ifndef TEST_FACTOR_FACTOR_REFERENCE_H
#define TEST_FACTOR_FACTOR_REFERENCE_H

#include <tilefire/linalg.h>

#include "harness/tensor.h"

#define ENTRY(x, i, j) (x).values[(i) * (x).shape.dims[1] + (j)]

static inline int64_t height_of(tensor x)
{
    return x.shape.dims[x.shape.rank - 2];
}

static inline int64_t width_of(tensor x)
{
    return x.shape.dims[x.shape.rank - 1];
}

tensor matrix_identity(tlf_dtype type, int64_t rows, int64_t columns);
tensor matrix_part(tensor x, int64_t top, int64_t left, int64_t rows, int64_t columns);
tensor matrix_in_system(tensor x, tlf_system system);
tensor matrix_adjoint(tensor x);
tensor matrix_triangle(tensor x, bool upper, bool unit_diagonal);
tensor matrix_product(tensor a, tensor b);
tensor matrix_times_diagonal(tensor x, tensor diagonal);
void matrix_swap_rows(tensor x, int64_t i, int64_t other);

/* Replaces `x` with (I - scale v v^H) x. */
void matrix_reflect(tensor x, const number *v, number scale);

/* The greatest sum of sizes in a column, and that of a - b. Any NaN makes it NaN. */
long double matrix_norm(tensor x);
long double matrix_distance(tensor a, tensor b);

/* The logarithm of the determinant's size. */
long double matrix_slogdet(tensor a, number *sign);

#endif
