/* A team takes one tile of one column. It loads the left and the right input side by side and turns them through local
 * memory, so that each member has ITEMS neighbours. One scan over the members gives each the prefix that it continues,
 * and one in mirror order its suffix.
 *
 *   ITEMS         odd, which puts the members' rows in different banks
 *   WHOLE_GROUP   inner is 1, and the group is one team */

typedef union {
    In in;
    Out out;
} Slot;

/* The fold of some elements, back to the end of a block if they hold one. */
typedef struct {
    Tally tally;
    uint cut;
} BlockSegment;

#define no_segment() ((BlockSegment){no_tally(), 0})

INLINE BlockSegment join(BlockSegment a, BlockSegment b)
{
    return (BlockSegment){b.cut ? b.tally : merge(a.tally, b.tally), a.cut | b.cut};
}

DEFINE_COLLECTIVES(segment, BlockSegment, no_segment, join)
DEFINE_EXCHANGES(tally, Tally)

typedef struct {
    Share share;
    Line line;
    uint slot; /* of the tile's first element; the others follow share.team.stride apart */
} Member;

INLINE Member member_of(TeamSplit split, Folded folded)
{
#if WHOLE_GROUP
    split.across = folded.inner = 1;
    split.down = GROUP;
#endif
    const Share share = share_of(split, folded.inner, 1);
    const uint column = group_rank() & (split.across - 1), first = group_rank() & -(uint)(split.across * split.down);
    const Line line = {share.row * folded.length * folded.inner + share.column, share.busy ? folded.length : 0,
                       folded.inner};
    return (Member){share, line, first * ITEMS + column};
}

/* A member's share of the tile that starts at `first`, as it lies in memory: every team.size elements, one. */
INLINE void fetch(In *values, const Source *source, Member self, index_t first)
{
    const Team team = self.share.team;
    const Line line = self.line;
    if (first < line.length && first + team.size * ITEMS <= line.length) {
        UNROLLED (k, ITEMS)
            values[k] = load(source, line.start + (first + team.rank + k * team.size) * line.stride);
    } else {
        UNROLLED (k, ITEMS)
            values[k] = load_or_empty(source, line, first + team.rank + k * team.size);
    }
}

/* Bit k says that a block starts at the member's element k, up to the first of the next member's. */
INLINE uint starts_of(uint member, Team team, Window window)
{
#if LONG
    return (member == 0) | (member == team.size - 1) << ITEMS;
#else
    index_t blocks = member * ITEMS;
    const index_t past = take_digit(&blocks, window.block);
    uint starts = 0;
    for (uint k = past ? window.block.value - past : 0; k <= ITEMS; k += window.block.value)
        starts |= 1 << k;
    return starts;
#endif
}

KERNEL roll(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Window window, global const Tally *restrict middles,
            global Stored *restrict out, TeamSplit split)
{
    local In left[GROUP * ITEMS];
    local Slot right[GROUP * ITEMS];
    local BlockSegment scratch[GROUP];
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const Member self = member_of(split, folded);
    const Team team = self.share.team;
    const index_t first = self.share.part * window.step;
#define SLOT(element) (self.slot + team.stride * (element))

    In lefts[ITEMS], rights[ITEMS];
    fetch(lefts, &source, self, first - window.before);
    fetch(rights, &source, self, first + window.after);
    Tally middle = no_tally();
    if (LONG && self.share.busy)
        middle = middles[(self.share.row * split.parts.value + self.share.part) * inner + self.share.column];
    UNROLLED (k, ITEMS) {
        left[SLOT(team.rank + k * team.size)] = lefts[k];
        right[SLOT(team.rank + k * team.size)].in = rights[k];
    }
    SYNC();

    /* The last window of a block starts beyond its left block, so has an empty suffix. */
    const uint mirror = team.size - 1 - team.rank, own = team.rank * ITEMS;
    const uint starts = starts_of(team.rank, team, window), mirrored = starts_of(mirror, team, window);
#define PREPEND(suffix, first, ends, k) \
    ((2 << (k)) & (ends) ? no_tally() : merge(tally_of(left[SLOT((first) + (k))]), suffix))
#define APPEND(prefix, k) merge(starts & 1 << (k) ? no_tally() : (prefix), tally_of(right[SLOT(own + (k))].in))

    BlockSegment behind = {no_tally(), starts & ((1 << ITEMS) - 1)},
                 ahead = {no_tally(), mirrored & ((2 << ITEMS) - 2)};
    UNROLLED (k, ITEMS) {
        behind.tally = APPEND(behind.tally, k);
        ahead.tally = PREPEND(ahead.tally, mirror * ITEMS, mirrored, ITEMS - 1 - k);
    }
    BlockSegment total;
    Tally prefix = segment_team_scan(behind, team, scratch, &total).tally;
    Tally suffix = segment_team_scan(ahead, team, scratch, &total).tally;
    suffix = tally_shuffle(suffix, group_rank() + (mirror - team.rank) * team.stride, (local Tally *)scratch);

    Tally suffixes[ITEMS];
    UNROLLED (k, ITEMS)
        suffixes[ITEMS - 1 - k] = suffix = PREPEND(suffix, own, starts, ITEMS - 1 - k);
    UNROLLED (k, ITEMS) {
        prefix = APPEND(prefix, k);
        const Tally ends = merge(suffixes[k], prefix); /* before the middle, which would swamp them one by one */
        right[SLOT(own + k)].out = result_of(LONG ? merge(middle, ends) : ends, folded, window);
    }
    SYNC();

    const uint count = self.share.busy ? min(window.step, length - first) : 0;
    global Stored *results = out + (self.line.start + (first + team.rank) * self.line.stride);
    UNROLLED (k, ITEMS)
        if (team.rank + k * team.size < count)
            results[k * team.size * self.line.stride] = encode(right[SLOT(team.rank + k * team.size)].out);
}

#if LONG
KERNEL fold_chunks(SOURCE_PARAMETERS, FOLDED_PARAMETERS, Window window, Chunks chunks, global Tally *restrict pieces,
                   TeamSplit split)
{
    local BlockSegment scratch[GROUP];
    const Source source = SOURCE;
    const Member self = member_of(split, FOLDED);
    const Team team = self.share.team;

    In values[ITEMS];
    fetch(values, &source, self, self.share.part * window.step - chunks.shift);
    BlockSegment head = no_segment(), tail = no_segment();
    UNROLLED (k, ITEMS) {
        if (team.rank + k * team.size < chunks.head)
            head.tally = merge(head.tally, tally_of(values[k]));
        else
            tail.tally = merge(tail.tally, tally_of(values[k]));
    }
    head = segment_team_reduce(head, team, scratch);
    tail = segment_team_reduce(tail, team, scratch);

    const index_t at = (self.share.row * chunks.pieces + 2 * self.share.part) * inner + self.share.column;
    if (self.share.busy && team.rank == 0) {
        pieces[at] = head.tally;
        pieces[at + inner] = tail.tally;
    }
}
#endif
