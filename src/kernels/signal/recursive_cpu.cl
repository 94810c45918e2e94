/* Each item filters LANES tracks, one in each lane of its vectors. It gathers STEPS elements of every track into a
 * tile, filters the tile in place, and scatters it. Real elements move a pack at a time where they can: as they are if
 * the tracks lie side by side, and turned in squares if each track's elements do. */

typedef union {
    Sample all;
    Real parts[IN_COMPLEX + 1][LANES];
} Lanes;

INLINE void set_lane(Lanes *lanes, uint lane, In value)
{
    lanes->parts[0][lane] = REAL_PART(value);
#if IN_COMPLEX
    lanes->parts[1][lane] = value.y;
#endif
}

INLINE In get_lane(const Lanes *lanes, uint lane)
{
    return ELEMENT(lanes->parts[0][lane], lanes->parts[1][lane]);
}

/* Where a tile's elements are. The lanes beyond `live`, and those whose tracks have ended, are not moved. */
typedef struct {
    Track own[LANES];
    uint live, steps;
    index_t done, inner;
    bool lie_across, are_adjacent;
} Batch;

INLINE index_t place_of(const Batch *batch, uint lane, uint step)
{
    return batch->own[lane].first + (batch->done + step) * batch->inner;
}

INLINE bool is_running(const Batch *batch, uint lane)
{
    return lane < batch->live && batch->done < batch->own[lane].count;
}

/* Visits the tile from step `from` on, in the order that its elements have in memory. */
// clang-format off
#define FOR_CELLS(batch, from, move)                                                                \
    for (uint step = from; batch->lie_across && step < batch->steps; step++)                        \
        for (uint lane = 0; lane < batch->live; lane++)                                             \
            if (is_running(batch, lane))                                                            \
                move;                                                                               \
    for (uint lane = 0; !batch->lie_across && lane < batch->live; lane++)                           \
        for (uint step = from, end = is_running(batch, lane) ? batch->steps : 0; step < end; step++) \
            move
// clang-format on

#if !IN_COMPLEX
typedef Part __attribute__((aligned(sizeof(Real)), may_alias)) LoosePart;

OUTLINE void load_part(Part *to, const Source *source, index_t at)
{
    const Pack pack = load_pack(source, at);
    *to = *(const LoosePart *)pack.lane;
}
#endif

OUTLINE void gather(Lanes *restrict tile, const Source *source, const Batch *restrict batch)
{
    uint moved = 0;
#if !IN_COMPLEX
    for (; batch->are_adjacent && moved < batch->steps; moved++) {
        expect_pack(source, place_of(batch, 0, moved + STEPS));
        load_part(&tile[moved].all.re, source, place_of(batch, 0, moved));
    }
    for (; batch->inner == 1 && moved + LANES <= batch->steps; moved += LANES) {
        Part square[LANES] = {0};
        for (uint lane = 0; lane < batch->live; lane++) {
            expect_pack(source, place_of(batch, lane, moved + STEPS));
            if (is_running(batch, lane))
                load_part(&square[lane], source, place_of(batch, lane, moved));
        }
        TURN(Part, LANES, square)
        FOR_LANES (step)
            tile[moved + step].all.re = square[step];
    }
#endif
    FOR_CELLS(batch, moved, set_lane(&tile[step], lane, load(source, place_of(batch, lane, step))));
}

OUTLINE void scatter(global In *restrict out, const Lanes *restrict tile, const Batch *restrict batch)
{
    uint moved = 0;
#if !IN_COMPLEX
    for (; batch->are_adjacent && moved < batch->steps; moved++)
        *(global LoosePart *)(out + place_of(batch, 0, moved)) = tile[moved].all.re;
    for (; batch->inner == 1 && moved + LANES <= batch->steps; moved += LANES) {
        Part square[LANES];
        FOR_LANES (step)
            square[step] = tile[moved + step].all.re;
        TURN(Part, LANES, square)
        FOR_LANES (lane) {
            if (is_running(batch, lane))
                *(global LoosePart *)(out + place_of(batch, lane, moved)) = square[lane];
        }
    }
#endif
    FOR_CELLS(batch, moved, out[place_of(batch, lane, step)] = get_lane(&tile[step], lane));
}

OUTLINE void filter_tile(Lanes *restrict tile, uint steps, Lanes *restrict kept, global const In *restrict coefficients)
{
    Sample state[STATES];
    UNROLLED (k, STATES)
        state[k] = kept[k].all;
    for (uint step = 0; step < steps; step++)
        tile[step].all = advance(state, coefficients, tile[step].all);
    UNROLLED (k, STATES)
        kept[k].all = state[k];
}

BODY void run_lanes(TRACK_PARAMETERS, index_t first)
{
    const Source source = SOURCE;
    Batch batch;
    batch.live = min(tracks.count - first, (index_t)LANES);
    batch.inner = tracks.inner.value;
    batch.lie_across = tracks.lie_across;
    batch.are_adjacent = first % batch.inner + LANES <= batch.inner;
    Lanes state[STATES] = {0}, tile[STEPS] = {0};
    index_t shortest = tracks.span, longest = 0;
    for (uint lane = 0; lane < batch.live; lane++) {
        batch.own[lane] = track_numbered(tracks, first + lane, out != 0);
        shortest = min(shortest, batch.own[lane].count);
        longest = max(longest, batch.own[lane].count);
        for (uint k = 0; starts && k < STATES; k++)
            set_lane(&state[k], lane, starts[(first + lane) * STATES + k]);
    }

    for (batch.done = 0; batch.done < longest;) {
        /* Tracks have one of two lengths. A tile stops where the shorter ends, since its state is wanted there. */
        batch.steps = min((batch.done < shortest ? shortest : longest) - batch.done, (index_t)STEPS);
        gather(tile, &source, &batch);
        filter_tile(tile, batch.steps, state, coefficients);
        if (out)
            scatter(out, tile, &batch);
        batch.done += batch.steps;
        for (uint lane = 0; ends && lane < batch.live; lane++) {
            const Track *track = &batch.own[lane];
            for (uint k = 0; batch.done == track->count && track->keeps_end && k < STATES; k++)
                ends[track->end_at + k] = get_lane(&state[k], lane);
        }
    }
}

KERNEL run_tracks(TRACK_PARAMETERS)
{
    run_lanes(SOURCE_ARGUMENTS, coefficients, starts, ends, out, tracks, get_global_id(0) * LANES);
}
