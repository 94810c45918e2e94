/* Lines that each hold the first `taken` of the numbers below `count`, in a random order. A group takes `span` jobs.
 * Nothing is sorted, so there are no ties to break.
 *
 *   SWAPS   if not 0, `count` is at most this, and a job is a line. Otherwise a job is an element */

#if SWAPS
/* Fisher and Yates's shuffle, with 64 bits for each swap. */
KERNEL permutation(global long *restrict out, index_t jobs, index_t span, Divisor taken, ulong count, ulong key,
                   ulong stream, ulong position)
{
    const index_t first = get_group_id(0) * span, end = min(first + span, jobs);
    for (index_t line = first + get_local_id(0); line < end; line += GROUP) {
        uchar left[SWAPS];
        for (uint i = 0; i < count; i++)
            left[i] = i;
        Block block;
        for (uint i = 0; i < taken.value; i++) {
            if (i % 2 == 0)
                block = nth_block(key, stream, position + line, i / 2);
            const uint chosen = i + mul_hi(i % 2 ? block.pair[1] : block.pair[0], count - i);
            out[line * taken.value + i] = left[chosen];
            left[chosen] = left[i];
        }
    }
}
#else
/* A line is a cipher of its positions, whose key is the line's block: a Feistel network on a rectangle that is less
 * than a row larger than `count`. A number that lands beyond `count` is enciphered again (Black and Rogaway, 2002). The
 * halves are added to, since exclusive or would give only even permutations. A small rectangle would mix too slowly. */
#define DOUBLE_ROUNDS 8

typedef struct {
    uint width_bits, rows;
} Rectangle;

/* The last step of Appleby's MurmurHash3, after which each bit depends on all. */
INLINE uint scramble(uint x)
{
    x = (x ^ x >> 16) * 0x85ebca6b;
    x = (x ^ x >> 13) * 0xc2b2ae35;
    return x ^ x >> 16;
}

INLINE ulong encipher(ulong number, Rectangle all, Block key)
{
    const uint mask = UINT_MAX >> (32 - all.width_bits);
    uint row = number >> all.width_bits, column = number & mask;
#pragma unroll
    for (uint round = 0; round < DOUBLE_ROUNDS; round++) {
        const uint salt = round * 0x9e3779b9;
        column = (column + scramble(row + key.word[round % 2] + salt)) & mask;
        row += (ulong)scramble(column + key.word[2 + round % 2] + salt) * all.rows >> 32;
        row -= row < all.rows ? 0 : all.rows;
    }
    return (ulong)row << all.width_bits | column;
}

KERNEL permutation(global long *restrict out, index_t jobs, index_t span, Divisor taken, ulong count, ulong key,
                   ulong stream, ulong position)
{
    const uint width_bits = (65 - clz(count - 1)) / 2;
    const Rectangle all = {width_bits, ((count - 1) >> width_bits) + 1};
    const index_t first = get_group_id(0) * span, end = min(first + span, jobs);
    for (index_t i = first + get_local_id(0) * LANES; i < end; i += GROUP * LANES) {
        ulong numbers[LANES];
        EACH_LANE (l) {
            index_t line = i + l;
            const index_t place = take_digit(&line, taken);
            numbers[l] = encipher(place, all, philox(key, stream, position + line));
        }
        for (uint l = 0; l < LANES && i + l < end; l++) {
            /* Its cycle leads back to the place, so this ends within a row's length of steps. */
            while (numbers[l] >= count)
                numbers[l] = encipher(numbers[l], all, philox(key, stream, position + divide(i + l, taken)));
            out[i + l] = numbers[l];
        }
    }
}
#endif
