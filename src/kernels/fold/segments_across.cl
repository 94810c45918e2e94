/* Segments of several columns, in either shape. An item takes `span` jobs, each of which is a pack of columns in one
 * tile. Neighbouring items have neighbouring packs, so together they read whole rows. If the columns do not make whole
 * packs, the last one overlaps the one before, and they store the same results.
 *
 *   ROW_PACK   the plain bits of a pack of the table, if those are aligned */

INLINE Pack pack_of(const Elements *from, index_t k, index_t column)
{
#if PICKS
    global const JOIN(IN, _stored) *row = from->table + (from->picks[k] * from->inner + column);
#ifdef ROW_PACK
    const union {
        ROW_PACK bits;
        JOIN(IN, _stored) lane[LANES];
    } fetched = {*(global const ROW_PACK *)row};
#define FETCHED(l) fetched.lane[l]
#else
#define FETCHED(l) row[l]
#endif
    const In weight = load(&from->source, k);
    Pack pack;
    FOR_LANES (l)
        pack.lane[l] = weighted(weight, FETCHED(l));
    return pack;
#else
    return load_pack(&from->source, k * from->inner + column);
#endif
}

KERNEL fold_segments(SOURCE_PARAMETERS, FOLDED_PARAMETERS, SEGMENT_PARAMETERS, Divisor packs, index_t count,
                     index_t span)
{
    const Elements elements = ELEMENTS;
    const Results results = RESULTS;
    const index_t first = get_global_id(0) * span;
    for (index_t job = first; job < min(first + span, count); job++) {
        index_t number = job;
        const index_t column = min(take_digit(&number, packs) * LANES, inner - LANES);
        const Tile tile = tile_at(tiles, number);
        index_t k = tile.first;
        for (index_t segment = tile.segment; segment <= tile.last; segment++) {
            const index_t start = offsets[segment], end = segment < tile.last ? offsets[segment + 1] : tile.end;
            State states[LANES];
            FOR_LANES (l)
                states[l] = identity();
#pragma unroll(IS_CPU ? 1 : 4)
            for (; k < end; k++) {
                const Pack pack = pack_of(&elements, k, column);
                FOR_LANES (l)
                    states[l] = combine(states[l], lift(pack.lane[l], k * inner + column + l));
            }
            if (segment < tile.last && start >= tile.first) {
                OutPack whole;
                FOR_LANES (l)
                    whole.lane[l] = finish(states[l], results.folded);
                store_pack(results.target, segment * inner + column, whole);
            } else {
                FOR_LANES (l)
                    hand_in(&results, &tile, segment, start, column + l, states[l]);
            }
        }
    }
}
