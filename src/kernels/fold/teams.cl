/* How GPU-shaped kernels share out (outer, length, inner). A team of `down` items takes one part of the middle axis,
 * for one column or one pack of columns. `across` teams lie side by side, so that their loads are adjacent. */

typedef struct {
    Team team;
    index_t row, part, column;
    bool busy;
} Share;

INLINE Share share_of(TeamSplit split, index_t inner, uint outputs)
{
    Share share = {team_of(split.down, split.across)};
    share.row = get_global_id(0) >> (31 - clz((uint)(split.across * split.down)));
    share.column = take_digit(&share.row, split.tiles) * split.across + (group_rank() & (split.across - 1));
    share.column *= outputs;
    share.part = take_digit(&share.row, split.parts);
    share.busy = share.row < split.outer && share.column < inner;
    return share;
}

/* Those of `count` things that fall to one of several takers. They are dealt out, so that neighbours load neighbours.
 * For an ORDERED combiner, each takes one stretch instead, of a multiple of `run`. */
typedef struct {
    index_t first, step, end;
} Portion;

INLINE Portion portion_of(index_t count, index_t turn, index_t turns, uint run)
{
#if ORDERED
    const index_t each = (count + turns * run - 1) / (turns * run) * run;
    return (Portion){turn * each, 1, min((turn + 1) * each, count)};
#else
    return (Portion){turn, turns, count};
#endif
}
