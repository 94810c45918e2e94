/* Segments of one column. An item takes `span` tiles, a segment at a time. */

INLINE State fold_span(const Elements *from, index_t k, index_t end)
{
    State state = identity();
    if (end - k >= 2 * LANES) {
        State lanes[LANES];
        FOR_LANES (l)
            lanes[l] = identity();
        for (; k + LANES <= end; k += LANES) {
            const Pack pack = load_pack(&from->source, k);
            FOR_LANES (l) {
                const In term = PICKS ? weighted(pack.lane[l], from->table[(from->picks + k)[l]]) : pack.lane[l];
                lanes[l] = combine(lanes[l], lift(term, k + l));
            }
        }
        FOR_LANES (l)
            state = combine(state, lanes[l]);
    }
#pragma nounroll
    for (; k < end; k++)
        state = combine(state, state_of(from, k, 0));
    return state;
}

KERNEL fold_segments(SOURCE_PARAMETERS, FOLDED_PARAMETERS, SEGMENT_PARAMETERS, index_t count, index_t span)
{
    const Elements elements = ELEMENTS;
    const Results results = RESULTS;
    const index_t first = get_global_id(0) * span;
    for (index_t number = first; number < min(first + span, count); number++) {
        const Tile tile = tile_at(tiles, number);
        index_t k = tile.first;
        for (index_t segment = tile.segment; segment <= tile.last; segment++) {
            const index_t end = segment < tile.last ? offsets[segment + 1] : tile.end;
            hand_in(&results, &tile, segment, offsets[segment], 0, fold_span(&elements, k, end));
            k = end;
        }
    }
}
