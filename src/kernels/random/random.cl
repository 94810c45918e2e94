/* Turns blocks of Philox 4x32-10 into values. Each block gives LANES of them, whichever item it falls to; a group takes
 * `span` blocks.
 *
 *   OUT                                      the values' type
 *   OUT_PACK                                 the plain bits of a block's values
 *   BITS, UNIFORM, NORMAL or INTEGERS        how they are drawn */

#define encode JOIN(encode_, OUT)

INLINE Stored draw(const Block *block, uint l, ulong least, ulong range)
{
#if BITS
    return block->lane[l];
#elif UNIFORM && LANES == 8
    return encode((block->half_word[l] >> 5) * 0x1p-11f);
#elif UNIFORM && LANES == 4
    return (int)(block->word[l] >> 8) * 0x1p-24f;
#elif UNIFORM
    return (long)(block->pair[l] >> 11) * 0x1p-53;
#elif NORMAL /* two neighbours share a radius and an angle */
#if LANES == 4
    const float length = (block->word[l & 2] + 0.5f) * 0x1p-32f, angle = (int)block->word[l | 1] * 0x1p-31f;
#else
    const double length = ((long)(block->pair[0] >> 11) + 1) * 0x1p-53, angle = (long)block->pair[1] * 0x1p-63;
#endif
    return encode(radius_of(length) * direction_of(angle, l & 1));
#elif LANES == 2
    return least + mul_hi(block->pair[l], range);
#else
    return least + scaled_block(block, range);
#endif
}

KERNEL random(global Stored *restrict out, index_t size, index_t span, ulong key, ulong stream, ulong position,
              ulong least, ulong range)
{
    const index_t first = get_group_id(0) * span, whole = size / LANES;
    const index_t end = min(first + span, whole);
    for (index_t b = first + get_local_id(0); b < end; b += GROUP) {
        const Block block = philox(key, stream, position + b);
        union {
            Stored lane[LANES];
            OUT_PACK bits;
        } pack;
        FOR_LANES (l)
            pack.lane[l] = draw(&block, l, least, range);
#if IS_CPU /* its compiler turns a loop of plain elements into vectors, and leaves one of vectors alone */
        FOR_LANES (l)
            out[(size_t)b * LANES + l] = pack.lane[l];
#else
        ((global OUT_PACK *)out)[b] = pack.bits;
#endif
    }
    if (get_local_id(0) == 0 && first <= whole && whole < first + span) {
        const Block block = philox(key, stream, position + whole);
#pragma unroll 1
        for (uint l = 0; l < size % LANES; l++)
            out[whole * LANES + l] = draw(&block, l, least, range);
    }
}
