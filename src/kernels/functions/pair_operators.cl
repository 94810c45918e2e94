/* Numbers with about twice the digits of T: a template. The error of an exponent becomes the relative error of its
 * power, so an exponent of several hundred needs them. A low part is never carried into the high one, which is
 * therefore what plain arithmetic gives, even where that overflows. */

#define T $
#define Pair Pair_$

typedef struct {
    T high, low;
} Pair;

INLINE T value_of_$(Pair x)
{
    return fabs_$(x.high) < INFINITY ? x.high + x.low : x.high;
}

/* Knuth's sum, which is exact in either order. */
INLINE Pair two_sum_$(T a, T b)
{
    const T high = a + b, from_b = high - a;
    return (Pair){high, (a - (high - from_b)) + (b - from_b)};
}

/* Without a fused multiply-add, this is Dekker's product of halves. */
INLINE Pair two_product_$(T a, T b)
{
    const T high = a * b;
#if OWN_FUNCTIONS
    const T a_head = leading_bits_$(a, (FRACTION_BITS + 1) / 2), b_head = leading_bits_$(b, (FRACTION_BITS + 1) / 2);
    const T a_tail = a - a_head, b_tail = b - b_head;
    return (Pair){high, a_head * b_head - high + a_head * b_tail + a_tail * b_head + a_tail * b_tail};
#else
    return (Pair){high, fma(a, b, -high)};
#endif
}

INLINE Pair pair_sum_$(Pair a, Pair b)
{
    const Pair sum = two_sum_$(a.high, b.high);
    return (Pair){sum.high, sum.low + (a.low + b.low)};
}

INLINE Pair pair_multiple_$(T a, Pair b)
{
    const Pair product = two_product_$(a, b.high);
    return (Pair){product.high, product.low + a * b.low};
}

INLINE Pair pair_product_$(Pair a, Pair b)
{
    const Pair product = pair_multiple_$(a.high, b);
    return (Pair){product.high, product.low + a.low * b.high};
}

/* log(p / q), for positive and finite numbers. Once powers of two have brought them together, it is 2 atanh s, where
 * s = (p - q) / (p + q). That difference is exact, so a logarithm near zero has all its digits. */
INLINE Pair log_of_ratio_$(T p, T q)
{
    T k, j;
    const T above = split_$(p, &k), unmoved = split_$(q, &j), root_two = CONSTANT_$(M_SQRT2);
    const T step = (above > root_two * unmoved ? (T)1 : 0) - (root_two * above < unmoved ? (T)1 : 0);
    const T below = unmoved * (1 + step * (0.75f + step / 4)), twos = k - j + step;

    const Pair sum = two_sum_$(above, below);
    const T inverse = 1 / sum.high, head = (above - below) * inverse;
    const Pair back = pair_multiple_$(head, sum), s = {head, (above - below - back.high - back.low) * inverse};

    const Pair square = pair_product_$(s, s);
    const Pair rest = two_sum_$(TWO_THIRDS_$[0], TWO_THIRDS_$[1] + square.high * POLYNOMIAL_$(ATANH, square.high));
    const Pair series = pair_sum_$((Pair){2 * s.high, 2 * s.low}, pair_product_$(pair_product_$(square, s), rest));
    return pair_sum_$((Pair){twos * LOG_OF_2_$[0], twos * LOG_OF_2_$[1]}, series);
}

/* factor e^power, which overflows or vanishes only if that product does. */
INLINE T times_exp_$(T factor, Pair power)
{
    const T whole = value_of_$(power), held = within_$(whole, IS_DOUBLE_$ ? 1400 : 170);
    const T k = rint_$(held * CONSTANT_$(M_LOG2E));
    const T rest = (power.high - k * LOG_OF_2_$[0]) + (power.low - k * LOG_OF_2_$[1]);
    return scale_$(factor * exp_$(held == whole ? rest : 0), k);
}

INLINE T rel_entr_$(T x, T y)
{
    const bool is_usual = is_positive_and_finite_$(x) & is_positive_and_finite_$(y);
    const T of_infinity = x - y, unless_zero = (x > 0) & (y > 0) ? of_infinity : INFINITY;
    const T limit = unless_nan_$((x == 0) & (y >= 0) ? 0 : unless_zero, x, y);
    return is_usual ? x * value_of_$(log_of_ratio_$(x, y)) : limit;
}

#undef Pair
#undef T
