/* Scans the middle axis of (outer, length, inner). An item takes one part of that axis, for a strip of adjacent
 * columns. If there are several parts, each starts from the totals that reduce has left of those before it.
 *
 *   ALONG       inner is 1, so packs lie along the scanned axis; otherwise they lie across it
 *   SHORT_ROWS  ... and rows are so short that a pack had better take several
 *   STRIP       the most columns in a strip
 *   PIECES      totals for each part
 *   EXCLUSIVE   a result leaves its own element out */

/* `totals` points at this column's in the first part. */
INLINE State carry_into(index_t part, global const State *totals, index_t inner)
{
    State carry = identity(), error = identity();
    for (index_t earlier = 0; earlier < part * PIECES; earlier++)
        accumulate(&carry, &error, totals[earlier * inner]);
    return carry;
}

#if ALONG
#define BLOCK (8 * LANES) /* elements between compensated additions, which are too slow for every pack */

#if defined(COMBINE_VECTORS) && defined(__clang__)
typedef State Vector __attribute__((ext_vector_type(LANES)));

INLINE Vector shifted(Vector states, const uint lanes, State filler)
{
    Vector moved;
    FOR_LANES (l)
        moved[l] = l >= lanes ? states[l - lanes] : filler;
    return moved;
}

/* Replaces each state by `prefix` and the states up to it, and returns the fold of them all. */
INLINE State scan_lanes(State *states, State prefix)
{
    /* Knowing it for zero, LLVM would shift with vexpand, which on Zen 4 waits for its old destination. */
    const volatile State hidden = identity();
    const State filler = hidden;
    Vector own;
    FOR_LANES (l)
        own[l] = states[l];
    UNROLLED (round, 4) {
        const Vector earlier = shifted(own, 1 << round, filler);
        if (1 << round < LANES)
            own = COMBINE_VECTORS(earlier, own);
    }
    const Vector before = prefix, within = EXCLUSIVE ? shifted(own, 1, filler) : own;
    const Vector results = COMBINE_VECTORS(before, within);
    FOR_LANES (l)
        states[l] = results[l];
    return own[LANES - 1];
}

/* Scans whole packs from `i`, where a row starts, and returns the start of the first row that is left unfinished. A
 * lane takes from an earlier one only if its `place` in its row is at least that far along. */
#define SCANS_PACKED_ROWS SHORT_ROWS
INLINE index_t scan_packed_rows(const Source *source, Target target, Folded folded, index_t i, index_t end)
{
    const volatile State hidden = identity();
    const Vector none = hidden, length = (State)folded.length, advance = (State)(LANES % folded.length);
    Vector lanes, place, carry = none;
    FOR_LANES (l) {
        lanes[l] = l;
        place[l] = l % folded.length;
    }
    for (; i + LANES <= end; i += LANES) {
        expect_pack(source, i + PREFETCH_BYTES / sizeof(In));
        const Pack pack = load_pack(source, i);
        Vector own;
        FOR_LANES (l)
            own[l] = lift(pack.lane[l], i + l);
        UNROLLED (round, 4) {
            const Vector earlier = shifted(own, 1 << round, none[0]);
            if (1 << round < LANES)
                own = place >= (State)(1 << round) ? COMBINE_VECTORS(earlier, own) : own;
        }
        own = place > lanes ? COMBINE_VECTORS(carry, own) : own;
        const Vector states = !EXCLUSIVE ? own : place > (State)0 ? shifted(own, 1, carry[0]) : none;
        OutPack results;
        FOR_LANES (l)
            results.lane[l] = finish(states[l], folded);
        store_pack(target, i, results);
        carry = own[LANES - 1];
        place += advance;
        place = place >= length ? place - length : place;
    }
    return i - i % folded.length;
}
#else
INLINE State scan_lanes(State *states, State prefix)
{
    State own = identity();
    FOR_LANES (l) {
        const State before = own;
        own = combine(own, states[l]);
        states[l] = combine(prefix, EXCLUSIVE ? before : own);
    }
    return own;
}
#endif

/* Stores the scan of one pack, carried on from `prefix`, and returns the pack's fold. */
INLINE State scan_pack(const Source *source, Target target, Folded folded, index_t i, State prefix)
{
    expect_pack(source, i + PREFETCH_BYTES / sizeof(In));
    const Pack pack = load_pack(source, i);
    State states[LANES];
    FOR_LANES (l)
        states[l] = lift(pack.lane[l], i + l);
    const State own = scan_lanes(states, prefix);
    OutPack results;
    FOR_LANES (l)
        results.lane[l] = finish(states[l], folded);
    store_pack(target, i, results);
    return own;
}

INLINE void scan_strip(const Source *source, Target target, Folded folded, index_t i, index_t count, index_t columns,
                       index_t part, global const State *totals)
{
    State carry = carry_into(part, totals, 1), error = identity();
    for (const index_t end = i + count; i < end;) {
        const index_t stop = min(end, i - i % BLOCK + BLOCK);
        State within = identity();
        while (i < stop) {
            if (i % LANES == 0 && i + LANES <= stop) {
                const State own = scan_pack(source, target, folded, i, combine(carry, within));
                within = combine(within, own);
                i += LANES;
            } else {
                const In x = load(source, i);
                const State next = combine(within, lift(x, i)), result = combine(carry, EXCLUSIVE ? within : next);
                store(target, i++, finish(result, folded));
                within = next;
            }
        }
        accumulate(&carry, &error, within);
    }
}
#else
INLINE Out advance(State *carry, State *error, In x, index_t i, Folded folded)
{
    const State before = *carry;
    accumulate(carry, error, lift(x, i));
    return finish(EXCLUSIVE ? before : *carry, folded);
}

INLINE void scan_strip(const Source *source, Target target, Folded folded, index_t i, index_t count, index_t columns,
                       index_t part, global const State *totals)
{
    State carry[STRIP], error[STRIP];
    for (index_t c = 0; c < columns; c++) {
        carry[c] = carry_into(part, totals + c, folded.inner);
        error[c] = identity();
    }
    for (index_t position = 0; position < count; position++, i += folded.inner) {
        size_t c = 0;
        for (; c + LANES <= columns; c += LANES) {
            expect_pack(source, i + c + max(folded.inner, (index_t)(PREFETCH_BYTES / sizeof(In))));
            const Pack pack = load_pack(source, i + c);
            State carries[LANES], errors[LANES];
            OutPack results;
            FOR_LANES (l) {
                carries[l] = carry[c + l], errors[l] = error[c + l];
                results.lane[l] = advance(&carries[l], &errors[l], pack.lane[l], i + c + l, folded);
            }
            FOR_LANES (l)
                carry[c + l] = carries[l];
            FOR_LANES (l)
                error[c + l] = errors[l];
            store_pack(target, i + c, results);
        }
#pragma unroll 1
        for (; c < columns; c++)
            store(target, i + c, advance(&carry[c], &error[c], load(source, i + c), i + c, folded));
    }
}
#endif

BODY void scan_strips(SOURCE_PARAMETERS, FOLDED_PARAMETERS, ScanSplit split, global const State *restrict totals,
                      global Stored *restrict out, index_t item)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const Target target = {out, split.outer * length * inner - 1};
    index_t first = item * split.batch;
    const index_t end = min(first + split.batch, split.outer * split.parts.value * split.strips.value);
#if SCANS_PACKED_ROWS
    first = scan_packed_rows(&source, target, folded, first * length, end * length) / length;
#endif

    for (index_t unit = first; unit < end; unit++) {
        index_t row = unit;
        const index_t left = take_digit(&row, split.strips) * STRIP, part = take_digit(&row, split.parts);
        const index_t position = part * split.span;
        scan_strip(&source, target, folded, (row * length + position) * inner + left,
                   min(split.span, length - position), min(inner - left, (index_t)STRIP), part,
                   totals + row * (split.parts.value - 1) * PIECES * inner + left);
    }
}

KERNEL scan(SOURCE_PARAMETERS, FOLDED_PARAMETERS, ScanSplit split, global const State *restrict totals,
            global Stored *restrict out)
{
    scan_strips(SOURCE_ARGUMENTS, FOLDED_ARGUMENTS, split, totals, out, get_global_id(0));
}
