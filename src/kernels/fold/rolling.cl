/* Rolling windows along the middle axis of (outer, length, inner), after van Herk, and Gil and Werman.
 *
 * The outputs of a tile are cut into blocks. Beside each lies a block of the input where their windows start (left),
 * and one where they end (right). A window is a suffix of the left block, a middle, and a prefix of the right block:
 *
 *       left      middle      right
 *     [ . . x x ] x x x x x [ x x x . ]
 *
 * A block is as long as the window, and then there is no middle. Where that would not fit a tile, a block is the tile,
 * and its middle is put together from aggregates. Nothing is ever subtracted, so a result knows only its own values.
 *
 *   COUNTED       NaN is skipped, and the rest are counted. Otherwise a window must be whole: NaN spreads by itself
 *   LONG          the window is longer than a tile
 *   RADIX         of the tree of aggregates for such a window
 *   AVERAGES      the result is divided by the count
 *   TALLY_BYTES   the room that the host allows for a Tally */

#if IN_INEXACT
#define EMPTY ((In)NAN) /* what lies past the ends */
#else
#define EMPTY ((In)identity())
#endif

typedef struct {
    State state;
#if COUNTED
    index_t count;
#endif
} Tally;
ASSERT_FITS(Tally, TALLY_BYTES);

#if COUNTED
#define TALLY(state, count) ((Tally){state, count})
#else
#define TALLY(state, count) ((Tally){state})
#endif
#define no_tally() TALLY(identity(), 0)

INLINE Tally tally_of(In x)
{
    const bool counts = !(COUNTED && IS_NAN(x));
    const State lifted = lift(x, 0), none = identity();
    return TALLY(counts ? lifted : none, counts);
}

INLINE Tally merge(Tally a, Tally b)
{
    return TALLY(combine(a.state, b.state), a.count + b.count);
}

INLINE Out result_of(Tally tally, Folded folded, Window window)
{
#if COUNTED
    const index_t count = tally.count;
#else
    const index_t count = window.before + window.after + 1;
#endif
    Out result = finish(tally.state, folded);
#if AVERAGES
    result /= (Real)count;
#endif
#if COUNTED
    result = count < window.min_count ? (Out)NAN : result;
#endif
    return result;
}

/* One line of the input along the rolled axis. A position before its start wraps around, and so is past its end. */
typedef struct {
    index_t start, length, stride;
} Line;

INLINE In load_or_empty(const Source *source, Line line, index_t position)
{
    return position < line.length ? load(source, line.start + position * line.stride) : EMPTY;
}

#if LONG
/* The input is cut into chunks that lie as the right blocks do, and each chunk in two where middles begin. So every
 * middle is a run of these pieces. fold_chunks leaves their aggregates as (outer, pieces, inner). Each level above
 * holds those of RADIX neighbours, and a run takes fewer than RADIX from either end of each level. */
KERNEL raise_level(global Tally *levels, index_t below, index_t above, index_t length, Divisor width, Divisor raised,
                   index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t i = first; i < min(first + span, count); i++) {
        index_t row = i;
        const index_t column = take_digit(&row, width), position = take_digit(&row, raised);
        global const Tally *members = levels + below + (row * length + position * RADIX) * width.value + column;
        Tally total = members[0];
        for (uint k = 1; k < RADIX; k++)
            total = merge(total, members[k * width.value]);
        levels[above + i] = total;
    }
}

/* Writes (outer, tiles, inner). */
KERNEL find_middles(global const Tally *restrict levels, Chunks chunks, index_t outer, Divisor width, Divisor tiles,
                    global Tally *restrict middles, index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t i = first; i < min(first + span, count); i++) {
        index_t row = i;
        const index_t column = take_digit(&row, width), stop = 2 * (take_digit(&row, tiles) + chunks.early);
        Tally middle = stop < chunks.run ? tally_of(EMPTY) : no_tally();
        index_t low = stop - min(stop, chunks.run), high = min(stop, chunks.pieces);
        for (index_t level = 0, length = chunks.pieces; low < high; low /= RADIX, high /= RADIX, length /= RADIX) {
            global const Tally *line = levels + level + row * length * width.value + column;
            while (low < high && low % RADIX)
                middle = merge(middle, line[low++ * width.value]);
            while (low < high && high % RADIX)
                middle = merge(middle, line[--high * width.value]);
            level += outer * length * width.value;
        }
        middles[i] = middle;
    }
}
#endif
