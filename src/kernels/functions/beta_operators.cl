/* Digamma and the beta function: a template. */

#define T $

/* sin(pi r) / pi, for an r of at most 1/2 in size. */
INLINE T sine_over_pi_$(T r)
{
    return r * POLYNOMIAL_$(SINC, r * r);
}

INLINE bool is_pole_of_gamma_$(T x)
{
    return (x <= 0) & (rint_$(x) == x);
}

/* -1 to the power of a whole number. */
INLINE T parity_$(T whole)
{
    return 2 * rint_$(whole / 2) == whole ? 1 : -1;
}

/* Below 3 the zero is a factor. A negative x is reflected. */
INLINE T digamma_$(T x)
{
    const T w = x < 0 ? 1 - x : x, inverse = 1 / w, past_zero = w - DIGAMMA_ZERO_$[0] - DIGAMMA_ZERO_$[1];
    const T direct =
        w < 3 ? past_zero * RATIO_$(DIGAMMA_NEAR, w) / w : log_$(w) - inverse * RATIO_$(DIGAMMA_FAR, inverse);
    const T r = x - rint_$(x), cotangent = CONSTANT_$(M_PI) * sine_over_pi_$(0.5f - fabs_$(r));
    return x < 0 ? (r == 0 ? NAN : direct - cotangent / sine_over_pi_$(r)) : direct;
}

/* What is left of 1 / gamma(a + 1) without its steep factor, e^a / max(a, 1)^a. It falls from 1, as 1 / sqrt(2 pi a)
 * does in the end. */
INLINE T gamma_peak_$(T a)
{
    return a < 1 ? RATIO_$(PEAK_NEAR, a) : RATIO_$(PEAK_FAR, 1 / a) / sqrt_$(a);
}

/* The same of 1 / gamma(x), for either sign. Near a pole, the low part of x matters. */
INLINE T gentle_rgamma_$(Pair_$ x)
{
    const T peak = gamma_peak_$(fabs_$(x.high)), whole = rint_$(x.high);
    return x.high < 0 ? parity_$(whole) * sine_over_pi_$(x.high - whole + x.low) / peak : x.high * peak;
}

/* beta(a, b) is e^power above / below. The steep factors of its three gammas meet in the power, as logarithms of
 * ratios, so nothing large cancels. */
typedef struct {
    Pair_$ power;
    T above, below;
} Beta_$;

INLINE Pair_$ share_of_power_$(T x, T sum)
{
    return pair_multiple_$(x, log_of_ratio_$(at_least_$(fabs_$(x), 1), at_least_$(fabs_$(sum), 1)));
}

INLINE Beta_$ finite_beta_$(T small, T large)
{
    const Pair_$ sum = two_sum_$(small, large);
    Pair_$ power = pair_sum_$(share_of_power_$(small, sum.high), share_of_power_$(large, sum.high));
    power = pair_sum_$(power, (Pair_$){fabs_$(sum.high) < 1 ? 0 : -sum.low, 0});
    return (Beta_$){power, gentle_rgamma_$(sum) / gentle_rgamma_$((Pair_$){large, 0}),
                    gentle_rgamma_$((Pair_$){small, 0})};
}

/* Where a pole of gamma(a) meets one of gamma(a + b), their ratio is (-1)^b beta(1 - a - b, b), as in SciPy. */
INLINE Beta_$ beta_parts_$(T a, T b)
{
    const T lesser = at_most_$(a, b), greater = at_least_$(b, a), sum = a + b;
    const bool poles_meet =
        is_pole_of_gamma_$(lesser) & (lesser > -INFINITY) & (rint_$(greater) == greater) & (greater > 0) & (sum <= 0);
    const T other = poles_meet ? 1 - sum : lesser, sign = poles_meet ? parity_$(greater) : 1;
    const bool is_swapped = fabs_$(other) > fabs_$(greater);
    const Beta_$ usual = finite_beta_$(is_swapped ? greater : other, is_swapped ? other : greater);

    const bool is_pole = is_pole_of_gamma_$(other) | is_pole_of_gamma_$(greater),
               is_one = (other == 1) & (greater == 1);
    const T at_infinity = lesser == INFINITY ? NAN : lesser > 0 ? 0 : parity_$(floor_$(lesser)) * INFINITY;
    const T exact = unless_nan_$(is_pole ? INFINITY : is_one ? 1 : at_infinity, a, b);
    const bool is_usual = !is_pole & !is_one & (sum < INFINITY);
    const Pair_$ power = {is_usual ? usual.power.high : 0, is_usual ? usual.power.low : 0};
    return (Beta_$){power, sign * (is_usual ? usual.above : exact), is_usual ? usual.below : 1};
}

INLINE T beta_$(T a, T b)
{
    const Beta_$ parts = beta_parts_$(a, b);
    return times_exp_$(parts.above / parts.below, parts.power);
}

INLINE T betaln_$(T a, T b)
{
    const Beta_$ parts = beta_parts_$(a, b);
    const T above = fabs_$(parts.above), below = fabs_$(parts.below), of_limit = above == 0 ? -INFINITY : above;
    return is_positive_and_finite_$(above) ? value_of_$(pair_sum_$(parts.power, log_of_ratio_$(above, below)))
                                           : of_limit;
}

#undef T
