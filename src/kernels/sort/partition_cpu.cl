/* An item partitions `span` rows, each by a quickselect in its place in the output. A stretch of the row is split at a
 * pivot, and only the sides that hold a wanted position are split again.
 *
 * A split is Hoare's, without its unpredictable branches, as in Edelkamp and Weiss's BlockQuicksort: vectors find which
 * keys of a block at either end are on the wrong side, and those are exchanged in pairs.
 *
 *   MOST_WANTED   the length of the list of positions */

#define BLOCK 32
#define MOST_SAMPLES 64
#define SAMPLED_SPLITS 24 /* after these the pivots halve the range of orders, so no input takes quadratic time */

typedef struct {
    uint positions[MOST_WANTED]; /* ascending */
} Wanted;

typedef struct {
    global Key *keys;
    global long *origins;
    Ordering by;
} Row;

typedef struct {
    uint first, end;               /* its positions */
    uint first_wanted, end_wanted; /* the part of the list that lies among those */
    uint splits;                   /* how many have led to it */
    Order low, high;               /* no key's order is outside these */
} Stretch;

INLINE void exchange(Row row, size_t i, size_t j)
{
    const Key key = row.keys[i];
    row.keys[i] = row.keys[j];
    row.keys[j] = key;
    if (HAS_PAYLOAD) {
        const long origin = row.origins[i];
        row.origins[i] = row.origins[j];
        row.origins[j] = origin;
    }
}

/* A bit for each key of the block that is above the pivot. */
INLINE uint keys_above(Row row, size_t first, Order pivot)
{
    uint bits = 0;
#pragma clang loop vectorize_width(BLOCK) unroll(disable)
    for (uint k = 0; k < BLOCK; k++)
        bits |= order_of(row.keys[first + k], row.by) > pivot ? 1u << k : 0;
    return bits;
}

INLINE uint lowest_bit(uint bits)
{
    return popcount(~bits & (bits - 1));
}

/* Moves the keys that are above the pivot behind the others, and returns where they start. */
INLINE uint split(Row row, size_t first, size_t end, Order pivot)
{
    uint early = 0, late = 0; /* the misplaced keys of the first block and of the last */
    while (end - first >= 2 * BLOCK) {
        if (!early)
            early = keys_above(row, first, pivot);
        if (!late)
            late = ~keys_above(row, end - BLOCK, pivot);
        for (uint pairs = min(popcount(early), popcount(late)); pairs; pairs--) {
            exchange(row, first + lowest_bit(early), end - BLOCK + lowest_bit(late));
            early &= early - 1;
            late &= late - 1;
        }
        first += early ? 0 : BLOCK;
        end -= late ? 0 : BLOCK;
    }
    for (size_t i = first; i < end; i++) {
        const bool stays_ahead = order_of(row.keys[i], row.by) <= pivot;
        exchange(row, first, i);
        first += stays_ahead;
    }
    return first;
}

/* Aims a little past `target`, towards the middle, so that it is likely to be left in the shorter side. */
INLINE Order sampled_pivot(Row row, Stretch part, uint target)
{
    const uint length = part.end - part.first, count = length < 64 ? 3 : length < 4096 ? 8 : MOST_SAMPLES;
    Order samples[MOST_SAMPLES];
    for (uint k = 0; k < count; k++) {
        const uint scattered = (part.splits * MOST_SAMPLES + k + 1) * 0x9e3779b9u; /* by the golden ratio */
        samples[k] = order_of(row.keys[part.first + ((ulong)scattered * length >> 32)], row.by);
    }
    const uint exact = (ulong)(target - part.first) * count / length, margin = count / 16;
    const uint rank = clamp(count / 2, max(exact, margin) - margin, exact + margin);
    Order pivot = part.low;
    for (uint k = 0; k < count; k++) {
        uint below = 0;
        for (uint other = 0; other < count; other++)
            below += samples[other] < samples[k];
        pivot = max(pivot, below <= rank ? samples[k] : 0);
    }
    return pivot;
}

BODY void partition_row(Row row, uint length, const Wanted *wanted, uint count)
{
    Stretch waiting[MOST_WANTED] = {{0, length, 0, count, 0, 0, KEY_BITS}};
    for (uint pending = 1; pending;) {
        const Stretch part = waiting[--pending];
        if (part.end - part.first < 2 || part.low == part.high)
            continue;
        const uint target = wanted->positions[(part.first_wanted + part.end_wanted) / 2];
        const Order pivot = part.splits < SAMPLED_SPLITS ? min(sampled_pivot(row, part, target), part.high - 1)
                                                         : part.low + (part.high - part.low) / 2;
        const uint middle = split(row, part.first, part.end, pivot), splits = part.splits + 1;
        uint ahead = part.first_wanted;
        while (ahead < part.end_wanted && wanted->positions[ahead] < middle)
            ahead++;
        if (ahead > part.first_wanted)
            waiting[pending++] = (Stretch){part.first, middle, part.first_wanted, ahead, splits, part.low, pivot};
        if (ahead < part.end_wanted)
            waiting[pending++] = (Stretch){middle, part.end, ahead, part.end_wanted, splits, pivot + 1, part.high};
    }
}

KERNEL partition(Ordering by, index_t length, Wanted wanted, index_t count, SORT_PARAMETERS, index_t rows, index_t span)
{
    const size_t end = min((get_global_id(0) + 1) * span, (size_t)rows) * length;
    for (size_t start = get_global_id(0) * span * length; start < end; start += length) {
        const Row row = {keys_out + start, HAS_PAYLOAD ? (global long *)payload_out + start : 0, by};
        for (size_t i = 0; i < length; i++) {
            row.keys[i] = keys[start + i];
            if (HAS_PAYLOAD)
                row.origins[i] = i;
        }
        partition_row(row, length, &wanted, count);
    }
}
