/* Logarithms and inverse hyperbolic functions: a template. x is (1 + f) 2^k with f small, and log(1 + f) is 2 atanh s,
 * where s = f / (2 + f). That series has only odd powers, and starts with 2s = f - sf, of which f is exact. */

#if OWN_FUNCTIONS
#define T $
#define ONE_IS_LOST (8 * LEAST_WHOLE) /* beside this, which can still be squared */

/* log(1 + f) - f */
INLINE T log_excess_$(T f)
{
    const T s = f / (2 + f), z = s * s;
    return s * (z * FITTED(LOG, z) - f);
}

/* k log 2 + log(1 + f) + small, added from the least term up. */
INLINE T join_log_$(T k, T f, T small)
{
    return k * HIGH_PART(LN2) + (f + (log_excess_$(f) + (k * LOW_PART(LN2) + small)));
}

/* `result`, or the logarithm of an x that is not positive and finite. */
INLINE T log_or_special_$(T result, T x)
{
    const T unless_zero = x > 0 ? x : NAN, special = x == 0 ? -INFINITY : unless_zero;
    return (x > 0) & (x < INFINITY) ? result : special;
}

INLINE T log_$(T x)
{
    T k;
    const T f = split_$(x, &k) - 1;
    return log_or_special_$(join_log_$(k, f, -0.0f), x);
}

INLINE T log2_$(T x)
{
    T k;
    const T f = split_$(x, &k) - 1;
    return log_or_special_$(k + (f + (f * (T)(M_LOG2E - 1) + log_excess_$(f) * (T)M_LOG2E)), x);
}

INLINE T log10_$(T x)
{
    T k;
    const T f = split_$(x, &k) - 1, rest = log_excess_$(f) * (T)M_LOG10E + k * LOW_PART(LOG10_2);
    return log_or_special_$(k * HIGH_PART(LOG10_2) + (f * (T)M_LOG10E + rest), x);
}

/* What rounding takes from 1 + x is put back by way of the derivative. */
INLINE T log1p_$(T x)
{
    T k;
    const T sum = 1 + x, lost = x - (sum - 1), f = split_normal_$(sum, &k) - 1;
    return log_or_special_$(copysign_$(join_log_$(k, f, lost / sum), x), sum);
}

/* Equal operands are told apart so that infinities are not subtracted. */
INLINE T logaddexp_$(T a, T b)
{
    const T gap = -fabs_$(a - b);
    return unless_nan_$(at_least_$(b, a) + log1p_$(exp_$(a == b ? 0 : gap)), a, b);
}

/* log(1 + near), where that tends to log 2x. For large x, whose square may overflow, it is just that. */
INLINE T log_of_about_twice_$(T x, T near)
{
    const bool is_far = x > ONE_IS_LOST;
    return log1p_$(is_far ? x : near) + (is_far ? (T)M_LN2 : 0);
}

INLINE T asinh_$(T x)
{
    const T size = fabs_$(x), square = x * x;
    return copysign_$(log_of_about_twice_$(size, size + square / (1 + sqrt_$(1 + square))), x);
}

INLINE T acosh_$(T x)
{
    const T past = x - 1, result = log_of_about_twice_$(x, past + sqrt_$(past * past + 2 * past));
    return x >= 1 ? result : NAN;
}

INLINE T atanh_$(T x)
{
    const T size = fabs_$(x), result = copysign_$(log1p_$(2 * size / (1 - size)) / 2, x);
    return size <= 1 ? result : NAN;
}

#undef ONE_IS_LOST
#undef T
#endif
