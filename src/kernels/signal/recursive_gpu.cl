/* Each item filters one track, with the state in its registers. The group moves STEPS elements of all its tracks at
 * once, through a tile in local memory, so that neighbouring items read and write neighbouring addresses.
 *
 *              step ->
 *     item 0   . . . . . . . .     Items move the tile row by row, or column by column if the tracks lie across,
 *     item 1   . . . . . . . .     and then each one filters its own row. */

typedef struct {
    uint row, step;
} Cell;

/* The k-th cell that this item moves. */
INLINE Cell cell_moved(Tracks tracks, uint k)
{
    const uint me = get_local_id(0);
    Cell cell;
    cell.row = tracks.lie_across ? me : k * (GROUP / STEPS) + me / STEPS;
    cell.step = tracks.lie_across ? k : me % STEPS;
    return cell;
}

KERNEL run_tracks(TRACK_PARAMETERS)
{
    local In tile[GROUP][STEPS + 1]; /* the spare column spreads the rows over the banks */
    local index_t firsts[GROUP], counts[GROUP];
    const Source source = SOURCE;
    const uint me = get_local_id(0);
    const index_t number = get_global_id(0), live_rows = tracks.count - (number - me);
    const Track own = track_numbered(tracks, number, out != 0);
    firsts[me] = own.first;
    counts[me] = own.count;

    Sample state[STATES];
    UNROLLED (k, STATES)
        state[k] = sample_of(starts ? starts[min(number, tracks.count - 1) * STATES + k] : (In)0);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (index_t done = 0; done < tracks.span; done += STEPS) {
        In fetched[STEPS]; /* all the reads are under way before the first is needed */
        UNROLLED (k, STEPS) {
            const Cell cell = cell_moved(tracks, k);
            const index_t along = min(done + cell.step, counts[cell.row] - 1);
            fetched[k] = load(&source, firsts[cell.row] + along * tracks.inner.value);
        }
        UNROLLED (k, STEPS) {
            const Cell cell = cell_moved(tracks, k);
            tile[cell.row][cell.step] = fetched[k];
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        const uint steps = min(own.count - min(done, own.count), (index_t)STEPS);
#pragma unroll(IS_CPU || STATES > 16 ? 1 : 4)
        for (uint step = 0; step < steps; step++)
            tile[me][step] = element_of(advance(state, coefficients, sample_of(tile[me][step])));
        barrier(CLK_LOCAL_MEM_FENCE);

        /* An item stores the cells that it will fill next, so no barrier need follow. */
        UNROLLED (k, STEPS) {
            const Cell cell = cell_moved(tracks, k);
            if (out && cell.row < live_rows && done + cell.step < counts[cell.row])
                out[firsts[cell.row] + (done + cell.step) * tracks.inner.value] = tile[cell.row][cell.step];
        }
    }

    if (ends && own.keeps_end) {
        UNROLLED (k, STATES)
            ends[own.end_at + k] = element_of(state[k]);
    }
}
