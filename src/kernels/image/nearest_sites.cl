/* One axis of a distance transform. Position i of a line wants the site j for which costs[j] + (spacing * (i - j))^2 is
 * least. That site never moves back as i goes on, so the positions are solved coarse to fine. Each searches only
 * between the sites of its two neighbours from the rounds before:
 *
 *     round 1    .  .  .  .  .  .  .  .  x  .  .  .  .  .  .  .      searches the whole line
 *     round 2    .  .  x  .  .  x  .  .  |  .  .  x  .  .  x  .      ... up to the site of |, or on from it
 *     round 3    x  x  |  x  x  |  x  x  |  x  x  |  x  x  |  x
 *
 * So a round reads each cost about RADIX times, and unlike the steps of a lower envelope, its positions are
 * independent. A group takes some neighbouring lines through every round, while they stay in its cache.
 *
 *   COST       the costs' type
 *   INTEGRAL   ... is uint, and the spacing 1 */

typedef struct {
    global const COST *costs;
    global int *sites;
    global COST *sums;
    COST spacing;
    index_t length, stride;
} Lines;

INLINE COST squared(int gap, COST spacing)
{
    const COST length = INTEGRAL ? gap : gap * spacing;
    return length * length;
}

/* Counted from 1, position i lies after `below` and before `above`. Those are solved, unless they are past the ends. */
INLINE void solve(const Lines *all, index_t line, int i, index_t below, index_t above)
{
    const index_t stride = all->stride;
    int low = below ? all->sites[line + (below - 1) * stride] : 0;
    int high = above <= all->length ? all->sites[line + (above - 1) * stride] : all->length - 1;

    int site = i < low ? low : i > high ? high : i;
    COST least = all->costs[line + site * stride] + squared(i - site, all->spacing);
    if (high - low > 8) { /* no site further than this can win, even at no cost */
        const float distance = sqrt((float)(INTEGRAL ? least : least / (all->spacing * all->spacing))) * 1.00001f;
        const int reach = distance < all->length ? (int)distance : all->length;
        low = max(low, i - reach), high = min(high, i + reach);
    }
    high -= high == low; /* which is the site in hand */
#pragma unroll(IS_CPU ? 1 : 8)
    for (int j = high; j >= low; j--) {
        const COST sum = all->costs[line + j * stride] + squared(i - j, all->spacing);
        site = sum <= least ? j : site;
        least = sum <= least ? sum : least;
    }
    all->sites[line + i * stride] = site;
    all->sums[line + i * stride] = least;
}

/* The positions of a round are the multiples of its step, less those of the round before. This solves one in every
 * `team` of them, on `count` lines that lie side by side. */
INLINE void solve_round(const Lines *all, index_t line, index_t count, index_t step, bool is_first, uint rank,
                        uint team)
{
    for (index_t nth = rank;; nth += team) {
        const index_t below = is_first ? 0 : nth / (RADIX - 1) * RADIX * step;
        const index_t position = below + ((is_first ? nth : nth % (RADIX - 1)) + 1) * step;
        if (position > all->length || count == 0)
            return;
        for (index_t k = 0; k < count; k++)
            solve(all, line + k, position - 1, below, is_first ? all->length + 1 : below + RADIX * step);
    }
}

#define SITE_PARAMETERS                                                                                             \
    global const COST *restrict costs, global int *sites, global COST *restrict sums, COST spacing, index_t length, \
        Divisor inner, index_t first_step
#define LINES ((Lines){costs, sites, sums, spacing, length, inner.value})

#if GROUP == 1
/* An item takes `span` bundles, each of up to BUNDLE lines. */
KERNEL nearest_sites(SITE_PARAMETERS, Divisor bundles, index_t count, index_t span)
{
    const Lines all = LINES;
    for (index_t job = get_global_id(0) * span, end = min(job + span, count); job < end; job++) {
        index_t outer = job;
        const index_t column = take_digit(&outer, bundles) * BUNDLE;
        for (index_t step = first_step; step > 0; step /= RADIX)
            solve_round(&all, outer * length * inner.value + column, min(inner.value - column, (index_t)BUNDLE), step,
                        step == first_step, 0, 1);
    }
}
#else
/* A team of items takes a line. Neighbouring items have whatever is neighbouring in memory: positions, or else lines.
 */
KERNEL nearest_sites(SITE_PARAMETERS, index_t team, index_t count)
{
    const Lines all = LINES;
    const uint item = get_local_id(0), teams = GROUP / team, rank = inner.value == 1 ? item % team : item / teams;
    const index_t own = get_group_id(0) * teams + (inner.value == 1 ? item / team : item % teams);
    index_t outer = own;
    const index_t column = take_digit(&outer, inner);
    for (index_t step = first_step; step > 0; step /= RADIX) {
        solve_round(&all, outer * length * inner.value + column, own < count, step, step == first_step, rank, team);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
#endif
