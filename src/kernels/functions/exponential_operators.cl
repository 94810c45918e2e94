/* Exponentials and hyperbolic functions: a template. e^x is 2^k e^r, where r = x - k log 2 is small enough for one
 * polynomial. That gives e^r - 1, so the functions that pass through zero keep their digits there. */

#if OWN_FUNCTIONS
#define T $
#define EXP_RANGE BY_TYPE(110, 760) /* past this, every result has overflowed or vanished */
#define EXP_DWARFS_ONE 40           /* past this, 1 is lost beside e^x */

INLINE T expm1_near_zero_$(T r)
{
    return r + r * r * FITTED(EXP, r);
}

/* The m for which e^(high + low) is (1 + m) 2^k. A `low` of -0 costs nothing, since adding it changes no number. */
INLINE T split_exp_$(T high, T low, T *k)
{
    *k = rint_$((high + low) * (T)M_LOG2E);
    return expm1_near_zero_$((high - *k * HIGH_PART(LN2)) + (low - *k * LOW_PART(LN2)));
}

INLINE T exp_$(T x)
{
    T k;
    const T m = split_exp_$(within_$(x, EXP_RANGE), -0.0f, &k);
    return unless_nan_$(scale_$(1 + m, k), x, x);
}

INLINE T exp2_$(T x)
{
    const T power = within_$(x, 1.5f * EXP_RANGE), k = rint_$(power);
    return scale_$(1 + expm1_near_zero_$((power - k) * (T)M_LN2), k);
}

/* (m + 1 - 2^-k) 2^k, which for k = 0 is m itself. */
INLINE T expm1_$(T x)
{
    T k;
    const T m = split_exp_$(at_least_$(at_most_$(x, EXP_RANGE), -EXP_DWARFS_ONE), -0.0f, &k);
    return copysign_$(scale_$(m + (1 - power_of_two_$(-at_most_$(k, 2 * EXP_DWARFS_ONE))), k), x);
}

INLINE T sigmoid_$(T x)
{
    const T small = exp_$(-fabs_$(x));
    return (x < 0 ? small : 1) / (1 + small);
}

/* Halving comes before scaling, since e^x overflows sooner than these two do. */
INLINE T cosh_$(T x)
{
    T k;
    const T m = split_exp_$(at_most_$(fabs_$(x), EXP_RANGE), -0.0f, &k), rising = scale_$(1 + m, k - 1);
    return unless_nan_$(rising + 0.25f / rising, x, x);
}

/* With u = e^x - 1, this is (u + u / (u + 1)) / 2. */
INLINE T sinh_$(T x)
{
    T k;
    const T size = fabs_$(x), m = split_exp_$(at_most_$(size, EXP_RANGE), -0.0f, &k);
    const T power = power_of_two_$(k), u = m * power + (power - 1);
    const T near = (u + u / (u + 1)) / 2, far = scale_$(1 + m, k - 1);
    return copysign_$(size < EXP_DWARFS_ONE ? near : far, x);
}

/* (e^2x - 1) / (e^2x + 1), with 2^k taken out of both. */
INLINE T tanh_$(T x)
{
    T k;
    const T m = split_exp_$(at_most_$(2 * fabs_$(x), EXP_DWARFS_ONE), -0.0f, &k), one = power_of_two_$(-k);
    const T above = m + (1 - one);
    return copysign_$(above / (above + 2 * one), x);
}

#undef EXP_DWARFS_ONE
#undef EXP_RANGE
#undef T
#endif
