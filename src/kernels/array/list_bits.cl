/* Lists the positions of the set bits. `ends` is the running count through each word. An item takes `span` pieces of
 * PIECE bits: on a GPU they are short, so that neighbouring items write near each other. */

KERNEL list_bits(global const uint *restrict words, global const ulong *restrict ends, global long *restrict out,
                 index_t pieces, index_t span)
{
    const index_t first = get_global_id(0) * span, end = min(first + span, pieces);
    for (index_t piece = first; piece < end; piece++) {
        const index_t w = piece / (32 / PIECE);
        const uint rest = words[w] >> piece % (32 / PIECE) * PIECE;
        uint bits = rest & UINT_MAX >> (32 - PIECE);
        if (bits == 0)
            continue;
        for (global long *next = out + (ends[w] - popcount(rest)); bits; bits &= bits - 1)
            *next++ = (long)piece * PIECE + (31 - clz(bits & -bits));
    }
}
