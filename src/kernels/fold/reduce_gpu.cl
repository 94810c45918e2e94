/* Reduces the middle axis of (outer, length, inner). A team (teams.cl) shares each output, or each pack of adjacent
 * outputs. If that leaves the device idle, the axis is dealt out to several parts, a pack at a time, and
 * join_parts folds their states. For an ORDERED combiner, nothing is dealt: each member takes one stretch.
 *
 *   IN_FLIGHT   packs that an item loads before it needs any
 *   ALONG       inner is 1, so packs lie along the reduced axis; otherwise they lie across it
 *   SHORT_LINES builds reduce_short_lines in place of the other two */

#define OUTPUTS (ALONG ? 1 : LANES)

DEFINE_COLLECTIVES(state, State, identity, combine)

#if !SHORT_LINES
INLINE State fold_elements(const Source *source, State total, index_t start, index_t end)
{
#pragma unroll 1
    for (index_t i = start; i < end; i++) {
        const In x = load(source, i);
        total = combine(total, lift(x, i));
    }
    return total;
}

/* Folds `count` packs, `step` elements apart, as one run for each output. */
INLINE void fold_packs(const Source *source, index_t i, index_t step, const uint count, State *total, State *error)
{
    Pack packs[IN_FLIGHT];
    Run runs[OUTPUTS];
    UNROLLED (k, count)
        packs[k] = load_pack(source, i + k * step);
    UNROLLED (o, OUTPUTS)
        runs[o] = run_start();
    UNROLLED (k, count)
        FOR_LANES (l)
            runs[l % OUTPUTS] = run_add(runs[l % OUTPUTS], packs[k].lane[l], i + k * step + l);
    UNROLLED (o, OUTPUTS)
        accumulate(&total[o], &error[o], run_end(runs[o]));
}

KERNEL reduce(SOURCE_PARAMETERS, FOLDED_PARAMETERS, TeamSplit split, global Stored *restrict out,
              global State *restrict states)
{
    local State scratch[GROUP];
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const Share share = share_of(split, inner, OUTPUTS);
    const index_t turn = share.part * split.down + share.team.rank, turns = split.parts.value * split.down;

    State total[OUTPUTS], error[OUTPUTS];
    UNROLLED (o, OUTPUTS)
        total[o] = error[o] = identity();

    if (share.busy) {
        index_t start = share.row * length * inner + share.column, packs = length, pitch = inner;
#if ALONG
        /* The elements before the row's first aligned pack and after its last go one at a time. */
        const index_t head = min(-start % LANES, length), loose = head + (length - head) % LANES;
#if ORDERED
        total[0] = fold_elements(&source, total[0], start, start + (turn == 0 ? head : 0));
#else
#pragma unroll 1
        for (index_t k = turn; k < loose; k += turns) {
            const index_t i = start + (k < head ? k : length - loose + k);
            total[0] = fold_elements(&source, total[0], i, i + 1);
        }
#endif
        start += head, packs = (length - head) / LANES, pitch = LANES;
#endif
        const Portion own = portion_of(packs, turn, turns, IN_FLIGHT);
        index_t k = own.first;
        for (; k + (IN_FLIGHT - 1) * own.step < own.end; k += IN_FLIGHT * own.step)
            fold_packs(&source, start + k * pitch, own.step * pitch, IN_FLIGHT, total, error);
#pragma unroll 1
        for (; k < own.end; k += own.step)
            fold_packs(&source, start + k * pitch, 0, 1, total, error);
#if ALONG && ORDERED
        if (turn == turns - 1)
            total[0] = fold_elements(&source, total[0], start + packs * LANES, start + length - head);
#endif
    }

    UNROLLED (o, OUTPUTS)
        total[o] = state_team_reduce(total[o], share.team, scratch);

    if (share.busy && share.team.rank == 0) {
        const index_t at = (share.row * split.parts.value + share.part) * inner + share.column;
        UNROLLED (o, OUTPUTS) {
            if (split.parts.value == 1)
                out[at + o] = encode(finish(total[o], folded));
            else
                states[at + o] = total[o];
        }
    }
}

KERNEL join_parts(FOLDED_PARAMETERS, TeamSplit split, global Stored *restrict out, global const State *restrict states,
                  index_t parts)
{
    local State scratch[GROUP];
    const Folded folded = FOLDED;
    const Share share = share_of(split, inner, 1);

    State total = identity(), error = identity();
    const Portion own = portion_of(parts, share.team.rank, split.down, 1);
    for (index_t part = own.first; share.busy && part < own.end; part += own.step)
        accumulate(&total, &error, states[(share.row * parts + part) * inner + share.column]);
    total = state_team_reduce(total, share.team, scratch);
    if (share.busy && share.team.rank == 0)
        out[share.row * inner + share.column] = encode(finish(total, folded));
}
#else
/* Lines too short to share. `tile` adjacent items take IN_FLIGHT times as many adjacent outputs. */
KERNEL reduce_short_lines(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Divisor columns, index_t outputs, index_t tile,
                          global Stored *restrict out)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const index_t item = get_global_id(0), first = (item & -tile) * IN_FLIGHT + (item & (tile - 1));
    const index_t step = ALONG ? 1 : inner;

    index_t starts[IN_FLIGHT];
    Run runs[IN_FLIGHT];
    UNROLLED (r, IN_FLIGHT) {
        index_t row = min(first + r * tile, outputs - 1);
        const index_t column = ALONG ? 0 : take_digit(&row, columns);
        starts[r] = row * length * step + column;
        runs[r] = run_start();
    }
    if (ALONG && length % LANES == 0) {
        for (index_t k = 0; k < length; k += LANES)
            UNROLLED (r, IN_FLIGHT) {
                const Pack pack = load_pack(&source, starts[r] + k);
                FOR_LANES (l)
                    runs[r] = run_add(runs[r], pack.lane[l], starts[r] + k + l);
            }
    } else {
        for (index_t k = 0; k < length * step; k += step)
            UNROLLED (r, IN_FLIGHT)
                runs[r] = run_add(runs[r], load(&source, starts[r] + k), starts[r] + k);
    }
    UNROLLED (r, IN_FLIGHT) {
        const State total = run_end(runs[r]);
        if (first + r * tile < outputs)
            out[first + r * tile] = encode(finish(total, folded));
    }
}
#endif
