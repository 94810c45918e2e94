/* Scaling by powers of two, which is exact, for compositions whose steps would otherwise overflow or vanish. These pass
 * a NULL along. */
#ifndef TILEFIRE_API_FACTOR_SCALING_H
#define TILEFIRE_API_FACTOR_SCALING_H

#include "api/factor/stacks.h"

#define MATRIX_AXES (TLF_AXIS(-2) | TLF_AXIS(-1))

/* The greatest size of a real or an imaginary part along the axes, which stay with length 1, or 0. NaN wins. */
tlf_array *peaks_of(const tlf_array *x, tlf_axes axes);

/* Powers of two within a factor of 2 of those, or as near as has a reciprocal. */
tlf_array *scales_of(const tlf_array *peaks);

/* Matrices of the stack over their (count, 1, 1) `scales`, so that the largest element of each is near 1. It waits, and
 * fails if one is not finite. */
tlf_array *scaled_down(const matrix_stack *stack, const tlf_array *matrices, tlf_array **scales);

/* x * 2^exponents, for whole exponents of up to twice the type's range. */
tlf_array *times_power_of_two(const tlf_array *x, const tlf_array *exponents);

#endif
