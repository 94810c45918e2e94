/* The normal distribution and the inverse error functions: a template. A tail is erfcx, which falls slowly, times the
 * exponential of an exact square. */

#define T $

/* For an x that is not negative. The divisor is halved so that it cannot overflow. */
INLINE T falling_erfcx_$(T x)
{
    return 0.5f / (0.5f + x * RATIO_$(ERFCX, 1 / (2 + x)));
}

INLINE T erfcx_$(T x)
{
    const T falling = falling_erfcx_$(fabs_$(x));
    return x < 0 ? times_exp_$(2, two_product_$(x, x)) - falling : falling;
}

/* The area beyond |x|, over e^(-x^2 / 2). */
INLINE T scaled_normal_tail_$(T x)
{
    return falling_erfcx_$(fabs_$(x) * CONSTANT_$(M_SQRT1_2)) / 2;
}

INLINE T ndtr_$(T x)
{
    const T tail = times_exp_$(scaled_normal_tail_$(x), two_product_$(x, x / -2));
    return x < 0 ? tail : 1 - tail;
}

INLINE T log_ndtr_$(T x)
{
    const T scaled = scaled_normal_tail_$(x);
    const Pair_$ power = two_product_$(x, x / -2);
    return x < 0 ? log_$(scaled) + power.high : log1p_$(-times_exp_$(scaled, power));
}

/* The inverse of erf at y, given 1 - |y| too, which may have more digits. Away from the ends, the variable is
 * that of Giles, "Approximating the erfinv function". */
INLINE T inverse_erf_$(T y, T rest)
{
    const bool is_far = rest < 0x1p-13f;
    const T w = -log_$(is_far ? rest : rest * (2 - rest)), s = sqrt_$(w);
    const T size = is_far ? s * RATIO_$(ERFINV_FAR, s - 3) : y * RATIO_$(ERFINV_NEAR, w);
    return rest >= 0 ? copysign_$(rest == 0 ? INFINITY : size, y) : NAN;
}

INLINE T erfinv_$(T y)
{
    return inverse_erf_$(y, 1 - fabs_$(y));
}

INLINE T erfcinv_$(T c)
{
    return inverse_erf_$(1 - c, at_most_$(c, 2 - c));
}

INLINE T ndtri_$(T p)
{
    return 0 - CONSTANT_$(M_SQRT2) * erfcinv_$(2 * p); /* the median is +0 */
}

#undef T
