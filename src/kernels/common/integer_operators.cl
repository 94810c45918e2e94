/* The operators on integers that take more than one expression; the table in core/operators.c calls them. A program
 * has this file once for each integer type that it uses, with the type's name in place of the dollar sign. */

#define T $
#define WRAP $_wrap

INLINE T abs_$(T a)
{
    return a < 0 ? -(WRAP)a : (WRAP)a;
}

/* A divisor of 0, or of -1 under the lowest value, would trap; so 1 stands in for both. */
INLINE bool traps_$(T b)
{
    return b == 0 || (b < 0 && b == (T)-1);
}

INLINE T trunc_div_$(T a, T b)
{
    return traps_$(b) ? (T)((WRAP)a * (WRAP)b) : a / (traps_$(b) ? 1 : b);
}

INLINE T fmod_$(T a, T b)
{
    return a % (traps_$(b) ? 1 : b);
}

INLINE T floor_div_$(T a, T b)
{
    return trunc_div_$(a, b) - (fmod_$(a, b) != 0 && (a < 0) != (b < 0));
}

INLINE T remainder_$(T a, T b)
{
    const T rest = fmod_$(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

INLINE T reciprocal_$(T a)
{
    return abs_$(a) == 1 ? a : 0;
}

INLINE T pow_$(T a, T b)
{
    WRAP power = 1, square = b < 0 ? reciprocal_$(a) : a;
    for (WRAP bits = b < 0 ? -(WRAP)b : (WRAP)b; bits; bits >>= 1, square *= square)
        power *= bits & 1 ? square : 1;
    return power;
}

/* Euclid's, on magnitudes. That of the lowest value wraps back to it. */
INLINE T gcd_$(T a, T b)
{
    WRAP kept = abs(a), divisor = abs(b);
    while (divisor) {
        const WRAP rest = kept % divisor;
        kept = divisor, divisor = rest;
    }
    return kept;
}

/* OpenCL takes a count modulo the width. */
INLINE T left_shift_$(T a, T b)
{
    return (WRAP)b < 8 * sizeof(T) ? (WRAP)a << b : 0;
}

INLINE T right_shift_$(T a, T b)
{
    return (WRAP)b < 8 * sizeof(T) ? a >> b : -(a < 0);
}

#undef T
#undef WRAP
