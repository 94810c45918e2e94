/* Scans down the middle axis of (outer, length, inner). A team (teams.cl) walks down `span` positions of a pack of
 * columns, each member taking ITEMS positions in a row at each step. If the axis is cut into several parts, each
 * starts from the totals that find_totals has left.
 *
 *   EXCLUSIVE   a result leaves its own element out
 *   DEALT       rows are short, so results are dealt out again, for adjacent members to store adjacent positions */

typedef struct {
    State lane[LANES];
} ColumnStates;

INLINE ColumnStates no_states(void)
{
    ColumnStates none;
    FOR_LANES (l)
        none.lane[l] = identity();
    return none;
}

INLINE ColumnStates join(ColumnStates a, ColumnStates b)
{
    FOR_LANES (l)
        a.lane[l] = combine(a.lane[l], b.lane[l]);
    return a;
}

DEFINE_COLLECTIVES(states, ColumnStates, no_states, join)

INLINE void carry_on(ColumnStates *carry, ColumnStates *error, ColumnStates more)
{
    FOR_LANES (l)
        accumulate(&carry->lane[l], &error->lane[l], more.lane[l]);
}

/* The positions of one part, and where the first lies. An idle team has none. */
typedef struct {
    index_t start, count;
} Stretch;

INLINE Stretch stretch_of(Share share, index_t length, index_t inner, index_t span)
{
    const index_t position = share.part * span;
    return (Stretch){(share.row * length + position) * inner + share.column,
                     share.busy ? min(span, length - position) : 0};
}

/* Scans the ITEMS positions from `position` into `own`, and returns their fold. */
INLINE ColumnStates scan_own(const Source *source, Stretch stretch, index_t inner, index_t position, ColumnStates *own)
{
    Pack packs[ITEMS];
    UNROLLED (k, ITEMS)
        if (position + k < stretch.count)
            packs[k] = load_pack(source, stretch.start + (position + k) * inner);

    ColumnStates so_far = no_states();
    UNROLLED (k, ITEMS) {
        const ColumnStates before = so_far;
        if (position + k < stretch.count)
            FOR_LANES (l)
                so_far.lane[l] =
                    combine(so_far.lane[l], lift(packs[k].lane[l], stretch.start + (position + k) * inner + l));
        own[k] = EXCLUSIVE ? before : so_far;
    }
    return so_far;
}

/* Member r holds the ITEMS positions from r * ITEMS, and is left with r, r + the team's size, and so on. */
INLINE void deal(ColumnStates *own, Team team, local ColumnStates *table)
{
    local ColumnStates *members = table + (group_rank() - team.rank * team.stride);
    UNROLLED (k, ITEMS)
        table[k * (GROUP + 1) + group_rank()] = own[k];
    SYNC();
    UNROLLED (k, ITEMS) {
        const uint position = k * team.size + team.rank;
        own[k] = members[position % ITEMS * (GROUP + 1) + position / ITEMS * team.stride];
    }
    SYNC();
}

KERNEL scan(SOURCE_PARAMETERS, FOLDED_PARAMETERS, TeamSplit split, index_t span,
            global const ColumnStates *restrict totals, global Stored *restrict out)
{
    local ColumnStates scratch[DEALT ? ITEMS * (GROUP + 1) : GROUP];
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const Target target = {out, split.outer * length * inner - 1};
    const Share share = share_of(split, inner, LANES);
    const Stretch stretch = stretch_of(share, length, inner, span);

    ColumnStates carry = no_states(), error = no_states();
    const index_t each = (split.parts.value + split.down - 1) / split.down, rank = share.team.rank;
    for (index_t part = rank * each; share.busy && part < min((rank + 1) * each, share.part); part++)
        carry_on(&carry, &error, totals[((share.row * split.parts.value + part) * inner + share.column) / LANES]);
    carry = states_team_reduce(carry, share.team, scratch);
    error = no_states();

    for (index_t top = 0; top < span; top += split.down * ITEMS) {
        ColumnStates own[ITEMS], total;
        const ColumnStates mine = scan_own(&source, stretch, inner, top + rank * ITEMS, own);
        const ColumnStates before = states_team_scan(mine, share.team, scratch, &total);
        const ColumnStates prefix = join(carry, before);
        UNROLLED (k, ITEMS)
            own[k] = join(prefix, own[k]);
#if DEALT
        deal(own, share.team, scratch);
#endif
        UNROLLED (k, ITEMS) {
            const index_t position = top + (DEALT ? k * split.down + rank : rank * ITEMS + k);
            OutPack pack;
            FOR_LANES (l)
                pack.lane[l] = finish(own[k].lane[l], folded);
            if (position < stretch.count)
                store_pack(target, stretch.start + position * inner, pack);
        }
        carry_on(&carry, &error, total);
    }
}

KERNEL find_totals(SOURCE_PARAMETERS, FOLDED_PARAMETERS, TeamSplit split, index_t span,
                   global ColumnStates *restrict totals)
{
    local ColumnStates scratch[GROUP];
    const Source source = SOURCE;
    const Share share = share_of(split, inner, LANES);
    const Stretch stretch = stretch_of(share, length, inner, span);

    ColumnStates total = no_states(), error = no_states(), own[ITEMS];
    const Portion steps = portion_of((stretch.count + ITEMS - 1) / ITEMS, share.team.rank, split.down, 1);
    for (index_t step = steps.first; step < steps.end; step += steps.step)
        carry_on(&total, &error, scan_own(&source, stretch, inner, step * ITEMS, own));
    total = states_team_reduce(total, share.team, scratch);
    if (share.busy && share.team.rank == 0)
        totals[((share.row * split.parts.value + share.part) * inner + share.column) / LANES] = total;
}
