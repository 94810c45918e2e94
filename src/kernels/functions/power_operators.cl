/* Powers and roots: a template. x^y is e^(y log x), and an exponent of 700 multiplies the logarithm's error by as much.
 * So the "wide" steps here carry about 10 more bits than T has. For an f32 a double does that, and the low part of a
 * DoubleDouble is -0, which the compiler drops. */

#if OWN_FUNCTIONS
#define T $

/* The series of logarithm_operators.cl: 2s + 2/3 s^3 + ... For an f64, s is cut into a short head and a tail, so that
 * the head's share of those two terms is exact. */
INLINE DoubleDouble wide_log_$(T x)
{
    T k;
    const double f = split_$(x, &k) - 1;
    if (sizeof(T) == 4) {
        const double s = f / (2 + f), z = s * s;
        return (DoubleDouble){k * M_LN2 + s * (2 + z * (2.0 / 3 + z * FITTED(WIDE_LOG, z))), -0.0};
    }
    const double inverse = 1 / (2 + f), head = leading_bits_$(f * inverse, 13), f_head = leading_bits_$(f, 13);
    const double tail = (f - 2 * head - head * f_head - head * (f - f_head)) * inverse, s = head + tail, z = s * s;
    const double cube = head * head * head, rest_of_cube = tail * (z + head * (s + head));
    const double two_thirds_head = 5461.0 / 8192, two_thirds_tail = 1.0 / 24576;
    const double rest = cube * two_thirds_tail + 2.0 / 3 * rest_of_cube + s * z * z * FITTED(WIDE_LOG, z) + 2 * tail;
    const DoubleDouble series = exact_sum(2 * head, cube * two_thirds_head);
    const DoubleDouble sum = exact_sum(k * HIGH_PART(LN2), series.high);
    return exact_sum(sum.high, sum.low + series.low + k * LOW_PART(LN2) + rest);
}

INLINE DoubleDouble wide_product_$(double a, DoubleDouble b)
{
    if (sizeof(T) == 4)
        return (DoubleDouble){a * b.high, -0.0};
    const double a_head = leading_bits_$(a, 26), b_head = leading_bits_$(b.high, 26);
    return (DoubleDouble){a_head * b_head, (a - a_head) * b_head + a * (b.high - b_head + b.low)};
}

/* The m for which e^x is m 2^k. Little is lost before its last rounding, so a power that T can hold is exact. */
INLINE T wide_exp_$(DoubleDouble x, T *k)
{
    const double whole = __builtin_rint((x.high + x.low) * M_LOG2E);
    *k = whole;
    if (sizeof(T) == 4) {
        const double r = x.high + x.low - whole * M_LN2;
        return 1 + r + r * r * FITTED(WIDE_EXP, r);
    }
    const DoubleDouble r = exact_sum(x.high - whole * HIGH_PART(LN2), x.low - whole * LOW_PART(LN2));
    const DoubleDouble lead = exact_sum(1, r.high);
    return lead.high + (lead.low + r.low + r.high * r.high * FITTED(WIDE_EXP, r.high));
}

/* A square is a product, as NumPy's is, so that it is correctly rounded. */
INLINE T pow_$(T x, T y)
{
    T k;
    const T size = fabs_$(x), m = wide_exp_$(wide_product_$(y, wide_log_$(size)), &k), usual = scale_$(m, k);
    const bool is_usual = (size > 0) & (size < INFINITY) & (fabs_$(k) < 1.5f * EXPONENT_BIAS);
    const T limit = (size > 1) == (y > 0) ? INFINITY : 0, unusual = size == 1 ? 1 : limit;

    const bool is_whole = rint_$(y) == y, is_odd = is_whole & (2 * rint_$(y / 2) != y);
    const bool is_undefined = (x != x) | (y != y) | ((x < 0) & (size < INFINITY) & !is_whole);
    const T power = copysign_$(is_usual ? usual : unusual, is_odd ? x : 0), square = x * x;
    const T defined = y == 2 ? square : power, result = is_undefined ? NAN : defined;
    return (x == 1) | (y == 0) ? 1 : result;
}

/* A better cube root of x than `guess`, from the binomial series. The guess is shortened until its cube is exact. */
INLINE T refine_cbrt_$(T x, T guess)
{
    const T root = leading_bits_$(guess, (FRACTION_BITS + 1) / 3), cube = root * root * root, e = (x - cube) / cube;
    return root + root * e * ((T)(1.0 / 3) - e * ((T)(1.0 / 9) - e * ((T)(5.0 / 81) - e * (T)(10.0 / 243))));
}

INLINE T cbrt_$(T x)
{
    T k;
    const T size = fabs_$(x), m = split_$(size, &k), third = rint_$(k * (T)(1.0 / 3));
    const T rest = m * power_of_two_$(k - 3 * third), root = refine_cbrt_$(rest, FITTED(CBRT, rest));
    const T result = copysign_$(BY_TYPE(root, refine_cbrt_$(rest, root)) * power_of_two_$(third), x);
    return (size > 0) & (size < INFINITY) ? result : x;
}

/* Operands whose squares would overflow or lose digits are scaled by a power of two. */
INLINE T hypot_$(T a, T b)
{
    const T larger = at_least_$(fabs_$(a), fabs_$(b)), large = BY_TYPE(0x1p50f, 0x1p450);
    const T step = BY_TYPE(90, 700), k = (larger > large ? step : 0) - (larger < 1 / large ? step : 0);
    const T x = a * power_of_two_$(-k), y = b * power_of_two_$(-k), length = sqrt_$(x * x + y * y) * power_of_two_$(k);
    const T result = unless_nan_$(length, a, b);
    return (fabs_$(a) == INFINITY) | (fabs_$(b) == INFINITY) ? INFINITY : result;
}

#undef T
#endif
