/* Counts elements into tables of 32-bit bins, which start at zero. A group takes a `span` of the elements, and
 * `sharers` groups share a table. A GPU's group adds atomically; a CPU's is one item, and shares with none.
 *
 *   BY_EDGES     an element's bin is found among `bins` + 1 edges; otherwise the element is its bin's number
 *   GUESS        the float type in which a bin is guessed
 *   LOCAL_BINS   if not 0, no fewer than the bins: a group counts in local memory first */

typedef struct {
    global const Sought *edges;
    index_t count;
    In low, high;
    GUESS scale;
} Bins;

INLINE Bins bins_of(global const Sought *edges, index_t count)
{
#if BY_EDGES
    const In low = ENTRY(edges, 0), high = ENTRY(edges, count);
    return (Bins){edges, count, low, high, count / ((GUESS)high - (GUESS)low)};
#else
    return (Bins){edges, count};
#endif
}

/* An element that is left out gets `bins->count`. Edges are usually even, so a guess usually saves the search. */
INLINE index_t bin_of(In x, const Bins *bins)
{
#if BY_EDGES
    if (!(x >= bins->low && x <= bins->high))
        return bins->count;
    const GUESS guess = ((GUESS)x - (GUESS)bins->low) * bins->scale;
    index_t bin = guess < bins->count ? min((index_t)guess, bins->count - 1) : bins->count - 1;
    if (ENTRY(bins->edges, bin) <= x && x < ENTRY(bins->edges, bin + 1))
        return bin;
    bin = 0;
    search(&bin, &x, 1, bins->edges, bins->count, true);
    return bin - 1;
#else
    return x;
#endif
}

#if GROUP > 1
#define COUNT_ONE(bin) atomic_inc(bin)
#else
#define COUNT_ONE(bin) ++*(bin)
#endif

KERNEL histogram(SOURCE_PARAMETERS, global const Sought *restrict edges, index_t count, global uint *tables,
                 Divisor sharers, index_t size, index_t span)
{
    const Source source = SOURCE;
    const Bins bins = bins_of(edges, count);
    const index_t first = get_group_id(0) * span, end = min(first + span, size);
    global uint *table = tables + divide(get_group_id(0), sharers) * count;
#if LOCAL_BINS
    local uint counted[LOCAL_BINS];
    for (uint bin = get_local_id(0); bin < count; bin += GROUP)
        counted[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    global uint *counted = table;
#endif

    for (index_t i = first + get_local_id(0) * LANES; i < end; i += GROUP * LANES) {
        Pack pack;
        if (end - i >= LANES)
            pack = load_pack(&source, i);
        else
            for (uint l = 0; l < LANES; l++)
                pack.lane[l] = load(&source, min(i + l, end - 1));
#pragma unroll(IS_CPU ? 1 : LANES)
        for (uint l = 0; l < LANES; l++) {
            const index_t bin = bin_of(pack.lane[l], &bins);
            if (i + l < end && bin < count)
                COUNT_ONE(counted + bin);
        }
    }

#if LOCAL_BINS
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < count; bin += GROUP)
        if (counted[bin])
            atomic_add(table + bin, counted[bin]);
#endif
}
