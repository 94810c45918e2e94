/* Reduces the middle axis of (outer, length, inner). An item walks down a strip of adjacent columns, keeping a total
 * for each in the cache. Where inner is small, `stack` successive positions count as one line of the
 * strip, so that its packs are full. If that makes too few items, the axis is cut into `parts`, and join_parts
 * folds their states.
 *
 *   STRIP    the most columns in a strip; at least LANES^2, so that a line can always be a whole pack
 *   LENGTH   builds reduce_tiny_rows, for rows of this length */

typedef struct {
    index_t outer, stack, strips, parts;
    index_t span;    /* positions in a part: a multiple of `stack` */
    index_t depth;   /* lines in a run */
    index_t spreads; /* whether those lie far apart, since a core reads several streams faster than one */
    index_t batch;   /* strips that one item takes */
} Split;

typedef struct {
    State total[LANES], error[LANES];
} Totals;

INLINE void fold_line(const Source *source, index_t i, Run *runs)
{
    const Pack pack = load_pack(source, i);
    FOR_LANES (l)
        runs[l] = run_add(runs[l], pack.lane[l], i + l);
}

/* Adds `count` lines of one pack to its totals. */
INLINE void fold_lines(const Source *source, index_t i, index_t step, int count, Totals *totals)
{
    Run runs[LANES];
    FOR_LANES (l)
        runs[l] = run_start();
    if (HAS_RUN) /* such a run treats its first element apart, and the loop is simpler without it */
        fold_line(source, i, runs);
#pragma unroll 1
    for (int k = HAS_RUN; k < count; k++)
        fold_line(source, i + k * step, runs);

    Totals next = *totals;
    FOR_LANES (l)
        accumulate(&next.total[l], &next.error[l], run_end(runs[l]));
    *totals = next;
}

KERNEL reduce(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Split split, global Stored *restrict out,
              global State *restrict states)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const index_t width = split.stack * inner, first = get_global_id(0) * split.batch;
    Totals totals[STRIP / LANES];

    for (index_t unit = first; unit < min(first + split.batch, split.outer * split.parts * split.strips); unit++) {
        const index_t left = unit % split.strips * STRIP, columns = min(width - left, (index_t)STRIP);
        const index_t slot = unit / split.strips, position = slot % split.parts * split.span;
        const index_t count = min(split.span, length - position), lines = count / split.stack;
        const index_t start = (slot / split.parts * length + position) * inner;
        const index_t packs = (columns + LANES - 1) / LANES;

        for (index_t p = 0; p < packs; p++)
            FOR_LANES (l)
                totals[p].total[l] = totals[p].error[l] = identity();

        /* A pack that would run past the line is moved back, and counts some columns that its neighbour has. */
        const index_t apart = split.spreads ? lines / split.depth : 0;
        for (index_t run = 0, line = 0; line < lines; run++, line += split.depth) {
            const index_t top = run < apart ? run : line, step = run < apart ? apart * width : width;
            for (index_t p = 0; p < packs; p++)
                fold_lines(&source, start + top * width + min(left + p * LANES, width - LANES), step,
                           min(lines - line, split.depth), &totals[p]);
        }

        for (index_t column = left; column < min(left + columns, inner); column++) {
            State total = identity();
            for (index_t c = column; c < width; c += inner) {
                const index_t p = (c - left) / LANES;
                total = combine(total, totals[p].total[c - min(left + p * LANES, width - LANES)]);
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
    }
}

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

/* Blocks too small for packs. Item k takes those from done + k * batch on. */
KERNEL reduce_short_rows(SOURCE_PARAMETERS, FOLDED_PARAMETERS, index_t done, index_t outer, index_t batch,
                         global Stored *restrict out)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const index_t first = done + get_global_id(0) * batch, end = min(first + batch, outer);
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
