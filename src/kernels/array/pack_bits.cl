/* Packs a bool expression into words of 32 bits, the first element lowest, and counts each word's bits. An item takes
 * `span` words. */

KERNEL pack_bits(SOURCE_PARAMETERS, global uint *restrict words, global uchar *restrict counts, index_t size,
                 index_t span)
{
    const Source source = SOURCE;
    const index_t first = get_global_id(0) * span, end = min(first + span, (size + 31) / 32);
    for (index_t w = first; w < end; w++) {
        uint word = 0;
        if (size - w * 32 >= 32) {
#pragma unroll(IS_CPU ? 1 : 8)
            for (uint bit = 0; bit < 32; bit += LANES) {
                const Pack pack = load_pack(&source, w * 32 + bit);
                uint bits = 0;
                FOR_LANES (l)
                    bits |= (uint)pack.lane[l] << l;
                word |= bits << bit;
            }
        } else {
#pragma unroll 1
            for (index_t i = w * 32; i < size; i++)
                word |= (uint)load(&source, i) << i % 32;
        }
        words[w] = word;
        if (counts)
            counts[w] = popcount(word);
    }
}
