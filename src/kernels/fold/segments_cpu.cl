/* Segments of one column. An item takes `span` tiles, a segment at a time. */

/* A gather instruction is no faster than its loads, so rows that are picked go one by one, into a few sums. */
#define WIDTH (PICKS ? 4 : LANES)

INLINE State fold_span(const Elements *from, index_t k, index_t end)
{
    State state = identity();
    if (end - k >= 32) {
        State lanes[WIDTH];
        UNROLLED (l, WIDTH)
            lanes[l] = identity();
        for (; k + WIDTH <= end; k += WIDTH) {
#if PICKS
            UNROLLED (l, WIDTH)
                lanes[l] = combine(lanes[l], state_of(from, k + l, 0));
#else
            const Pack pack = load_pack(&from->source, k);
            FOR_LANES (l)
                lanes[l] = combine(lanes[l], lift(pack.lane[l], k + l));
#endif
        }
        UNROLLED (l, WIDTH)
            state = combine(state, lanes[l]);
    }
#pragma clang loop unroll(disable) vectorize(disable)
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
        index_t k = tile.segment < tile.last ? offsets[tile.segment + 1] : tile.end;
        hand_in(&results, &tile, tile.segment, offsets[tile.segment], 0, fold_span(&elements, tile.first, k));
        for (size_t segment = tile.segment + 1; segment < tile.last; segment++) {
            const index_t end = offsets[segment + 1];
            out[segment] = encode(finish(fold_span(&elements, k, end), results.folded));
            k = end;
        }
        if (tile.segment < tile.last)
            hand_in(&results, &tile, tile.last, k, 0, fold_span(&elements, k, tile.end));
    }
}
