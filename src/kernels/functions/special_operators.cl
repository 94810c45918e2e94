/* The error functions and the gamma functions: a template. */

#if OWN_FUNCTIONS
#define T $

/* e^(-x^2) times a slowly falling ratio, for a positive x. The square is kept in two parts, because its rounding would
 * be an error in the exponent. */
INLINE T upper_tail_$(T size)
{
    T k;
    const T x = at_most_$(size, BY_TYPE(11, 28)), head = leading_bits_$(x, (FRACTION_BITS + 1) / 2);
    const T m = split_exp_$(-head * head, (head - x) * (head + x), &k), ratio = FITTED_RATIO(ERFC, x);
    return scale_$(ratio + ratio * m, k);
}

INLINE T erfc_$(T x)
{
    const T tail = upper_tail_$(fabs_$(x)), rest = 2 - tail;
    return unless_nan_$(x < 0 ? rest : tail, x, x);
}

INLINE T erf_$(T x)
{
    const T size = fabs_$(x), z = x * x, near = size + size * FITTED(ERF, z);
    const T far = 1 - upper_tail_$(at_most_$(size, 6));
    return unless_nan_$(copysign_$(size < 1 ? near : far, x), x, x);
}

/* Gamma is computed at a w of at least 1, which is |x| or |x| + 1. Then gamma(x) is gamma(w) / divisor, or for a
 * negative x, by the reflection formula, 1 / gamma(w) / divisor. The divisor is zero at the poles. */
INLINE T gamma_argument_$(T x, T *divisor)
{
    const T size = fabs_$(x), whole = rint_$(x), r = x - whole, z = r * r;
    const T sine_over_pi = (r + r * z * FITTED(SINPI, z)) * (2 * rint_$(whole / 2) == whole ? (T)1 : -1);
    const T reflected = sine_over_pi * at_least_$(size, 1), shifted = at_most_$(x, 1);
    *divisor = x < 0 ? reflected : shifted;
    return size + (size < 1 ? (T)1 : 0);
}

/* Stirling's formula for log gamma(w), with a fitted ratio in place of its series, which diverges. */
INLINE DoubleDouble wide_log_gamma_$(T w)
{
    const double constant_term = 0.41893853320467274; /* (log(2 pi) - 1) / 2 */
    const DoubleDouble logarithm = wide_log_$(w);
    const DoubleDouble lead = wide_product_$(w - 0.5, (DoubleDouble){logarithm.high - 1, logarithm.low});
    const T inverse = 1 / w;
    return (DoubleDouble){lead.high, lead.low + inverse * FITTED_RATIO(STIRLING, inverse) + constant_term};
}

/* A factorial is rounded to a whole number, which makes the small ones exact. */
INLINE T tgamma_$(T x)
{
    T divisor, k;
    const DoubleDouble power = wide_log_gamma_$(at_most_$(gamma_argument_$(x, &divisor), BY_TYPE(50, 200)));
    const double sign = x < 0 ? -1.0 : 1.0;
    const T m = wide_exp_$((DoubleDouble){sign * power.high, sign * power.low}, &k), usual = scale_$(m / divisor, k);
    const T factorial = rint_$(usual), result = rint_$(x) == x ? factorial : usual;
    return (x >= 0) | (rint_$(x) < x) | (rint_$(x) > x) ? result : NAN;
}

/* Stirling's terms cancel at the zeros, 1 and 2, so below 3 those are factors of a fitted ratio. For a negative x the
 * two logarithms may cancel too, so their large parts are subtracted first. */
INLINE T lgamma_$(T x)
{
    T divisor, k;
    const T size = fabs_$(x), w = gamma_argument_$(x, &divisor), past_one = size - (size < 1 ? 0 : (T)1);
    const double near = past_one * (past_one - 1) * FITTED_RATIO(LGAMMA, past_one), sign = x < 0 ? -1.0 : 1.0;
    const DoubleDouble far = wide_log_gamma_$(w);
    const T f = split_$(fabs_$(divisor), &k) - 1;
    const double high = sign * (w < 3 ? near : far.high) - k * HIGH_PART(LN2);
    const double low = sign * (w < 3 ? 0 : far.low) - (f + (log_excess_$(f) + k * LOW_PART(LN2)));
    const T usual = high + low, special = unless_nan_$(INFINITY, x, x);
    return (size < INFINITY) & (divisor != 0) ? usual : special;
}

#undef T
#endif
