/* The exact remainder of a division: a template. If the quotient is short, its product with the divisor is exact, in a
 * double for an f32 and in two parts for an f64. */

#if OWN_FUNCTIONS
#define T $

/* A number that leaves the same remainder as `a`, and a short quotient. It is NaN where the remainder is. */
SELDOM_NEEDED T shorten_quotient_$(T a, T b)
{
    return a < b * BY_TYPE(0x1p24f, 0x1p26) ? a : fmod(a, b);
}

/* The division may round up to a whole number. The divisor is then taken once too often, and is given back. */
INLINE T fmod_$(T a, T b)
{
    const T divisor = fabs_$(b), size = shorten_quotient_$(fabs_$(a), divisor);
    const T quotient = trunc_$(size / divisor), head = leading_bits_$(divisor, BY_TYPE(24, 26));
    const T rest = BY_TYPE(size - (double)quotient * divisor, size - quotient * head - quotient * (divisor - head));
    const T positive = rest + (rest < 0 ? divisor : 0);
    return copysign_$(size >= divisor ? positive : size, a);
}

/* Whether the quotient that left this rest was rounded up, in being rounded towards zero. */
INLINE bool is_overdrawn_$(T rest, T b)
{
    return (rest != 0) & ((rest < 0) != (b < 0));
}

INLINE T remainder_$(T a, T b)
{
    const T rest = fmod_$(a, b);
    return copysign_$(rest + (is_overdrawn_$(rest, b) ? b : 0), b);
}

/* The quotient comes from the exact remainder, so that the two agree: floor(a / b) can be one too high. */
INLINE T floor_div_$(T a, T b)
{
    const T rest = fmod_$(a, b), near = (a - rest) / b - (is_overdrawn_$(rest, b) ? (T)1 : 0);
    const T below = floor_$(near), quotient = a / b;
    const T whole = copysign_$(below + (near - below > 0.5f ? (T)1 : 0), quotient);
    return unless_nan_$(b == 0 ? quotient : whole, a, b);
}

#undef T
#endif
