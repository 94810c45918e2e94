/* A group takes a chunk, a tile at a time. To move a tile, it first orders it by digit in local memory, so that
 * neighbouring items write to neighbouring places. Each warp ranks its own stretch of the tile, a key for each lane at
 * a time: the lanes that hold one digit find each other by setting their bits in that digit's mask.
 *
 *   ITEMS   keys for each item in a tile */

#define TILE (GROUP * ITEMS)
#define WARP_ITEMS (GROUP < 32 ? GROUP : 32)
#define WARPS (GROUP / WARP_ITEMS)
#define OWN_DIGITS (DIGITS / GROUP) /* an item keeps the books for so many */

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
    clear(&seen);
    SYNC();
    for (index_t i = chunk.first + group_rank(); i < chunk.end; i += TILE) {
        Key own[ITEMS];
        UNROLLED (k, ITEMS)
            own[k] = keys[chunk.row + min(i + k * GROUP, chunk.end - 1)];
        UNROLLED (k, ITEMS)
            if (i + k * GROUP < chunk.end)
                atomic_inc(&seen.warps[group_rank() / WARP_ITEMS][digit_of(own[k], by, shift)]);
    }
    SYNC();
    for (uint digit = group_rank(); digit < DIGITS; digit += GROUP) {
        uint total = 0;
        UNROLLED (warp, WARPS)
            total += seen.warps[warp][digit];
        counts[chunk.counts + digit * chunks.value] = total;
    }
}

/* How many of the warp's keys with this digit come earlier. */
INLINE uint rank_in_warp(local uint *seen, local uint *mask)
{
    const uint bit = 1u << group_rank() % WARP_ITEMS;
    atomic_or(mask, bit);
    SYNC_WARP();
    const uint peers = *mask, earlier = *seen;
    SYNC_WARP();
    if ((peers & (bit - 1)) == 0) {
        *mask = 0;
        *seen = earlier + popcount(peers);
    }
    SYNC_WARP();
    return earlier + popcount(peers & (bit - 1));
}

/* Turns each warp's count of a digit into the slot of its first such key in the ordered tile, and finds each digit's
 * `leap` from a slot to a place in the row. `next` is the next places of the item's own digits. */
INLINE void allot_slots(local Table *seen, local uint *leap, uint *next, local uint *scratch)
{
    const uint first = group_rank() * OWN_DIGITS;
    uint total = 0;
    UNROLLED (k, OWN_DIGITS)
        UNROLLED (warp, WARPS)
            total += seen->warps[warp][first + k];
    uint slot = sum_scan_exclusive(total, scratch);
    UNROLLED (k, OWN_DIGITS) {
        const uint distance = leap[first + k] = next[k] - slot;
        UNROLLED (warp, WARPS) {
            const uint count = seen->warps[warp][first + k];
            seen->warps[warp][first + k] = slot;
            slot += count;
        }
        next[k] = slot + distance;
    }
}

KERNEL move_keys(PASS_PARAMETERS, global const uint *restrict places, FREIGHT_PARAMETERS)
{
    local Table seen;
    local union {
        Table masks;
        Key keys[TILE];
        uint cargo[TILE];
    } tile;
    local uint leap[DIGITS], scratch[GROUP];
    const Freight freight = FREIGHT;
    const Chunk chunk = chunk_of(get_group_id(0), length, chunks, span);
    const uint warp = group_rank() / WARP_ITEMS, own = warp * WARP_ITEMS * ITEMS + group_rank() % WARP_ITEMS;

    uint next[OWN_DIGITS];
    UNROLLED (k, OWN_DIGITS)
        next[k] = places[chunk.counts + (group_rank() * OWN_DIGITS + k) * chunks.value];

    for (index_t start = chunk.first; start < chunk.end; start += TILE) {
        /* A short tile is filled out with keys of the last digit, which then lie beyond `last` in it. */
        const uint last = min(chunk.end - start, (index_t)TILE) - 1;
        Key held[ITEMS];
        uint digits[ITEMS], slots[ITEMS];
        UNROLLED (k, ITEMS)
            held[k] = keys[chunk.row + start + min(own + k * WARP_ITEMS, last)];
        clear(&seen);
        clear(&tile.masks);
        SYNC();
        UNROLLED (k, ITEMS) {
            digits[k] = own + k * WARP_ITEMS <= last ? digit_of(held[k], by, shift) : DIGITS - 1;
            slots[k] = rank_in_warp(&seen.warps[warp][digits[k]], &tile.masks.warps[warp][digits[k]]);
        }
        SYNC();
        allot_slots(&seen, leap, next, scratch);
        SYNC();
        UNROLLED (k, ITEMS) {
            slots[k] += seen.warps[warp][digits[k]];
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
        SYNC();
#if CARGO
        UNROLLED (k, ITEMS)
            tile.cargo[slots[k]] = cargo_of(freight, chunk.row, start + min(own + k * WARP_ITEMS, last));
        SYNC();
        UNROLLED (k, ITEMS)
            if (k * GROUP + group_rank() <= last)
                unload(freight, chunk.row + targets[k], tile.cargo[k * GROUP + group_rank()]);
        SYNC();
#endif
    }
}
