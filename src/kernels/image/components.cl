/* Connected components by union and find, over a string of bits. A node is the first bit of a *run*: bits that are set
 * side by side within one word, or each bit alone unless JOINS_NEIGHBOURS. A node's parent is an earlier node, so a
 * root is its component's first bit, whatever order the items ran in. Four kernels follow each other:
 *
 *   plant    makes each run a root
 *   unite    joins the runs that touch
 *   settle   shortens their paths, and marks the roots
 *   number   gives each element the count of roots up to its own
 *
 * As in Jaiganesh and Burtscher's ECL-CC, only a root is changed atomically. Any other write gives a node another of
 * its ancestors, so it does not matter which write wins, or how stale a read is. The load gives an element's bit.
 *
 *   PIECE   the most elements of a row that `number` takes at once */

#if IS_SIMULATOR /* which reports every race, harmless or not */
#define PARENT(parents, node) atomic_or(parents + (node), 0)
#define SET_PARENT(parents, node, parent) atomic_xchg(parents + (node), parent)
#else
#define PARENT(parents, node) parents[node]
#define SET_PARENT(parents, node, parent) (parents[node] = (parent))
#endif

#define FOR_OWN(job) for (index_t job = get_global_id(0) * span, end = min(job + span, count); job < end; job++)
#define FOR_BITS(bit, word) for (uint left = (word), bit; bit = 31 - clz(left & -left), left; left &= left - 1)

INLINE uint run_starts(uint word)
{
    return JOINS_NEIGHBOURS ? word & ~(word << 1) : word;
}

INLINE uint bits_up_to(uint word, uint place)
{
    return word & UINT_MAX >> (31 - place % 32);
}

/* The bit at `place` is set. */
INLINE uint node_of(global const uint *bits, uint place)
{
    return (place | 31) - clz(bits_up_to(run_starts(bits[place / 32]), place));
}

/* Halves the path as it goes. */
INLINE uint find(global uint *parents, uint node)
{
    uint parent = PARENT(parents, node);
    for (uint above; parent != node && (above = PARENT(parents, parent)) != parent; parent = above) {
        SET_PARENT(parents, node, above);
        node = parent;
    }
    return parent;
}

INLINE void join(global uint *parents, uint a, uint b)
{
    for (a = find(parents, a), b = find(parents, b); a != b;) {
        const uint later = max(a, b), earlier = min(a, b), found = atomic_cmpxchg(parents + later, later, earlier);
        a = found == later ? earlier : find(parents, found);
        b = earlier;
    }
}

/* The 32 bits from `place`, with zeros before the first word. */
INLINE uint bits_from(global const uint *bits, int place)
{
    const int word = place >> 5;
    const ulong low = word >= 0 ? bits[word] : 0, high = word >= -1 && place & 31 ? bits[word + 1] : 0;
    return (high << 32 | low) >> (place & 31);
}

/* A run that carries on from the word before starts out as its child. */
KERNEL plant(global const uint *restrict bits, global uint *restrict parents, index_t count, index_t span)
{
    FOR_OWN (w) {
        FOR_BITS (bit, run_starts(bits[w]))
            parents[w * 32 + bit] = w * 32 + bit;
        if (JOINS_NEIGHBOURS && w && bits[w] & 1 && bits[w - 1] >> 31)
            parents[w * 32] = node_of(bits, w * 32 - 1);
    }
}

/* Where two runs lie side by side, only the first pair of bits needs joining. */
KERNEL unite(global const uint *restrict bits, global uint *parents, global const int *restrict distances,
             index_t distance_count, index_t count, index_t span)
{
    FOR_OWN (w) {
        const uint word = bits[w], first = w * 32, preceded = JOINS_NEIGHBOURS ? bits_from(bits, first - 1) : 0;
        for (index_t k = 0; word && k < distance_count; k++) {
            const int other = first - distances[k];
            FOR_BITS (bit, word & bits_from(bits, other) & ~(preceded & bits_from(bits, other - 1)))
                join(parents, node_of(bits, first + bit), node_of(bits, other + bit));
        }
    }
}

KERNEL settle(global const uint *restrict bits, global uint *parents, global uint *restrict roots,
              global uchar *restrict counts, index_t count, index_t span)
{
    FOR_OWN (w) {
        uint own = 0;
        FOR_BITS (bit, run_starts(bits[w])) {
            const uint node = w * 32 + bit, root = find(parents, node);
            SET_PARENT(parents, node, root);
            own |= (uint)(root == node) << bit;
        }
        roots[w] = own;
        counts[w] = popcount(own);
    }
}

INLINE int label_of(global uint *parents, global const uint *roots, global const int *ends, uint node)
{
    const uint root = find(parents, node);
    return ends[root / 32] - popcount(roots[root / 32] >> root % 32 >> 1);
}

KERNEL number(SOURCE_PARAMETERS, global const uint *restrict bits, global uint *parents,
              global const uint *restrict roots, global const int *restrict ends, global int *restrict out,
              index_t width, Divisor pieces, index_t count, index_t span)
{
    const Source source = SOURCE;
    FOR_OWN (job) {
#if PIECE == 1
        const uint place = load(&source, job);
        out[job] = bits[place / 32] >> place % 32 & 1 ? label_of(parents, roots, ends, node_of(bits, place)) : 0;
#else
        index_t row = job;
        const index_t x = take_digit(&row, pieces) * PIECE;
        const uint first = load(&source, row * width + x), last = first + min(width - x, (index_t)PIECE) - 1;
        global int *to = out + row * width + x;
        for (uint w = first / 32; w <= last / 32; w++) {
            const uint word = bits[w], starts = run_starts(word);
            if (w * 32 >= first && w * 32 + 31 <= last && popcount(starts) <= 1) {
                const int label = word ? label_of(parents, roots, ends, w * 32 + 31 - clz(starts)) : 0;
                UNROLLED (bit, 32)
                    (to + (w * 32 - first))[bit] = word >> bit & 1 ? label : 0;
                continue;
            }
            int labels[33], spread[32];
            uint runs = 0;
            labels[0] = 0;
            FOR_BITS (bit, starts)
                labels[++runs] = label_of(parents, roots, ends, w * 32 + bit);
            runs = 0;
            for (uint bit = 0; bit < 32; bit++) {
                runs += starts >> bit & 1;
                spread[bit] = labels[runs] & -(int)(word >> bit & 1);
            }
            for (size_t place = max(w * 32, first); place <= min(w * 32 + 31, last); place++)
                to[place - first] = spread[place - w * 32];
        }
#endif
    }
}
