/* Philox 4x32-10, for a kernel whose results have the type OUT. */

typedef JOIN(OUT, _stored) Stored;

typedef union {
    uint word[4];
    ulong pair[2];
    ushort half_word[8];
    Stored lane[16 / sizeof(Stored)];
} Block;

INLINE Block philox(ulong key, ulong stream, ulong position)
{
    uint a = position, b = position >> 32, c = stream, d = stream >> 32, key0 = key, key1 = key >> 32;
#pragma unroll
    for (uint round = 0; round < 10; round++, key0 += 0x9e3779b9, key1 += 0xbb67ae85) {
        const ulong first = (ulong)a * 0xd2511f53, second = (ulong)c * 0xcd9e8d57;
        a = (uint)(second >> 32) ^ b ^ key0;
        b = (uint)second;
        c = (uint)(first >> 32) ^ d ^ key1;
        d = (uint)first;
    }
    return (Block){{a, b, c, d}};
}

/* A result that needs more than its own block takes those at the same position in far-off streams. So it has as many
 * as it likes, and its neighbours' do not depend on how many that is. */
INLINE Block nth_block(ulong key, ulong stream, ulong position, uint n)
{
    return philox(key, stream + n * 0x9e3779b97f4a7c15UL, position);
}

/* 128 bits scaled to below `range`, of which 0 stands for 2^64: the top 64 bits of a product of 192. */
INLINE ulong scaled_block(const Block *block, ulong range)
{
    const ulong middle = block->pair[1] * range, carry = middle + mul_hi(block->pair[0], range) < middle;
    return range ? mul_hi(block->pair[1], range) + carry : block->pair[1];
}
