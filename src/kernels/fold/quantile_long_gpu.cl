/* Finds each window's quantile in a wavelet matrix (Claude, Navarro and Ordonez, 2015) of the elements' ranks in their
 * blocks, which lie end to end. An item takes one element, or in pack_level one word.
 *
 * The top level has the highest bit of each rank. The ranks are then split stably, zeros first, and the level below has
 * their next bit. A range of one level thus becomes two ranges of the next, which counts of ones locate:
 *
 *     ranks   2 [0  3  1] 2      high bits   1 [0  1  0] 1
 *     split  [0  1] 2 [3] 2      low bits   [0  1] 0 [1] 0
 *
 * To find the k-th least of a range, go to its zeros if there are more than k, and otherwise to its ones. One more
 * level at the top marks NaN. */

typedef struct __attribute__((aligned(8))) {
    uint bits, ones_before;
} Word;

INLINE uint ones_before(Word word, index_t i)
{
    return word.ones_before + popcount(word.bits & ((1u << i % 32) - 1));
}

KERNEL rank_elements(global const Real *restrict sorted, global const uint *restrict origins, Blocks cut, index_t top,
                     global uint *restrict ranks, index_t size)
{
    const index_t i = get_global_id(0);
    if (i >= size)
        return;
    const index_t start = divide(i, cut.length) * cut.length.value;
    ranks[start + origins[i]] = sorted[i] == sorted[i] ? i - start : 1u << top;
}

/* The bits past the last element are anything, since no count includes them. */
KERNEL pack_level(global const uint4 *restrict ranks, index_t level, global uint *restrict bits,
                  global uint *restrict counts, index_t words)
{
    const index_t i = get_global_id(0);
    if (i >= words)
        return;
    uint word = 0;
    UNROLLED (k, 8) {
        const uint4 four = ranks[i * 8 + k] >> (uint)level & 1;
        word |= (four.x | four.y << 1 | four.z << 2 | four.w << 3) << 4 * k;
    }
    bits[i] = word;
    counts[i] = popcount(word);
}

/* `sums` is the exclusive scan of the counts. The position just past the end has a word too. */
KERNEL split_level(global const uint *restrict ranks, index_t level, global const uint *restrict bits,
                   global const uint *restrict sums, global Word *restrict matrix, global uint *restrict zeros,
                   global uint *restrict split, index_t size)
{
    const index_t i = get_global_id(0), last = size / 32;
    if (i > size)
        return;
    const Word word = {bits[i / 32], sums[i / 32]};
    const uint all_zeros = size - ones_before((Word){bits[last], sums[last]}, size), ones = ones_before(word, i);
    if (i % 32 == 0)
        matrix[level * (last + 1) + i / 32] = word;
    if (i == size)
        zeros[level] = all_zeros;
    else if (level > 0)
        split[word.bits >> i % 32 & 1 ? all_zeros + ones : i - ones] = ranks[i];
}

INLINE Range ones_of(global const Word *level, Range range)
{
    return (Range){ones_before(level[range.first / 32], range.first), ones_before(level[range.end / 32], range.end)};
}

INLINE Range zeros_of(Range range, Range ones)
{
    return (Range){range.first - ones.first, range.end - ones.end};
}

/* The k-th least rank in a range of the level below `top`. */
INLINE uint select_rank(global const Word *matrix, global const uint *zeros, index_t words, uint top, Range range,
                        uint k)
{
    uint rank = 0;
    for (uint level = top; level--;) {
        const Range ones = ones_of(matrix + level * words, range), low = zeros_of(range, ones);
        const bool is_high = k >= low.end - low.first;
        k -= is_high ? low.end - low.first : 0;
        range = is_high ? (Range){zeros[level] + ones.first, zeros[level] + ones.end} : low;
        rank = 2 * rank + is_high;
    }
    return rank;
}

KERNEL quantile_long(global const Real *restrict sorted, global const Word *restrict matrix,
                     global const uint *restrict zeros, index_t words, index_t top, Blocks cut, Quantile wanted,
                     global Real *restrict out, index_t size)
{
    index_t line = get_global_id(0);
    if (line >= size)
        return;
    const index_t i = take_digit(&line, cut.line_length);
    const index_t block = min(divide(max(i, cut.before) - cut.before, cut.step), cut.in_line - 1);
    const index_t start = (line * cut.in_line + block) * cut.length.value;
    const Range own = window_of(i, block, cut), window = {start + own.first, start + own.end};
    const Range numbers = zeros_of(window, ones_of(matrix + top * words, window));

    Real value = NAN;
    if (numbers.end - numbers.first >= wanted.min_count) {
        const Between place = place_among(numbers.end - numbers.first, wanted);
        const uint low = select_rank(matrix, zeros, words, top, numbers, place.rank);
        const uint high = place.fraction > 0 ? select_rank(matrix, zeros, words, top, numbers, place.rank + 1) : low;
        value = value_between(sorted[start + low], sorted[start + high], place.fraction);
    }
    out[get_global_id(0)] = value;
}
