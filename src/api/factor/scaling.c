#include "api/factor/scaling.h"

/* The modulus of a finite complex number may overflow. */
tlf_array *peaks_of(const tlf_array *x, tlf_axes axes)
{
    if (!x)
        return NULL;
    bool is_complex = DTYPES[x->dtype].kind == KIND_COMPLEX;
    tlf_array *sizes = is_complex ? tlf_maximum(tlf_abs(tlf_real_part(x)), tlf_abs(tlf_imag_part(x))) : tlf_abs(x);
    tlf_array *peaks =
        (array_is_empty(x) ? tlf_sum : tlf_max)(sizes, axes, TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    return tlf_eval(peaks) == TLF_OK ? peaks : NULL;
}

tlf_array *scales_of(const tlf_array *peaks)
{
    int most = peaks && peaks->dtype == TLF_F32 ? 126 : 1022;
    tlf_array *exponents = tlf_fmin(tlf_fmax(tlf_floor(tlf_log2(peaks)), tlf_int(peaks, -most)), tlf_int(peaks, most));
    return tlf_copy(tlf_exp2(exponents));
}

tlf_array *scaled_down(const matrix_stack *stack, const tlf_array *matrices, tlf_array **scales)
{
    tlf_array *peaks = peaks_of(matrices, MATRIX_AXES);
    *scales = stack_check_finite(stack, peaks) ? scales_of(peaks) : NULL;
    return tlf_mul(matrices, tlf_reciprocal(*scales));
}

tlf_array *times_power_of_two(const tlf_array *x, const tlf_array *exponents)
{
    tlf_array *half = tlf_floor(tlf_mul(exponents, tlf_real(exponents, 0.5)));
    return tlf_mul(tlf_mul(x, tlf_copy(tlf_exp2(half))), tlf_copy(tlf_exp2(tlf_sub(exponents, half))));
}
