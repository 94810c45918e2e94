/* What the folds of segments share. The elements are (length, inner), and segment s is those from offsets[s] up to
 * offsets[s + 1]. segment_tiles.cl has cut them into tiles. A tile stores the result of each segment that lies within
 * it. Of one that is cut it leaves a State, in `heads` if the segment ends there and in `tails` if it goes on, and
 * join_cut then folds those. Nothing is atomic, so the order of a fold is fixed.
 *
 *   PICKS    element (k, c) is the load's element k times table[picks[k]][c], as in a sparse matrix's product
 *   OFFSET   the type of the offsets and of the tiles */

#define SEGMENT_PARAMETERS                                                                                        \
    global const int *restrict picks, global const JOIN(IN, _stored) *restrict table,                             \
        global const OFFSET *restrict offsets, global const OFFSET *restrict tiles, global State *restrict heads, \
        global State *restrict tails, global Stored *restrict out

#define ELEMENTS ((Elements){SOURCE, picks, table, inner})
#define RESULTS ((Results){FOLDED, heads, tails, {out}})

typedef struct {
    Source source;
    global const int *picks;
    global const JOIN(IN, _stored) * table;
    index_t inner;
} Elements;

typedef struct {
    Folded folded;
    global State *heads, *tails;
    Target target;
} Results;

/* The segments from `segment` up to `last` end in it, and `last` may begin there. */
typedef struct {
    index_t number, segment, first, last, end;
} Tile;

INLINE Tile tile_at(global const OFFSET *tiles, index_t number)
{
    tiles += 2 * number;
    return (Tile){number, tiles[0], tiles[1], tiles[2], tiles[3]};
}

INLINE In weighted(In weight, JOIN(IN, _stored) stored)
{
    const In value = JOIN(decode_, IN)(stored);
    return TIMES(weight, value);
}

/* Where there is one column. */
INLINE State state_of(const Elements *from, index_t k)
{
    const In value = load(&from->source, k);
    const In term = PICKS ? weighted(value, from->table[from->picks[k]]) : value;
    return lift(term, k);
}

/* `state` is the fold of what the tile has of the segment, which starts at element `start`. */
INLINE void hand_in(const Results *to, const Tile *tile, index_t segment, index_t start, index_t column, State state)
{
    const index_t inner = to->folded.inner;
    if (segment == tile->last)
        to->tails[tile->number * inner + column] = state;
    else if (start < tile->first)
        to->heads[tile->number * inner + column] = state;
    else
        store(to->target, segment * inner + column, finish(state, to->folded));
}

#if GROUP == 1
#define TEAM 1
#else
#define TEAM 32
DEFINE_COLLECTIVES(state, State, identity, combine)
#endif

/* A team takes `span` columns of the long segments, any of which may be cut. */
KERNEL join_cut(FOLDED_PARAMETERS, global const long *restrict long_ones, global const OFFSET *restrict offsets,
                index_t stride, global const State *restrict heads, global const State *restrict tails,
                global Stored *restrict out, index_t count, index_t span)
{
#if TEAM > 1
    local State scratch[GROUP];
    const index_t job = min((index_t)(get_global_id(0) / TEAM), count - 1);
    const bool leads = get_global_id(0) == (size_t)job * TEAM;
#else
    const bool leads = true;
    for (index_t job = get_global_id(0) * span; job < min((index_t)(get_global_id(0) + 1) * span, count); job++)
#endif
    {
        const index_t segment = long_ones[job / inner], column = job % inner;
        const index_t first = (offsets[segment] + segment) / stride, last = (offsets[segment + 1] + segment) / stride;
        State total = identity(), error = identity();
#pragma unroll 4
        for (index_t tile = first + get_local_id(0) % TEAM; tile < last; tile += TEAM)
            accumulate(&total, &error, tails[tile * inner + column]);
#if TEAM > 1
        total = state_team_reduce(total, team_of(TEAM, 1), scratch);
#endif
        if (leads && first < last)
            store((Target){out}, segment * inner + column,
                  finish(combine(total, heads[last * inner + column]), FOLDED));
    }
}
