/* Roots of unity, from tables that the host works out. */
#ifndef TILEFIRE_API_FFT_ROOTS_H
#define TILEFIRE_API_FFT_ROOTS_H

#include "engine/array.h"

/* exp(-2 pi i e / order) as the complex `dtype`, for each e of the `exponents`: integers from 0 up, of which there is
 * at least one. The order is at most 2^35. For a composition; it passes a NULL along. */
tlf_array *unit_roots(const tlf_array *exponents, int64_t order, tlf_dtype dtype);

#endif
