/* Elementwise roots, exponentials, logarithms, trigonometry and special functions. They are lazy, and broadcast, as in
 * elementwise.h. Bool and integers give the narrowest float that holds them: f16 for 8 bits, f32 for 16, else f64.
 * Real results are within the errors that OpenCL allows its own functions. Branch cuts and special values are those of
 * C. */
#ifndef TILEFIRE_FUNCTIONS_H
#define TILEFIRE_FUNCTIONS_H

#include <tilefire/base.h>

/* For real and complex types. rsqrt is 1 / sqrt(a), and sigmoid 1 / (1 + exp(-a)). */
TLF_API tlf_array *tlf_sqrt(const tlf_array *a);
TLF_API tlf_array *tlf_rsqrt(const tlf_array *a);
TLF_API tlf_array *tlf_exp(const tlf_array *a);
TLF_API tlf_array *tlf_exp2(const tlf_array *a);
TLF_API tlf_array *tlf_expm1(const tlf_array *a);
TLF_API tlf_array *tlf_log(const tlf_array *a);
TLF_API tlf_array *tlf_log2(const tlf_array *a);
TLF_API tlf_array *tlf_log10(const tlf_array *a);
TLF_API tlf_array *tlf_log1p(const tlf_array *a);
TLF_API tlf_array *tlf_sigmoid(const tlf_array *a);
TLF_API tlf_array *tlf_sin(const tlf_array *a);
TLF_API tlf_array *tlf_cos(const tlf_array *a);
TLF_API tlf_array *tlf_tan(const tlf_array *a);
TLF_API tlf_array *tlf_asin(const tlf_array *a);
TLF_API tlf_array *tlf_acos(const tlf_array *a);
TLF_API tlf_array *tlf_atan(const tlf_array *a);
TLF_API tlf_array *tlf_sinh(const tlf_array *a);
TLF_API tlf_array *tlf_cosh(const tlf_array *a);
TLF_API tlf_array *tlf_tanh(const tlf_array *a);
TLF_API tlf_array *tlf_asinh(const tlf_array *a);
TLF_API tlf_array *tlf_acosh(const tlf_array *a);
TLF_API tlf_array *tlf_atanh(const tlf_array *a);

/* For real types. lgamma is log(|gamma(a)|), and logaddexp log(exp(a) + exp(b)). */
TLF_API tlf_array *tlf_cbrt(const tlf_array *a);
TLF_API tlf_array *tlf_erf(const tlf_array *a);
TLF_API tlf_array *tlf_erfc(const tlf_array *a);
TLF_API tlf_array *tlf_gamma(const tlf_array *a);
TLF_API tlf_array *tlf_lgamma(const tlf_array *a);
TLF_API tlf_array *tlf_atan2(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_hypot(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_logaddexp(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_copysign(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_nextafter(const tlf_array *a, const tlf_array *b);

/* a * 2^power, rounded once. `a` is real, and `power` is an integer, which has no say in the result's type. */
TLF_API tlf_array *tlf_ldexp(const tlf_array *a, const tlf_array *power);

/* The exponent that C's frexp gives, as i32: the k for which 2^(k - 1) <= |a| < 2^k. It is 0 for 0, infinity and NaN.
 * The fraction is then tlf_ldexp(a, tlf_neg(k)). */
TLF_API tlf_array *tlf_binary_exponent(const tlf_array *a);

#endif
