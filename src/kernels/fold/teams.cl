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
