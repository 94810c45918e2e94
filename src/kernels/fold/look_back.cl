/* Carries a scan from tile to tile within one launch. It is the decoupled look-back of Merrill and Garland, over a
 * fixed tree, so that the order of additions does not depend on timing and no chain of waits is long.
 *
 * Entry n of level k is the fold of tiles n * RADIX^k up to (n + 1) * RADIX^k, published by the last of them. A tile
 * writes its number in base RADIX, and at each level gathers the entries that come before its digit.
 *
 * Groups wait for earlier groups, which OpenCL does not promise to allow; NVIDIA starts them in order.
 *
 *   RADIX   the items that look back together: a power of two */

#define WORDS ((sizeof(State) + 3) / 4)

/* Each word travels with its own "ready" bit in one 64-bit access, so no fence is needed. They start as 0. */
typedef struct {
    ulong words[WORDS];
} TileEntry;
ASSERT_FITS(TileEntry, 2 * STATE_BYTES);

/* The entries of one scan, level after level. Those of other scans may lie between them. */
typedef struct {
    global volatile TileEntry *entries;
    index_t stride;
} Board;

typedef union {
    State state;
    uint words[WORDS];
} StateWords;

DEFINE_COLLECTIVES(state, State, identity, combine)

INLINE void publish(global volatile TileEntry *entry, State state)
{
    const StateWords pun = {state};
    UNROLLED (w, WORDS)
        entry->words[w] = upsample(1u, pun.words[w]);
}

INLINE State await(global volatile const TileEntry *entry)
{
    StateWords pun;
    UNROLLED (w, WORDS) {
        ulong word;
        do
            word = entry->words[w];
        while (!(word >> 32));
        pun.words[w] = (uint)word;
    }
    return pun.state;
}

/* The fold of this row's elements in tiles before `tile`; the row begins in tile `first`. `own` is the fold of the
 * tile, or of its last row if one begins in it (`cut`). A team of RADIX items calls this. */
INLINE State look_back(Board board, uint tiles, uint tile, uint first, State own, bool cut, Team team,
                       local State *scratch)
{
    uint level = 0;
    State before = identity();
    for (bool closes = true; closes || first < tile; level += tiles, tiles /= RADIX, tile /= RADIX, first /= RADIX) {
        const uint digit = tile % RADIX, entry = tile - digit + team.rank;
        if (closes && team.rank == 0)
            publish(board.entries + (level + tile) * board.stride, cut ? own : combine(before, own));
        closes = closes && digit == RADIX - 1;

        const State earlier =
            entry >= first && entry < tile ? await(board.entries + (level + entry) * board.stride) : identity();
        before = combine(state_team_reduce(earlier, team, scratch), before);
    }
    return before;
}
