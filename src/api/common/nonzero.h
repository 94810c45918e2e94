/* Finding the elements that are not zero. For compositions. */
#ifndef TILEFIRE_API_COMMON_NONZERO_H
#define TILEFIRE_API_COMMON_NONZERO_H

#include "engine/array.h"

/* A u32 word for each 32 elements, the first lowest, and perhaps a u8 count of each word's bits. `x` is not empty, but
 * may be NULL. */
tlf_array *nonzero_bits(const tlf_array *x, tlf_array **counts);

/* Their row-major positions, as a vector of i64. Waits for the device, to learn how many there are. */
tlf_array *nonzero_positions(const tlf_array *x);

/* The coordinates on one axis of row-major positions in `dims`. */
tlf_array *coordinates_of(tlf_array *positions, const shape *dims, int axis);

#endif
