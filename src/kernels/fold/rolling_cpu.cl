/* An item walks along several lines at once, one in each lane of its packs. It keeps a block of each in the cache: as
 * values while it is the right block, and then, turned into suffixes, as the left block of the next.
 *
 *   ALONG    inner is 1. The lanes then take LANES tiles, whose packs are turned in registers on the way in and out
 *   BLOCK    the longest block
 *   PACKS    otherwise the lanes take adjacent columns: so many packs of them
 *   IN_BITS, OUT_BITS   integers as wide as In and Out, if there are any */

/* Long sums are added up in runs, so that their error is about that of a tree. */
#define RUN 32
#ifndef COMBINE_SUM
#define COMBINE_SUM 0
#endif

typedef struct {
    Tallies total, run;
} Running;

INLINE Running running_from(Tallies seed)
{
    return COMBINE_SUM ? (Running){seed, repeated(no_tally())} : (Running){seed, seed};
}

/* Adds the values at step `k` of a walk, and returns the fold so far. */
INLINE Tallies extend(Running *running, Tallies values, uint k)
{
    running->run = merge_lanes(running->run, values);
    if (!COMBINE_SUM)
        return running->run;
    const Tallies so_far = merge_lanes(running->total, running->run);
    if (k % RUN == RUN - 1)
        *running = running_from(so_far);
    return so_far;
}

/* Replaces each of a block's values by the fold of those after it. */
INLINE void make_suffixes(Tallies *block, uint length)
{
    Tallies suffix = repeated(no_tally());
    Running running = running_from(suffix);
    for (size_t k = length; k-- > 0;) {
        const Tallies values = block[k];
        block[k] = suffix;
        suffix = extend(&running, values, ~k);
    }
}

/* Finishes the windows that end with `values`, which take the place of their suffix. */
INLINE OutPack advance(Tallies *block, uint k, Running *prefix, Pack values, Folded folded, Window window)
{
    const Tallies suffix = block[k], newest = tallies_of(values);
    block[k] = newest;
    return results_of(merge_lanes(suffix, extend(prefix, newest, k)), folded, window);
}

/* The pack at `position` of a line of adjacent elements. */
INLINE void fetch(Pack *pack, const Source *source, Line line, index_t position)
{
    if (position < line.length && position + LANES <= line.length) {
        *pack = load_pack(source, line.start + position);
        return;
    }
    FOR_LANES (l)
        pack->lane[l] = EMPTY;
    const uint first = position < line.length ? 0 : min(-position, (index_t)LANES);
#pragma unroll 1
    for (uint l = first; l < LANES && position + l < line.length; l++)
        pack->lane[l] = load(source, line.start + position + l);
}

INLINE void store_some(Target target, index_t i, const OutPack *results, index_t count)
{
    if (count >= LANES) {
        store_pack(target, i, *results);
        return;
    }
#pragma unroll 1
    for (uint l = 0; l < count; l++)
        store(target, i + l, results->lane[l]);
}

#if ALONG
/* Both transpose LANES packs. */
#define DEFINE_TURN(name, P, Bits)                         \
    INLINE void name(P *packs)                             \
    {                                                      \
        typedef JOIN(Bits, LANES) Vector;                  \
        typedef Vector __attribute__((may_alias)) Aliased; \
        Vector lines[LANES];                               \
        FOR_LANES (r)                                      \
            lines[r] = ((Aliased *)packs)[r];              \
        TURN(Vector, LANES, lines)                         \
        FOR_LANES (r)                                      \
            ((Aliased *)packs)[r] = lines[r];              \
    }
#define DEFINE_PLAIN_TURN(name, P)                    \
    INLINE void name(P *packs)                        \
    {                                                 \
        P before[LANES];                              \
        FOR_LANES (r)                                 \
            before[r] = packs[r];                     \
        FOR_LANES (r)                                 \
            FOR_LANES (l)                             \
                packs[r].lane[l] = before[l].lane[r]; \
    }
#ifdef IN_BITS
DEFINE_TURN(turn_in, Pack, IN_BITS)
DEFINE_TURN(turn_out, OutPack, OUT_BITS)
#else
DEFINE_PLAIN_TURN(turn_in, Pack)
DEFINE_PLAIN_TURN(turn_out, OutPack)
#endif

/* The tile that each lane takes. */
typedef struct {
    index_t row_start[LANES], first[LANES];
    index_t length;
} LaneTiles;

/* packs[k] gets, for each lane, its element k + `offset`. */
INLINE void fetch_turned(Pack *packs, const Source *source, const LaneTiles *tiles, index_t offset)
{
#pragma unroll 1
    for (uint l = 0; l < LANES; l++) {
        const index_t position = tiles->first[l] + offset;
        expect_pack(source, tiles->row_start[l] + position + 8 * LANES);
        fetch(&packs[l], source, (Line){tiles->row_start[l], tiles->length, 1}, position);
    }
    turn_in(packs);
}

/* A unit is LANES tiles. Lanes past the last tile repeat it. */
INLINE void roll_unit(const Source *source, Target target, Folded folded, Window window, RollingSplit split,
                      index_t unit, global const Tally *middles)
{
    Tallies block[BLOCK + LANES], middle = repeated(no_tally());
    LaneTiles tiles = {.length = folded.length};
    for (uint l = 0; l < LANES; l++) {
        index_t row = min(unit * LANES + l, (target.last / folded.length + 1) * split.tiles.value - 1);
        if (LONG)
            set_lane(&middle, l, middles[row]);
        tiles.first[l] = take_digit(&row, split.tiles) * window.step;
        tiles.row_start[l] = row * folded.length;
    }

    Pack packs[LANES] __attribute__((aligned(64)));
    const uint length = window.block.value;
    for (uint done = 0; done < length; done += LANES) {
        fetch_turned(packs, source, &tiles, done - window.before - 1);
        for (uint k = 0; k < LANES; k++)
            block[done + k] = tallies_of(packs[k]);
    }

    Running prefix;
    uint place = length;
    for (index_t done = 0; done < min(window.step, folded.length); done += LANES) {
        OutPack results[LANES] __attribute__((aligned(64)));
        fetch_turned(packs, source, &tiles, done + window.after);
#pragma unroll 1
        for (size_t k = 0; k < LANES; k++) {
            if (place == length) {
                make_suffixes(block, length);
                prefix = running_from(middle);
                place = 0;
            }
            results[k] = advance(block, place++, &prefix, packs[k], folded, window);
        }
        turn_out(results);
#pragma unroll 1
        for (uint l = 0; l < LANES; l++) {
            const index_t position = tiles.first[l] + done;
            store_some(target, tiles.row_start[l] + position, &results[l],
                       folded.length - min(position, folded.length));
        }
    }
}

/* Here a unit is one chunk, and packs lie along it. */
INLINE void fold_piece(const Source *source, Line line, index_t columns, index_t first, index_t count,
                       global Tally *piece)
{
    const Tallies none = repeated(no_tally());
    Tallies total = none;
    for (index_t k = 0; k < count; k += LANES) {
        Pack pack;
        expect_pack(source, line.start + first + k + PREFETCH_BYTES / sizeof(In));
        fetch(&pack, source, line, first + k);
        total = merge_lanes(total, where_at_least(lane_numbers(), count - k, none, tallies_of(pack)));
    }
    UNROLLED (round, LANES == 16 ? 4 : LANES == 8 ? 3 : 2)
        total = merge_lanes(total, moved(total, lane_numbers() ^ (Words)(1 << round)));
    *piece = lane_of(&total, 0);
}
#else
/* Pack p of the strip whose first column is `line`, at one position along it. It may run on past the strip. */
INLINE Pack fetch_across(const Source *source, Line line, index_t columns, index_t position, uint p)
{
    Pack pack;
    expect_pack(source, line.start + (position + 2) * line.stride + p * LANES);
    const index_t readable = position < line.length ? (line.length - 1 - position) * line.stride + columns : 0;
    fetch(&pack, source, (Line){line.start + position * line.stride, readable, 1}, p * LANES);
    return pack;
}

/* A unit is one tile of a strip of columns. */
INLINE void roll_unit(const Source *source, Target target, Folded folded, Window window, RollingSplit split,
                      index_t unit, global const Tally *middles)
{
    const index_t column = take_digit(&unit, split.strips) * (PACKS * LANES);
    middles += unit * folded.inner + column;
    const index_t first = take_digit(&unit, split.tiles) * window.step, end = min(first + window.step, folded.length);
    const Line line = {unit * folded.length * folded.inner + column, folded.length, folded.inner};
    const uint columns = min(folded.inner - column, (index_t)(PACKS * LANES)), packs = (columns + LANES - 1) / LANES;
    const uint length = window.block.value;

    Tallies blocks[PACKS][BLOCK + 1]; /* the odd one keeps the blocks in different sets of the cache */
    for (uint k = 0; k < length; k++)
        for (uint p = 0; p < packs; p++)
            blocks[p][k] = tallies_of(fetch_across(source, line, columns, first + k - window.before - 1, p));

    for (index_t start = first; start < end; start += length) {
        Running prefixes[PACKS];
        for (uint p = 0; p < packs; p++) {
            Tallies middle = repeated(no_tally());
            for (uint l = 0; LONG && l < min(columns - p * LANES, (uint)LANES); l++)
                set_lane(&middle, l, middles[p * LANES + l]);
            prefixes[p] = running_from(middle);
            make_suffixes(blocks[p], length);
        }
        for (uint k = 0; k < min((index_t)length, end - start); k++) {
            for (uint p = 0; p < packs; p++) {
                const Pack values = fetch_across(source, line, columns, start + k + window.after, p);
                const OutPack results = advance(blocks[p], k, &prefixes[p], values, folded, window);
                store_some(target, line.start + (start + k) * line.stride + p * LANES, &results, columns - p * LANES);
            }
        }
    }
}

INLINE void fold_piece(const Source *source, Line line, index_t columns, index_t first, index_t count,
                       global Tally *piece)
{
    Running runs[PACKS];
    Tallies totals[PACKS];
    const uint packs = (columns + LANES - 1) / LANES;
    for (uint p = 0; p < packs; p++)
        runs[p] = running_from(totals[p] = repeated(no_tally()));
    for (uint k = 0; k < count; k++)
        for (uint p = 0; p < packs; p++)
            totals[p] = extend(&runs[p], tallies_of(fetch_across(source, line, columns, first + k, p)), k);
    for (uint c = 0; c < columns; c++)
        piece[c] = lane_of(&totals[c / LANES], c % LANES);
}
#endif

BODY void roll_units(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Window window, global const Tally *restrict middles,
                     global Stored *restrict out, index_t outer, RollingSplit split, index_t count, index_t span,
                     index_t item)
{
    const Source source = SOURCE;
    const index_t first = item * span;
    for (index_t unit = first; unit < min(first + span, count); unit++)
        roll_unit(&source, (Target){out, outer * length * inner - 1}, FOLDED, window, split, unit, middles);
}

KERNEL roll(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Window window, global const Tally *restrict middles,
            global Stored *restrict out, index_t outer, RollingSplit split, index_t count, index_t span)
{
    roll_units(SOURCE_ARGUMENTS, FOLDED_ARGUMENTS, window, middles, out, outer, split, count, span, get_global_id(0));
}

#if LONG
KERNEL fold_chunks(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Window window, Chunks chunks, global Tally *restrict pieces,
                   index_t outer, RollingSplit split, index_t count, index_t span)
{
    const Source source = SOURCE;
    const index_t first = get_global_id(0) * span;
    for (index_t unit = first; unit < min(first + span, count); unit++) {
        index_t row = unit;
        const index_t column = take_digit(&row, split.strips) * (PACKS * LANES), chunk = take_digit(&row, split.tiles);
        const Line line = {row * length * inner + column, length, inner};
#pragma unroll 1
        for (uint is_tail = 0; is_tail < 2; is_tail++)
            fold_piece(&source, line, min(inner - column, (index_t)(PACKS * LANES)),
                       chunk * window.step - chunks.shift + is_tail * chunks.head,
                       is_tail ? window.step - chunks.head : chunks.head,
                       pieces + (row * chunks.pieces + 2 * chunk + is_tail) * inner + column);
    }
}
#endif
