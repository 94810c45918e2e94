/* Taking a float apart by its bits, and putting one together: a template. An exponent is kept as a whole number in T,
 * because AVX2 cannot convert between vectors of long and double. */

#define T $

// clang-format off
/* These let a NaN through. */
INLINE T at_most_$(T x, T limit) { return limit < x ? limit : x; }
INLINE T at_least_$(T x, T limit) { return limit > x ? limit : x; }
INLINE T within_$(T x, T limit) { return at_least_$(at_most_$(x, limit), -limit); }
// clang-format on

/* `result`, or always the same NaN if either operand is one. */
INLINE T unless_nan_$(T result, T a, T b)
{
    return (a == a) & (b == b) ? result : NAN;
}

#if OWN_FUNCTIONS
// clang-format off
INLINE $_word bits_of_$(T x) { return __builtin_astype(x, $_word); }
INLINE T from_bits_$($_word bits) { return __builtin_astype(bits, T); }
// clang-format on

/* The first `count` bits of x. The product of two such numbers is exact if their counts together fit in T. */
INLINE T leading_bits_$(T x, int count)
{
    return from_bits_$(bits_of_$(x) & ~($_word)0 << (FRACTION_BITS + 1 - count));
}

/* 2^k, which must be a normal number. */
INLINE T power_of_two_$(T k)
{
    return from_bits_$(bits_of_$(k + (LEAST_WHOLE + EXPONENT_BIAS)) << FRACTION_BITS);
}

/* x 2^k, for twice that range of k. In two steps it overflows and underflows as it should. */
INLINE T scale_$(T x, T k)
{
    const T first = rint_$(k / 2);
    return x * power_of_two_$(first) * power_of_two_$(k - first);
}

/* The m between sqrt(1/2) and sqrt(2) for which x is m 2^k. x must be positive and normal. */
INLINE T split_normal_$(T x, T *k)
{
    const $_word least = bits_of_$(M_SQRT1_2), moved = bits_of_$(x) + (bits_of_$(1) - least);
    *k = from_bits_$(bits_of_$(LEAST_WHOLE) | moved >> FRACTION_BITS) - (LEAST_WHOLE + EXPONENT_BIAS);
    return from_bits_$(least + (moved & ((($_word)1 << FRACTION_BITS) - 1)));
}

/* The same, for a denormal too. */
INLINE T split_$(T x, T *k)
{
    const bool is_denormal = x < BY_TYPE(FLT_MIN, DBL_MIN);
    const T raised = x * LEAST_WHOLE, m = split_normal_$(is_denormal ? raised : x, k);
    *k -= is_denormal ? (T)FRACTION_BITS : 0;
    return m;
}

/* In steps of the stored type, which for f16 are longer than those of T. */
INLINE T nextafter_$(T a, T b)
{
    const bool is_half = sizeof($_stored) < sizeof(T);
    const int step = (a < b) == (a > 0) ? 1 : -1;
    const T next = is_half ? decode_f16(encode_f16(a) + step) : from_bits_$(bits_of_$(a) + step);
    const T least = copysign_$(is_half ? 0x1p-24f : from_bits_$(1), b), moved = a == 0 ? least : next;
    return unless_nan_$(a == b ? b : moved, a, b);
}
#endif

#undef T
