/* Sums that do not depend on the order of their terms, and so can be made with atomics. A sum is an integer of WORDS
 * words, in two's complement, the lowest first. Integers are taken as they are. Floats are first scaled so that those
 * with the sum's largest exponent leave just the `headroom` that the count of terms needs:
 *
 *     | headroom | significand of the largest term | at least 64 - headroom more bits |
 *
 * What a small term has below that is dropped, which costs far less than one rounding of the largest would. If the
 * largest exponent is that of infinity, nothing is added, and word 0 gathers the terms' infinite_signs.
 *
 *   WORDS   2 for integers, 3 for f32 and 4 for f64 */

typedef struct {
    uint word[WORDS];
} Fixed;

/* Each word's carry goes into the next. The sum is right once every addition has ended. */
#define DEFINE_FIXED_ADD(name, space)                                   \
    INLINE void name(volatile space uint *sum, uint stride, Fixed term) \
    {                                                                   \
        uint carry = 0;                                                 \
        UNROLLED (w, WORDS) {                                           \
            const uint part = term.word[w] + carry;                     \
            carry = part < carry;                                       \
            if (part)                                                   \
                carry = atomic_add(sum + w * stride, part) > ~part;     \
        }                                                               \
    }
DEFINE_FIXED_ADD(add_in_local, local)
DEFINE_FIXED_ADD(add_in_global, global)

#if IN_FLOAT
#if WORDS == 4
#define FRACTION_BITS 52
#define INFINITE_EXPONENT 0x7ffu
#define BITS_OF as_ulong
#define ROUNDED convert_double_rte
#else
#define FRACTION_BITS 23
#define INFINITE_EXPONENT 0xffu
#define BITS_OF (ulong) as_uint
#define ROUNDED convert_float_rte
#endif

/* As it is stored, but a subnormal number has that of the least normal one. */
INLINE uint exponent_of(In x)
{
    return max((uint)(BITS_OF(x) >> FRACTION_BITS) & INFINITE_EXPONENT, 1u);
}

/* The place of the last bit of the largest term, in a sum of `count`. */
INLINE int last_place(index_t count)
{
    const int headroom = 65 - clz((ulong)count);
    return 32 * WORDS - headroom - (FRACTION_BITS + 1);
}

INLINE Fixed negated_if(bool negative, Fixed x)
{
    uint carry = 1;
    UNROLLED (w, WORDS) {
        const uint flipped = ~x.word[w] + carry;
        carry = flipped < carry;
        x.word[w] = negative ? flipped : x.word[w];
    }
    return x;
}

/* One bit for each infinity, and both for NaN. */
INLINE uint infinite_signs(In x)
{
    return !(x < INFINITY) | !(x > -INFINITY) << 1;
}

INLINE Fixed fixed_of(In x, uint largest, index_t count)
{
    const uint exponent = exponent_of(x);
    const ulong size = BITS_OF(fabs(x)), significand = size - ((ulong)(exponent - 1) << FRACTION_BITS);
    Fixed scaled;
    UNROLLED (w, WORDS) {
        const int shift = last_place(count) - (int)(largest - exponent) - 32 * (int)w;
        scaled.word[w] = shift >= 32 || shift <= -64 ? 0
                         : shift >= 0                ? (uint)significand << shift
                                                     : significand >> -shift;
    }
    return negated_if(x < 0, scaled);
}

INLINE In value_of(Fixed sum, uint largest, index_t count)
{
    if (largest == INFINITE_EXPONENT)
        return sum.word[0] == 3 ? NAN : sum.word[0] == 1 ? INFINITY : -INFINITY;
    const bool negative = sum.word[WORDS - 1] >> 31;
    sum = negated_if(negative, sum);

    /* The top 64 bits, of which the last also says whether any lower one is set, round as the whole would. */
    const ulong high = upsample(WORDS == 4 ? sum.word[WORDS - 1] : 0, sum.word[2]);
    const ulong low = upsample(sum.word[1], sum.word[0]);
    const int dropped = 64 - clz(high);
    const ulong top = high ? high << (64 - dropped) | low >> dropped | (low << (64 - dropped) != 0) : low;
    const int bias = INFINITE_EXPONENT / 2 + FRACTION_BITS;
    const In size = ldexp(ROUNDED(top), dropped - last_place(count) + (int)largest - bias);
    return negative ? -size : size;
}
#else
INLINE Fixed fixed_of(In x, uint largest, index_t count)
{
    return (Fixed){{(uint)x, (uint)((ulong)x >> 32)}};
}

INLINE In value_of(Fixed sum, uint largest, index_t count)
{
    return upsample(sum.word[1], sum.word[0]);
}
#endif
