/* Segments of few columns. A group reads one column of a tile into local memory, with every load in flight at once, and
 * folds each CHUNK elements there. An item then takes a segment, and steps over the chunks that lie wholly inside it.
 *
 *   TILE   the most elements in a tile */

#define CHUNK 15 /* odd, so that neighbouring items read different banks */

INLINE State fold_range(State state, local const State *states, uint first, uint end)
{
    for (uint k = first; k < end; k++)
        state = combine(state, states[k]);
    return state;
}

INLINE State fold_span(local const State *states, local const State *chunks, uint first, uint end)
{
    if (end - first < 2 * CHUNK)
        return fold_range(identity(), states, first, end);
    const uint low = (first + CHUNK - 1) / CHUNK, high = end / CHUNK;
    const State lead = fold_range(identity(), states, first, low * CHUNK);
    return fold_range(fold_range(lead, chunks, low, high), states, high * CHUNK, end);
}

KERNEL fold_segments(SOURCE_PARAMETERS, FOLDED_PARAMETERS, SEGMENT_PARAMETERS)
{
    local State states[TILE], chunks[TILE / CHUNK];
    const Elements elements = ELEMENTS;
    const Results results = RESULTS;
    const index_t column = (index_t)get_group_id(0) % INNER;
    const Tile tile = tile_at(tiles, (index_t)get_group_id(0) / INNER);
    const uint item = get_local_id(0), count = tile.end - tile.first;

    index_t segment = tile.segment + item;
    index_t start = offsets[min(segment, tile.last)], end = offsets[min(segment + 1, tile.last)];
    State own[TILE / GROUP];
    UNROLLED (k, TILE / GROUP) /* past the tile's end, an element that it has read anyway */
        own[k] = state_of(&elements, min(tile.first + k * GROUP + item, max(tile.end, (index_t)1) - 1), column);
    UNROLLED (k, TILE / GROUP)
        states[k * GROUP + item] = own[k];
    SYNC();

    for (uint c = item; c < count / CHUNK; c += GROUP)
        chunks[c] = fold_range(identity(), states + c * CHUNK, 0, CHUNK);
    SYNC();

    while (segment <= tile.last) {
        const uint from = max(start, tile.first) - tile.first, to = segment < tile.last ? end - tile.first : count;
        hand_in(&results, &tile, segment, start, column, fold_span(states, chunks, from, to));
        segment += GROUP;
        start = offsets[min(segment, tile.last)], end = offsets[min(segment + 1, tile.last)];
    }
}
