/* What factorisations and solves share. A handle holds its matrix's transpose, and these turn it by a view. */
#ifndef TILEFIRE_COMPAT_MATRICES_H
#define TILEFIRE_COMPAT_MATRICES_H

#include "common/types.h"

/* From a handle's array to Tilefire's (1, 1, rows, columns), or back. */
static inline tlf_array *turned(const tlf_array *x)
{
    return tlf_swap_axes(x, AXIS(0), AXIS(1));
}

/* Of a turned array. */
static inline int64_t rows_of(const tlf_array *a)
{
    return length_of(a, 1);
}

static inline int64_t columns_of(const tlf_array *a)
{
    return length_of(a, 0);
}

bool check_floating(const tlf_array *x);
bool check_unbatched(const tlf_array *x);
bool check_square(const tlf_array *a);

/* The handle's matrices, or its only one, turned. They are f32, f64, c32 or c64. */
tlf_array *read_matrices(af_array given);
tlf_array *read_matrix(af_array given);

/* The way back. Every empty result has the same dims. */
tlf_array *as_held(const tlf_array *a);

/* Whether Tilefire has just found a matrix singular, or not positive definite. That is no error in ArrayFire, so it is
 * forgotten. */
bool was_unfit(void);

#endif
