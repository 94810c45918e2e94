/* A group takes a span, a tile at a time, as the scan of rows does. An item's ends are bits of one word. */

DEFINE_COLLECTIVES(segment, KeyedSegment, no_segment, join)

INLINE KeyedSegment scan_own(local State *own, uint ends)
{
    State so_far = identity();
    UNROLLED (k, ITEMS) {
        const State through = combine(so_far, own[k]);
        own[k] = EXCLUSIVE ? so_far : through;
        so_far = ends >> k & 1 ? identity() : through;
    }
    return (KeyedSegment){so_far, popcount(ends)};
}

KERNEL fold_runs(SOURCE_PARAMETERS, FOLDED_PARAMETERS, KEYED_PARAMETERS)
{
    local State tile[SLOT(TILE)];
    local KeyedSegment scratch[GROUP];
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const Target target = {out};
    const uint group = get_group_id(0), each = out ? (group + GROUP - 1) / GROUP : 0;
    const index_t first = group * span, end = min(first + span, size);
    local State *own = tile + SLOT(group_rank() * ITEMS);

    KeyedSegment carry = no_segment();
    State error = identity();
    for (uint k = group_rank() * each; k < min((group_rank() + 1) * each, group); k++)
        carry = join(carry, totals[k]);
    carry = segment_reduce(carry, scratch);

    for (index_t start = first; start < end; start += TILE) {
        const uint count = min(end - start, (index_t)TILE);
        const index_t i = start + group_rank() * ITEMS;
        const uint own_ends = i < end ? ends[i / 32] >> i % 32 & UINT_MAX >> (32 - ITEMS) : 0;
        load_tile(&source, start, count, tile);
        SYNC();

        KeyedSegment total;
        const KeyedSegment before = segment_team_scan(scan_own(own, own_ends), whole_group(), scratch, &total);
        const KeyedSegment prefix = join(carry, before);
        const uint continued = own_ends ^ (own_ends - 1); /* the elements through the first end */
        UNROLLED (k, ITEMS)
            if (continued >> k & 1)
                own[k] = combine(prefix.value, own[k]);
        carry_on(&carry, &error, total);
        SYNC();

#if REDUCES
        index_t run = prefix.ends;
        for (uint left = out ? own_ends : 0; left; left &= left - 1)
            store(target, run++, finish(own[31 - clz(left & -left)], folded));
#else
        store_tile(target, folded, start, out ? count : 0, tile);
#endif
        SYNC();
    }
    if (!out && group_rank() == 0)
        totals[group] = carry;
}
