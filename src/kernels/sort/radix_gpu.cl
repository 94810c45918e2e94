/* A chunk is one group's tile: neighbouring groups then write to neighbouring places at about the same time. To move
 * a tile, the group first orders it by digit in local memory, so that neighbouring items do so too. Each warp ranks its
 * own stretch of the tile, a key for each lane at a time.
 *
 *   ITEMS   keys for each item in a tile */

#define TILE (GROUP * ITEMS)
#define WARP_ITEMS (GROUP < 32 ? GROUP : 32)
#define WARPS (GROUP / WARP_ITEMS)
#define OWN_DIGITS (DIGITS / GROUP) /* an item keeps the counts of so many */

#define nothing() 0u
#define PLUS(a, b) ((a) + (b))
DEFINE_COLLECTIVES(sum, uint, nothing, PLUS)

typedef struct {
    uint warps[WARPS][DIGITS];
} Table;

INLINE void clear(local Table *table)
{
    UNROLLED (warp, WARPS)
        UNROLLED (k, OWN_DIGITS)
            table->warps[warp][k * GROUP + group_rank()] = 0;
}

KERNEL count_digits(PASS_PARAMETERS, global const Key *restrict keys, global uint *restrict counts)
{
    local Table seen;
    const Chunk chunk = chunk_of(get_group_id(0), length, chunks, span);
    const uint last = chunk.end - chunk.first - 1;
    Key held[ITEMS];
    UNROLLED (k, ITEMS)
        held[k] = keys[chunk.row + chunk.first + min(k * GROUP + group_rank(), last)];
    clear(&seen);
    SYNC();
    UNROLLED (k, ITEMS)
        if (k * GROUP + group_rank() <= last)
            atomic_inc(&seen.warps[group_rank() / WARP_ITEMS][digit_of(held[k], by, shift)]);
    SYNC();
    for (uint digit = group_rank(); digit < DIGITS; digit += GROUP) {
        uint total = 0;
        UNROLLED (warp, WARPS)
            total += seen.warps[warp][digit];
        counts[chunk.counts + digit * chunks.value] = total;
    }
}

/* How many of the warp's keys with this digit come earlier. */
INLINE uint rank_in_warp(uint digit, local uint *seen, local uint *masks)
{
    const uint peers = warp_peers(digit, DIGIT_BITS, masks), earlier = seen[digit];
    const uint ahead = popcount(peers & ((1u << group_rank() % WARP_ITEMS) - 1));
    SYNC_WARP();
    if (ahead == 0)
        seen[digit] = earlier + popcount(peers);
    SYNC_WARP();
    return earlier + ahead;
}

/* Turns each warp's count of a digit into the slot of its first such key in the ordered tile, and finds each digit's
 * `leap` from a slot to a place in the row. `next` is the next places of the item's own digits. */
INLINE void allot_slots(local Table *seen, local uint *leap, const uint *next, local uint *scratch)
{
    const uint first = group_rank() * OWN_DIGITS;
    uint total = 0;
    UNROLLED (k, OWN_DIGITS)
        UNROLLED (warp, WARPS)
            total += seen->warps[warp][first + k];
    uint slot = sum_scan_exclusive(total, scratch);
    UNROLLED (k, OWN_DIGITS) {
        leap[first + k] = next[k] - slot;
        UNROLLED (warp, WARPS) {
            const uint count = seen->warps[warp][first + k];
            seen->warps[warp][first + k] = slot;
            slot += count;
        }
    }
}

KERNEL move_keys(PASS_PARAMETERS, global const uint *restrict places, SORT_PARAMETERS)
{
    local Table seen;
    local union {
        Table masks;
        Key keys[TILE];
        uint payload[TILE];
    } tile;
    local uint leap[DIGITS], scratch[GROUP];
    const SortBuffers buffers = SORT_BUFFERS;
    const Chunk chunk = chunk_of(get_group_id(0), length, chunks, span);
    const uint warp = group_rank() / WARP_ITEMS, own = warp * WARP_ITEMS * ITEMS + group_rank() % WARP_ITEMS;
    const uint last = chunk.end - chunk.first - 1;

    Key held[ITEMS];
    uint next[OWN_DIGITS], slots[ITEMS];
    UNROLLED (k, ITEMS)
        held[k] = keys[chunk.row + chunk.first + min(own + k * WARP_ITEMS, last)];
    UNROLLED (k, OWN_DIGITS)
        next[k] = places[chunk.counts + (group_rank() * OWN_DIGITS + k) * chunks.value];
    clear(&seen);
    if (!HAS_VOTES)
        clear(&tile.masks);
    SYNC();

    /* A short tile is filled out with keys of the last digit, which then lie beyond `last` in it. A rank and its digit
     * share a word, since registers decide how many groups run at once. */
    UNROLLED (k, ITEMS) {
        const uint digit = own + k * WARP_ITEMS <= last ? digit_of(held[k], by, shift) : DIGITS - 1;
        slots[k] = rank_in_warp(digit, seen.warps[warp], tile.masks.warps[warp]) * DIGITS + digit;
        SEAL(slots[k]);
    }
    SYNC();
    allot_slots(&seen, leap, next, scratch);
    SYNC();
    UNROLLED (k, ITEMS) {
        slots[k] = slots[k] / DIGITS + seen.warps[warp][slots[k] % DIGITS];
        tile.keys[slots[k]] = held[k];
    }
    SYNC();

    uint targets[ITEMS];
    UNROLLED (k, ITEMS) {
        const uint slot = k * GROUP + group_rank();
        const Key key = tile.keys[slot];
        targets[k] = slot + leap[digit_of(key, by, shift)];
        if (slot <= last)
            keys_out[chunk.row + targets[k]] = key;
    }
#if HAS_PAYLOAD
    SYNC();
    UNROLLED (k, ITEMS)
        tile.payload[slots[k]] = payload_of(buffers, chunk.row, chunk.first + min(own + k * WARP_ITEMS, last));
    SYNC();
    UNROLLED (k, ITEMS)
        if (k * GROUP + group_rank() <= last)
            store_payload(buffers, chunk.row + targets[k], tile.payload[k * GROUP + group_rank()]);
#endif
}
