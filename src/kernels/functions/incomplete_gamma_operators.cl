/* The regularised incomplete gamma functions, P(a, x) and Q = 1 - P: a template. The one that is not near 1 is
 * computed, as a multiple of e^-fall, where fall = x - a - a log(x / max(a, 1)). The methods and their regions follow
 * Gil, Segura and Temme, "Efficient and accurate algorithms for the computation and inversion of the incomplete gamma
 * function ratios" (2012).
 *
 * Each method takes a fixed number of steps, which is enough for the worst point of its region. They run from the last
 * term to the first, which damps their rounding, and keep a fraction as two numbers, so that they divide once. */

#define T $

/* 1 + x / (a + 1) + x^2 / ((a + 1) (a + 2)) + ... Exact scaling keeps the fraction's parts in range. */
INLINE T lower_series_$(T a, T x)
{
    const T unit = 0x1p-5f, a_scaled = a * unit, x_scaled = x * unit;
    T above = 1, below = 1;
#pragma unroll
    for (int n = IS_DOUBLE_$ ? 46 : 26; n > 0; n--) {
        below *= a_scaled + n * unit;
        above = multiply_add_$(above, x_scaled, below);
    }
    return above / below;
}

/* Legendre's continued fraction, 1 / (x - a + 1 - 1 (1 - a) / (x - a + 3 - 2 (2 - a) / ...)). Its far end is estimated
 * by supposing that each denominator is 1 more than the last. */
INLINE T upper_fraction_$(T a, T x)
{
    enum { STEPS = IS_DOUBLE_$ ? 72 : 14 };
    const T gap = x - a;
    T below = 0x1p-60f, above = below * (STEPS + gap / 2 + sqrt_$((STEPS + 1) * x + gap * gap / 4));
#pragma unroll
    for (int n = STEPS; n > 0; n--) {
        const T next = multiply_add_$(gap + (2 * n - 1), above, n * (a - n) * below);
        below = above, above = next;
    }
    return below / above;
}

/* The sum in Temme's expansion, for a large a and an eta of at most 1 in size. */
INLINE T uniform_series_$(T a, T eta)
{
    const T inverse = 1 / a;
    T sum = 0, next = 0, after_next = 0;
#pragma unroll
    for (int n = LENGTH_OF(TEMME_$) - 1; n > 0; n--) {
        const T term = multiply_add_$((n + 1) * inverse, after_next, TEMME_$[n]);
        sum = multiply_add_$(sum, eta, term);
        after_next = next, next = term;
    }
    return sum;
}

/* Q for a and x below 1, where it vanishes with a: 1 - x^a / gamma(1 + a) (1 - a (x / (a + 1) - x^2 / 2! (a + 2) ...)).
 */
INLINE T upper_near_origin_$(T a, T x, T log_of_power)
{
    T above = 0, below = 1;
#pragma unroll
    for (int n = IS_DOUBLE_$ ? 18 : 11; n > 0; n--) {
        above = x * ((T)1 / n) * (below - above * (a + n));
        below *= a + n;
    }
    const T of_power = expm1_$(log_of_power), of_gamma = a * (1 - a) * RATIO_$(RGAMMA, a);
    const T excess = of_power + of_gamma + of_power * of_gamma;
    return (1 + excess) * a * (above / below) - excess;
}

INLINE T finite_gammainc_$(T a, T x, const bool wants_upper)
{
    const Pair_$ rise = pair_multiple_$(a, log_of_ratio_$(x, at_least_$(a, 1)));
    const Pair_$ power = pair_sum_$(rise, two_sum_$(a, -x));
    const T fall = -value_of_$(power), peak = gamma_peak_$(a), root = sqrt_$(at_least_$(fall, 0));
    const bool is_upper = (x > a) & (x >= 1), is_uniform = (a >= 15) & (2 * fall <= a);
    const T side = is_upper ? 1 : -1;

    const T factor = is_uniform
                         ? falling_erfcx_$(root) / 2 + side * peak * uniform_series_$(a, side * root * sqrt_$(2 / a))
                     : is_upper ? a * peak * upper_fraction_$(a, x)
                                : peak * lower_series_$(a, x);
    const T tail = fall < (IS_DOUBLE_$ ? 750 : 105) ? at_most_$(times_exp_$(factor, power), 1) : 0;
    if (wants_upper & (a < 1) & (x < 1))
        return upper_near_origin_$(a, x, value_of_$(rise));
    return is_upper == wants_upper ? tail : 1 - tail;
}

/* At the edges P is 0 or 1, and at the two corners where both would do it is NaN. */
INLINE T gammainc_$(T a, T x, const bool wants_upper)
{
    const T limit = (a >= 0) & (x >= 0) & (a != x) ? ((x > a) == wants_upper ? 0 : (T)1) : NAN;
    return is_positive_and_finite_$(a) & is_positive_and_finite_$(x) ? finite_gammainc_$(a, x, wants_upper) : limit;
}

#undef T
