/* An item takes `batch` chunks. It finds the digits of a block of keys in vectors, and then deals the keys out one by
 * one. */

#define BLOCK 256

INLINE uint find_digits(uint *digits, global const Key *keys, index_t count, Ordering by, uint shift)
{
    count = min(count, (index_t)BLOCK);
    for (uint k = 0; k < count; k++)
        digits[k] = digit_of(keys[k], by, shift);
    return count;
}

#define FOR_OWN_CHUNKS(number)                                                                                   \
    for (index_t number = get_global_id(0) * batch; number < min((get_global_id(0) + 1) * batch, (size_t)total); \
         number++)

KERNEL count_digits(PASS_PARAMETERS, global const Key *restrict keys, global uint *restrict counts, index_t total,
                    index_t batch)
{
    FOR_OWN_CHUNKS (number) {
        const Chunk chunk = chunk_of(number, length, chunks, span);
        uint seen[DIGITS] = {0}, digits[BLOCK];
        for (index_t start = chunk.first; start < chunk.end; start += BLOCK) {
            const uint count = find_digits(digits, keys + chunk.row + start, chunk.end - start, by, shift);
            for (uint k = 0; k < count; k++)
                seen[digits[k]]++;
        }
        for (uint digit = 0; digit < DIGITS; digit++)
            counts[chunk.counts + digit * chunks.value] = seen[digit];
    }
}

/* Each digit's places are a stream, and the hardware follows only a few. */
INLINE void expect_line_after(SortBuffers buffers, index_t i)
{
    PREFETCH((global const char *)(buffers.keys_out + i) + 64);
    if (HAS_PAYLOAD)
        PREFETCH((global const char *)(buffers.payload_out + ((size_t)i << buffers.widens)) + 64);
}

KERNEL move_keys(PASS_PARAMETERS, global const uint *restrict places, SORT_PARAMETERS, index_t total, index_t batch)
{
    FOR_OWN_CHUNKS (number) {
        const Chunk chunk = chunk_of(number, length, chunks, span);
        uint next[DIGITS], digits[BLOCK];
        for (uint digit = 0; digit < DIGITS; digit++)
            next[digit] = places[chunk.counts + digit * chunks.value];
        for (index_t start = chunk.first; start < chunk.end; start += BLOCK) {
            const uint count = find_digits(digits, keys + chunk.row + start, chunk.end - start, by, shift);
            for (uint k = 0; k < count; k++) {
                const uint to = next[digits[k]]++;
                expect_line_after(SORT_BUFFERS, chunk.row + to);
                move_key(SORT_BUFFERS, chunk.row, start + k, to);
            }
        }
    }
}
