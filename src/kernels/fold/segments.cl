/* What the folds of segments share. The elements are (length, inner), and segment s is those from offsets[s] up to
 * offsets[s + 1]. segment_tiles.cl has cut them into tiles. A tile stores the result of each segment that lies within
 * it. Of one that is cut it leaves a State, in `heads` if the segment ends there and in `tails` if it goes on, and
 * join_cut then folds those. Nothing is atomic, so the order of a fold is fixed.
 *
 *   PICKS        element (k, c) is the load's element k times table[picks[k]][c], as in a sparse matrix's product
 *   ONE_COLUMN   inner is 1
 *   OFFSET       the type of the offsets and of the tiles */

#define SEGMENT_PARAMETERS                                                                                        \
    global const int *restrict picks, global const JOIN(IN, _stored) *restrict table,                             \
        global const OFFSET *restrict offsets, global const OFFSET *restrict tiles, global State *restrict heads, \
        global State *restrict tails, global Stored *restrict out

#define INNER (ONE_COLUMN ? 1 : inner)
#define ELEMENTS ((Elements){SOURCE, picks, table, INNER})
#define RESULTS ((Results){{length, INNER, ddof}, heads, tails, {out}})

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

INLINE State state_of(const Elements *from, index_t k, index_t column)
{
    const index_t i = k * from->inner + column;
    const In term = PICKS ? weighted(load(&from->source, k), from->table[from->picks[k] * from->inner + column])
                          : load(&from->source, i);
    return lift(term, i);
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

#if GROUP > 1
DEFINE_COLLECTIVES(state, State, identity, combine)
#endif

/* One in every `step` of the tails of tiles `first` up to `last`. */
INLINE State fold_tails(global const State *tails, index_t inner, index_t first, index_t last, index_t step)
{
    State total = identity(), error = identity();
    for (index_t tile = first; tile < last; tile += 4 * step) {
        State some = identity();
        UNROLLED (k, 4)
            some = combine(some, tile + k * step < last ? tails[(tile + k * step) * inner] : identity());
        accumulate(&total, &error, some);
    }
    return total;
}

/* A job is one column of a long segment, which may be cut. A CPU's item takes `span`, and a GPU's team of `span` items
 * takes one. */
KERNEL join_cut(FOLDED_PARAMETERS, global const long *restrict long_ones, global const OFFSET *restrict offsets,
                index_t stride, global const State *restrict heads, global const State *restrict tails,
                global Stored *restrict out, index_t count, index_t span)
{
#if GROUP > 1
    local State scratch[GROUP];
    const Team team = team_of(span, 1);
    const index_t own = get_group_id(0) * (GROUP / span) + get_local_id(0) / span, job = min(own, count - 1);
    const bool stores = team.rank == 0 && own < count;
#else
    const Team team = {0, 1, 1};
    const bool stores = true;
    for (index_t job = get_global_id(0) * span; job < min((index_t)(get_global_id(0) + 1) * span, count); job++)
#endif
    {
        const index_t segment = long_ones[job / inner], column = job % inner;
        const index_t first = (offsets[segment] + segment) / stride, last = (offsets[segment + 1] + segment) / stride;
        State total = fold_tails(tails + column, inner, first + team.rank, last, team.size);
#if GROUP > 1
        total = state_team_reduce(total, team, scratch);
#endif
        if (stores && first < last)
            store((Target){out}, segment * inner + column,
                  finish(combine(total, heads[last * inner + column]), FOLDED));
    }
}
