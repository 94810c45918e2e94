/* Reduces the middle axis of (outer, length, inner). An item walks down a strip of adjacent columns, keeping a total
 * for each in the cache. Where inner is small, `stack` successive positions count as one line of the
 * strip, so that its packs are full. If that makes too few items, the axis is cut into `parts`, and join_parts
 * folds their states.
 *
 *   STRIP    the most columns in a strip; at least LANES^2, so that a line can always be a whole pack
 *   ORDERED_ROWS   the combiner does not commute, and inner is 1, so a strip is one column, which fold_in_order takes
 *
 * A program has only the kernels that are asked for, since a driver may compile each whether or not it is launched:
 *
 *   STRIPS, JOINS, SHORT_ROWS   build reduce, join_parts and reduce_short_rows
 *   LENGTH                      builds reduce_tiny_rows, for rows of this length */

/* A pack of states. The compiler makes vectors of a struct only from a loop, over an array for each field. */
#if defined(FIELDS) && !IN_COMPLEX
#define FIELD_LANES(T, name) T name[LANES];
#define GET_FIELD(T, name) pack->name[l],
#define SET_FIELD(T, name) pack->name[l] = state.name;
#define FOR_STATES EACH_LANE

typedef struct {
    FIELDS(FIELD_LANES)
} StatePack;

INLINE State state_at(const StatePack *pack, size_t l)
{
    return (State){FIELDS(GET_FIELD)};
}

INLINE void set_state(StatePack *pack, size_t l, State state)
{
    FIELDS(SET_FIELD)
}
#else
typedef struct {
    State lane[LANES];
} StatePack;

#define state_at(pack, l) (pack)->lane[l]
#define set_state(pack, l, state) ((pack)->lane[l] = (state))
#define FOR_STATES FOR_LANES
#endif

typedef struct {
    StatePack total, error;
} Totals;

INLINE void fold_line(const Source *source, index_t i, index_t ahead, StatePack *runs, bool first)
{
    expect_pack(source, i + ahead);
    const Pack pack = load_pack(source, i);
    FOR_STATES (l)
        set_state(runs, l, run_add(first ? run_start() : state_at(runs, l), pack.lane[l], i + l));
}

/* Adds `count` lines of one pack to its totals. */
INLINE void fold_lines(const Source *source, index_t i, index_t step, index_t ahead, int count, Totals *totals)
{
    StatePack runs;
    fold_line(source, i, ahead, &runs, true);
#pragma unroll 1
    for (int k = 1; k < count; k++)
        fold_line(source, i + k * step, ahead, &runs, false);

    Totals next = *totals;
    FOR_STATES (l) {
        State total = state_at(&next.total, l), error = state_at(&next.error, l);
        accumulate(&total, &error, run_end(state_at(&runs, l)));
        set_state(&next.total, l, total);
        set_state(&next.error, l, error);
    }
    *totals = next;
}

/* As a tree, since a chain of LANES steps would take longer than a short row does. */
INLINE State fold_lanes(const StatePack *pack)
{
    State states[LANES];
    FOR_LANES (l)
        states[l] = state_at(pack, l);
#pragma unroll
    for (uint apart = LANES / 2; apart > 0; apart /= 2)
        UNROLLED (l, apart)
            states[l] = combine(states[l], states[l + apart]);
    return states[0];
}

#if ORDERED_ROWS
/* Each pack is folded as a tree of neighbours, so that only its total waits for the packs before it. */
INLINE State fold_in_order(const Source *source, index_t i, index_t end)
{
    State total = identity();
    for (; i + LANES <= end; i += LANES) {
        expect_pack(source, i + PREFETCH_BYTES / 4);
        Pack pack = load_pack(source, i);
        UNROLLED (round, 4)
            UNROLLED (l, LANES / 2)
                if (l < LANES >> (round + 1))
                    pack.lane[l] = combine(pack.lane[2 * l], pack.lane[2 * l + 1]);
        total = combine(total, pack.lane[0]);
    }
    for (; i < end; i++)
        total = combine(total, load(source, i));
    return total;
}
#endif

#if STRIPS
BODY void fold_strips(SOURCE_PARAMETERS, FOLDED_PARAMETERS, StripSplit split, global Stored *restrict out,
                      global State *restrict states, index_t item)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const index_t width = split.stack * inner, first = item * split.batch;
    const index_t ahead = max(split.ahead, (index_t)(PREFETCH_BYTES / sizeof(In)));
    Totals totals[STRIP / LANES];

    for (index_t unit = first; unit < min(first + split.batch, split.outer * split.parts * split.strips); unit++) {
        const index_t left = unit % split.strips * STRIP, columns = min(width - left, (index_t)STRIP);
        const index_t slot = unit / split.strips, position = slot % split.parts * split.span;
        const index_t count = min(split.span, length - position), lines = count / split.stack;
        const index_t start = (slot / split.parts * length + position) * inner;
#if ORDERED_ROWS
        const State whole = fold_in_order(&source, start, start + count);
        if (split.parts == 1)
            out[slot] = encode(finish(whole, folded));
        else
            states[slot] = whole;
#else
        const index_t packs = (columns + LANES - 1) / LANES;

        for (index_t p = 0; p < packs; p++)
            FOR_LANES (l) {
                set_state(&totals[p].total, l, identity());
                set_state(&totals[p].error, l, identity());
            }

        /* A pack that would run past the line is moved back, and counts some columns that its neighbour has. */
        const index_t apart = split.spreads ? lines / split.depth : 0;
        for (index_t run = 0, line = 0; line < lines; run++, line += split.depth) {
            const index_t top = run < apart ? run : line, step = run < apart ? apart * width : width;
            for (index_t p = 0; p < packs; p++)
                fold_lines(&source, start + top * width + min(left + p * LANES, width - LANES), step, ahead,
                           min(lines - line, split.depth), &totals[p]);
        }

        for (index_t column = left; column < min(left + columns, inner); column++) {
            const bool is_row = inner == 1 && width == LANES;
            State total = is_row ? fold_lanes(&totals[0].total) : identity();
            for (index_t c = column; c < width && !is_row; c += inner) {
                const index_t p = (c - left) / LANES;
                total = combine(total, state_at(&totals[p].total, c - min(left + p * LANES, width - LANES)));
            }
            Run rest = run_start();
            for (index_t i = start + lines * width + column; i < start + count * inner; i += inner)
                rest = run_add(rest, load(&source, i), i);
            total = combine(total, run_end(rest));

            if (split.parts == 1)
                out[slot * inner + column] = encode(finish(total, folded));
            else
                states[slot * inner + column] = total;
        }
#endif
    }
}

KERNEL reduce(SOURCE_PARAMETERS, FOLDED_PARAMETERS, StripSplit split, global Stored *restrict out,
              global State *restrict states)
{
    fold_strips(SOURCE_ARGUMENTS, FOLDED_ARGUMENTS, split, out, states, get_global_id(0));
}
#endif

#if JOINS
/* Item k makes outputs from k * batch on. */
KERNEL join_parts(FOLDED_PARAMETERS, index_t outputs, index_t batch, global Stored *restrict out,
                  global const State *restrict states, index_t parts)
{
    const Folded folded = FOLDED;
    const index_t first = get_global_id(0) * batch;
    for (index_t at = first; at < min(first + batch, outputs); at++) {
        State total = identity(), error = identity();
        for (index_t part = 0; part < parts; part++)
            accumulate(&total, &error, states[(at / inner * parts + part) * inner + at % inner]);
        out[at] = encode(finish(total, folded));
    }
}
#endif

#if SHORT_ROWS
/* Blocks too small for packs. Item k takes those from done + k * batch on. */
BODY void fold_short_rows(SOURCE_PARAMETERS, FOLDED_PARAMETERS, index_t done, index_t outer, index_t batch,
                          global Stored *restrict out, index_t item)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const index_t first = done + item * batch, end = min(first + batch, outer);
    for (index_t column = 0; column < inner; column++) {
        for (index_t row = first; row < end; row += 4) {
            index_t starts[4]; /* four rows at once hide the wait for each sum */
            Run runs[4];
            UNROLLED (r, 4) {
                starts[r] = min(row + r, end - 1) * length * inner + column;
                runs[r] = run_start();
            }
#pragma unroll 1
            for (index_t k = 0; k < length * inner; k += inner)
                UNROLLED (r, 4)
                    runs[r] = run_add(runs[r], load(&source, starts[r] + k), starts[r] + k);
            UNROLLED (r, 4) {
                const State total = run_end(runs[r]);
                out[min(row + r, end - 1) * inner + column] = encode(finish(total, folded));
            }
        }
    }
}

KERNEL reduce_short_rows(SOURCE_PARAMETERS, FOLDED_PARAMETERS, index_t done, index_t outer, index_t batch,
                         global Stored *restrict out)
{
    fold_short_rows(SOURCE_ARGUMENTS, FOLDED_ARGUMENTS, done, outer, batch, out, get_global_id(0));
}
#endif

#ifdef LENGTH
/* Many rows of LENGTH elements, such as pixels. `outer` and `batch` are multiples of LANES. */
KERNEL reduce_tiny_rows(SOURCE_PARAMETERS, FOLDED_PARAMETERS, index_t outer, index_t batch, global Stored *restrict out)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const index_t first = get_global_id(0) * batch;
    for (index_t row = first; row < min(first + batch, outer); row += LANES) {
        In values[LENGTH * LANES];
        UNROLLED (k, LENGTH)
            *(Pack *)&values[k * LANES] = load_pack(&source, row * LENGTH + k * LANES);
#pragma clang loop unroll(disable) vectorize_width(LANES)
        for (size_t l = 0; l < LANES; l++) {
            Run run = run_start();
            UNROLLED (k, LENGTH)
                run = run_add(run, values[l * LENGTH + k], (row + l) * LENGTH + k);
            const State total = run_end(run);
            out[row + l] = encode(finish(total, folded));
        }
    }
}
#endif
