/* A group sorts as many whole rows as fit its tile, by merging runs of 1, 2, 4... keys. A key stays with its item, and
 * only its position changes: a search of the neighbouring run says how many of those keys go before it.
 *
 *   ITEMS   keys for each item in a tile */

#define TILE (GROUP * ITEMS)

KERNEL sort_short(Ordering by, Divisor length, index_t size, index_t span, SORT_PARAMETERS)
{
    local Order tile[TILE];
    const index_t start = get_group_id(0) * span;
    const uint count = min(span, size - start), row_length = length.value;

    Order held[ITEMS];
    uint rows[ITEMS], positions[ITEMS]; /* where each key's row starts in the tile, and where it is in that */
    UNROLLED (k, ITEMS) {
        const uint e = min(k * GROUP + group_rank(), count - 1);
        held[k] = order_of(keys[start + e], by);
        rows[k] = divide(e, length) * row_length;
        positions[k] = e - rows[k];
    }

    for (uint run = 1; run < row_length; run *= 2) {
        UNROLLED (k, ITEMS)
            if (k * GROUP + group_rank() < count)
                tile[rows[k] + positions[k]] = held[k];
        SYNC();
        uint passed[ITEMS] = {0};
        for (uint step = run; step; step /= 2)
            UNROLLED (k, ITEMS) {
                const uint tried = passed[k] + step, at = ((positions[k] ^ run) & -run) + tried - 1;
                const Order other = tile[rows[k] + min(at, row_length - 1)];
                const bool goes_before = positions[k] & run ? other <= held[k] : other < held[k];
                passed[k] = (tried <= run) & (at < row_length) & goes_before ? tried : passed[k];
            }
        UNROLLED (k, ITEMS)
            positions[k] += passed[k] - (positions[k] & run);
        SYNC();
    }

    /* The tile says where each result comes from, so that the writes are in order. */
    UNROLLED (k, ITEMS)
        if (k * GROUP + group_rank() < count)
            tile[rows[k] + positions[k]] = k * GROUP + group_rank() - rows[k];
    SYNC();
    UNROLLED (k, ITEMS)
        if (k * GROUP + group_rank() < count)
            move_key(SORT_BUFFERS, start + rows[k], tile[k * GROUP + group_rank()], k * GROUP + group_rank() - rows[k]);
}
