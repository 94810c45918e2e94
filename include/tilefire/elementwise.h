/* Elementwise operations, with NumPy 2's broadcasting and type promotion. Results are lazy: they fuse with each
 * other and into reductions and scans, and have the bits that evaluating each step at its call would give.
 * A result's axes lie in memory in the order that its operands' do, so that of a transposed matrix is column-major.
 * Integers wrap. On a device without f64, integers that would become f64 become f32. */
#ifndef TILEFIRE_ELEMENTWISE_H
#define TILEFIRE_ELEMENTWISE_H

#include <tilefire/array.h>

/* Weak scalars on the context of `like`. As with Python's numbers in NumPy, they take the other operand's type
 * if it is of their kind or a wider kind: 0.1 does not widen f32, nor 3 u8. An integer that does not fit that
 * type is an error, except in a comparison. Alone they are rank-0 arrays of i64, u64, f64 and c128. */
TLF_API tlf_array *tlf_int(const tlf_array *like, int64_t value);
TLF_API tlf_array *tlf_uint(const tlf_array *like, uint64_t value);
TLF_API tlf_array *tlf_real(const tlf_array *like, double value);
TLF_API tlf_array *tlf_complex(const tlf_array *like, double real, double imaginary);

/* For bool, add is "or" and mul is "and"; sub and neg refuse it. */
TLF_API tlf_array *tlf_add(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_sub(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_mul(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_neg(const tlf_array *a);

/* The same values, in storage of their own. Refuses bool. */
TLF_API tlf_array *tlf_positive(const tlf_array *a);

/* bool counts as i8. An integer to a negative power is an error if the power is a weak scalar, and is otherwise
 * truncated, as is an integer's reciprocal: 0, but for 1 and -1. */
TLF_API tlf_array *tlf_pow(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_square(const tlf_array *a);
TLF_API tlf_array *tlf_reciprocal(const tlf_array *a);

/* True division: integers give f64. */
TLF_API tlf_array *tlf_div(const tlf_array *a, const tlf_array *b);

/* Python's // and %, for real types (bool counts as i8). An integer divided by zero gives 0 in both. */
TLF_API tlf_array *tlf_floor_div(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_remainder(const tlf_array *a, const tlf_array *b);

/* Likewise, C's division of integers, which rounds toward zero; and its % or fmod, which has the sign of `a`. */
TLF_API tlf_array *tlf_trunc_div(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_fmod(const tlf_array *a, const tlf_array *b);

/* What is left by the nearest multiple of `b`, or the even one of two. Real; integers give f64. */
TLF_API tlf_array *tlf_ieee_remainder(const tlf_array *a, const tlf_array *b);

/* Complex input gives a real result. */
TLF_API tlf_array *tlf_abs(const tlf_array *a);

/* Views, so a write to a part reaches `a`. The imaginary part of a real array is zeros, and is read-only. */
TLF_API tlf_array *tlf_real_part(const tlf_array *a);
TLF_API tlf_array *tlf_imag_part(const tlf_array *a);

/* a + ib, exactly, even where a part is infinite. A complex operand gives its real part. */
TLF_API tlf_array *tlf_from_parts(const tlf_array *a, const tlf_array *b);

/* bool counts as i8. */
TLF_API tlf_array *tlf_conj(const tlf_array *a);

/* a / |a|, or 0. Refuses bool. */
TLF_API tlf_array *tlf_sign(const tlf_array *a);

/* Whole numbers of the same type. round sends a half to the even side, and round_away away from zero. Only those
 * two take complex numbers. */
TLF_API tlf_array *tlf_floor(const tlf_array *a);
TLF_API tlf_array *tlf_ceil(const tlf_array *a);
TLF_API tlf_array *tlf_trunc(const tlf_array *a);
TLF_API tlf_array *tlf_round(const tlf_array *a);
TLF_API tlf_array *tlf_round_away(const tlf_array *a);

/* NaN propagates. Complex numbers compare as in tlf_less. */
TLF_API tlf_array *tlf_minimum(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_maximum(const tlf_array *a, const tlf_array *b);

/* The same, but a number wins over NaN. */
TLF_API tlf_array *tlf_fmin(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_fmax(const tlf_array *a, const tlf_array *b);

/* minimum(maximum(a, low), high). A weak bound that is wider than an integer type can hold has no effect. */
TLF_API tlf_array *tlf_clip(const tlf_array *a, const tlf_array *low, const tlf_array *high);

/* These give bool, and compare any two integers exactly. Complex numbers compare by their real parts, and then by their
 * imaginary ones. */
TLF_API tlf_array *tlf_equal(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_not_equal(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_less(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_less_equal(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_greater(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_greater_equal(const tlf_array *a, const tlf_array *b);

/* These give bool too. signbit refuses complex numbers. */
TLF_API tlf_array *tlf_isnan(const tlf_array *a);
TLF_API tlf_array *tlf_isinf(const tlf_array *a);
TLF_API tlf_array *tlf_isfinite(const tlf_array *a);
TLF_API tlf_array *tlf_signbit(const tlf_array *a);

/* For any type: anything but zero is true. */
TLF_API tlf_array *tlf_logical_and(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_logical_or(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_logical_xor(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_logical_not(const tlf_array *a);

/* For bool and integers. */
TLF_API tlf_array *tlf_bitwise_and(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_bitwise_or(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_bitwise_xor(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_bitwise_invert(const tlf_array *a);

/* bool counts as i8. A count that is negative, or at least the width, shifts every bit out. */
TLF_API tlf_array *tlf_left_shift(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_right_shift(const tlf_array *a, const tlf_array *b);

/* The number of ones in |a|, as u8. For bool and integers. */
TLF_API tlf_array *tlf_bitwise_count(const tlf_array *a);

/* The greatest common divisor of |a| and |b|, which is 0 if both are. For integers. */
TLF_API tlf_array *tlf_gcd(const tlf_array *a, const tlf_array *b);

/* `a` where `condition`, of any type, is not zero, and `b` elsewhere. */
TLF_API tlf_array *tlf_where(const tlf_array *condition, const tlf_array *a, const tlf_array *b);

/* Integers wrap into narrower ones. Floats truncate into integers, saturating, with NaN as 0. Complex numbers
 * lose their imaginary part. Anything but zero is true. */
TLF_API tlf_array *tlf_cast(const tlf_array *a, tlf_dtype dtype);

#endif
