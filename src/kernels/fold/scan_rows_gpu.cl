/* Scans rows that lie end to end, as one flat array that starts afresh every `length` elements. A group takes a
 * `span` of it, a tile at a time: loads it in packs, turns it through local memory so that each item has ITEMS
 * elements in a row, scans those and then the items' totals, and turns it back.
 *
 * A span that starts within a row needs the fold of what came before. That is found by look-back (the span is then
 * one tile), or from the totals that find_totals has left.
 *
 *   EXCLUSIVE   a result leaves its own element out
 *   LOOK_BACK   look_back.cl is in use */

/* The fold of some elements, back to the start of a row if they hold one. */
typedef struct {
    State value;
    uint cut;
} RowSegment;
ASSERT_FITS(RowSegment, 2 * STATE_BYTES);

#define no_segment() ((RowSegment){identity(), 0})

INLINE RowSegment join(RowSegment a, RowSegment b)
{
    return (RowSegment){b.cut ? b.value : combine(a.value, b.value), a.cut | b.cut};
}

DEFINE_COLLECTIVES(segment, RowSegment, no_segment, join)
DEFINE_EXCHANGES(state, State)

/* Scans an item's own elements where they lie. The first row to start among them starts at number `cut`. */
INLINE RowSegment scan_own(local State *own, index_t cut, index_t length)
{
    State so_far = identity();
    index_t next_cut = cut;
    UNROLLED (k, ITEMS) {
        if (k == next_cut)
            so_far = identity(), next_cut += length;
        const State before = so_far;
        so_far = combine(so_far, own[k]);
        own[k] = EXCLUSIVE ? before : so_far;
    }
    return (RowSegment){so_far, cut < ITEMS};
}

INLINE index_t distance_to_cut(index_t i, Divisor length)
{
    const index_t position = take_digit(&i, length);
    return position ? length.value - position : 0;
}

INLINE void carry_on(State *carry, State *error, RowSegment tile)
{
    if (tile.cut)
        *carry = *error = identity();
    accumulate(carry, error, tile.value);
}

/* `earlier` is the look-back's entries; or the totals of the spans, of which the first `chained` matter. */
KERNEL scan(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Divisor row, index_t size, index_t span, global void *earlier,
            index_t chained, global Stored *restrict out)
{
    local State tile[SLOT(TILE)];
    local RowSegment scratch[GROUP];
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const uint group = get_group_id(0);
    const index_t first = group * span, end = min(first + span, size);
    local State *own = tile + SLOT(group_rank() * ITEMS);

    State carry = identity(), error = identity();
#if LOOK_BACK
    const index_t start = first;
#else
    RowSegment gathered = no_segment();
    const uint each = (chained + GROUP - 1) / GROUP;
    for (uint k = group_rank() * each; k < min((group_rank() + 1) * each, group); k++)
        gathered = join(gathered, ((global const RowSegment *)earlier)[k]);
    gathered = segment_reduce(gathered, scratch);
    carry = gathered.value;

    for (index_t start = first; start < end; start += TILE)
#endif
    {
        const uint count = min(end - start, (index_t)TILE);
        load_tile(&source, start, count, tile);
        SYNC();

        const index_t cut = distance_to_cut(start + group_rank() * ITEMS, row);
        RowSegment total;
        const RowSegment before = segment_team_scan(scan_own(own, cut, length), whole_group(), scratch, &total);
#if LOOK_BACK
        if (group_rank() < RADIX)
            carry = look_back((Board){earlier, 1}, get_num_groups(0), group, divide(start, row) * length / TILE,
                              total.value, total.cut, (Team){group_rank(), RADIX, 1}, 0);
        carry = state_broadcast(carry, 0, &scratch->value);
#endif
        const State prefix = before.cut ? before.value : combine(carry, before.value);
        UNROLLED (k, ITEMS)
            if (k < cut)
                own[k] = combine(prefix, own[k]);
        carry_on(&carry, &error, total);
        SYNC();

        store_tile((Target){out, size - 1}, folded, start, count, tile);
        SYNC();
    }
}

#if !LOOK_BACK
/* Every span that this is launched for is whole tiles. */
KERNEL find_totals(SOURCE_PARAMETERS, Divisor row, index_t span, global RowSegment *restrict totals)
{
    local State tile[SLOT(TILE)];
    local RowSegment scratch[GROUP];
    const Source source = SOURCE;
    const index_t first = get_group_id(0) * span;

    State carry = identity(), error = identity();
    uint was_cut = 0;
    for (index_t start = first; start < first + span; start += TILE) {
        load_tile(&source, start, TILE, tile);
        SYNC();
        const index_t cut = distance_to_cut(start + group_rank() * ITEMS, row);
        const RowSegment total = segment_reduce(scan_own(tile + SLOT(group_rank() * ITEMS), cut, row.value), scratch);
        carry_on(&carry, &error, total);
        was_cut |= total.cut;
        SYNC();
    }
    if (group_rank() == 0)
        totals[get_group_id(0)] = (RowSegment){carry, was_cut};
}
#endif
