/* One axis of a distance transform. Position i of a line wants the site j for which costs[j] + (spacing * (i - j))^2 is
 * least. That site never moves back as i goes on, so the positions are solved coarse to fine: those that are `step`
 * apart in one launch, each of which searches only between the sites of its two neighbours from the launches before.
 *
 *     launch 1    .  .  .  .  .  .  .  .  .  .  .  x  .  .  .  .      searches the whole line
 *     launch 2    .  .  x  .  .  x  .  .  x  .  .  |  .  .  x  .      ... up to or from the site of |
 *     launch 3    x  x  |  x  x  |  x  x  |  x  x  |  x  x  |  x
 *
 * So every position is independent of the others in its launch, unlike those of a lower envelope, and a launch reads
 * each cost fewer than RADIX times. An item takes `span` positions. Neighbouring items have neighbouring lines.
 *
 *   COST       the costs' type
 *   INTEGRAL   ... is uint, and the spacing 1 */

INLINE COST squared(int gap, COST spacing)
{
    const COST length = INTEGRAL ? gap : gap * spacing;
    return length * length;
}

KERNEL nearest_sites(global const COST *restrict costs, global int *sites, global COST *restrict sums, COST spacing,
                     index_t length, index_t step, Divisor inner, Divisor in_line, index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t job = first; job < min(first + span, count); job++) {
        index_t outer = job;
        const index_t column = take_digit(&outer, inner), nth = take_digit(&outer, in_line);
        const index_t line = outer * length * inner.value + column, stride = inner.value;

        /* Counted from 1, the positions of earlier launches are the multiples of RADIX * step. */
        const index_t below = nth / (RADIX - 1) * RADIX * step, above = below + RADIX * step;
        const int i = below + (nth % (RADIX - 1) + 1) * step - 1;
        int low = below ? sites[line + (below - 1) * stride] : 0;
        int high = above <= length ? sites[line + (above - 1) * stride] : length - 1;

        int site = clamp(i, low, max(low, high));
        COST least = costs[line + site * stride] + squared(i - site, spacing);
        if (high - low > 8) { /* no site further than this can win, even at no cost */
            const float distance = sqrt((float)(least / (spacing * spacing))) * 1.00001f;
            const int reach = distance < length ? (int)distance : length;
            low = max(low, i - reach), high = min(high, i + reach);
        }
#pragma unroll(IS_CPU ? 1 : 4)
        for (int j = high; j >= low; j--) {
            const COST sum = costs[line + j * stride] + squared(i - j, spacing);
            site = sum <= least ? j : site;
            least = sum <= least ? sum : least;
        }
        sites[line + i * stride] = site;
        sums[line + i * stride] = least;
    }
}
