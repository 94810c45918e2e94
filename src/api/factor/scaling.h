/* Scaling by powers of two, which is exact, for compositions whose steps would otherwise overflow or vanish. These pass
 * a NULL along. */
#ifndef TILEFIRE_API_FACTOR_SCALING_H
#define TILEFIRE_API_FACTOR_SCALING_H

#include "api/factor/stacks.h"

#define MATRIX_AXES (TLF_AXIS(-2) | TLF_AXIS(-1))

/* peaks_of, which here are stored, and are 0 if there are no elements. */
static inline tlf_array *stored_peaks(const tlf_array *x, tlf_axes axes)
{
    if (x && array_is_empty(x))
        return tlf_sum(tlf_abs(x), axes, TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    tlf_array *peaks = peaks_of(x, axes);
    return tlf_eval(peaks) == TLF_OK ? peaks : NULL;
}

/* x * 2^exponents, for whole exponents of up to twice the type's range. */
static inline tlf_array *times_power_of_two(const tlf_array *x, const tlf_array *exponents)
{
    tlf_array *half = tlf_floor(tlf_mul(exponents, tlf_real(exponents, 0.5)));
    return tlf_mul(tlf_mul(x, tlf_copy(tlf_exp2(half))), tlf_copy(tlf_exp2(tlf_sub(exponents, half))));
}

#endif
