/* Scans down long columns in one pass, where they are too few to fill the device. A group takes a block of `width`
 * columns by RADIX * ITEMS rows. It loads that into local memory in packs, which may straddle rows if the block has
 * them whole. A team then takes a column, ITEMS rows to a member, and finds what lies above by look-back.
 *
 *                 width
 *              +---------+
 *    member 0  | | | | | |  ITEMS rows, an odd number, so that members use different banks
 *    member 1  | | | | | |
 *       ...    +---------+
 *
 *   EXCLUSIVE   a result leaves its own element out */

#define ACROSS (GROUP / RADIX)
#define PACKS ((ITEMS + LANES - 1) / LANES)

typedef struct {
    index_t start, inner, rows, columns;
    Divisor width;
} Block;

/* Where element `e` of the block is in the array, and whether the array has it. */
INLINE bool find_element(const Block *block, index_t e, index_t *i)
{
    const index_t column = take_digit(&e, block->width);
    *i = block->start + e * block->inner + column;
    return e < block->rows && column < block->columns;
}

INLINE void load_block(const Source *source, const Block *block, local State *states)
{
    index_t i;
    if (block->rows < RADIX * ITEMS) {
#pragma unroll 1
        for (uint e = group_rank(); e < GROUP * ITEMS; e += GROUP)
            states[e] = find_element(block, e, &i) ? lift(load(source, i), 0) : identity();
        return;
    }
    Pack packs[PACKS];
    UNROLLED (k, PACKS)
        packs[k] = load_pack(source, find_element(block, (group_rank() + k * GROUP) * LANES, &i) ? i : block->start);
    UNROLLED (k, PACKS) {
        const uint e = (group_rank() + k * GROUP) * LANES;
        if (e < GROUP * ITEMS)
            FOR_LANES (l)
                states[e + l] = lift(packs[k].lane[l], 0);
    }
}

INLINE void store_block(Target target, Folded folded, const Block *block, local const State *states)
{
    const uint lanes = block->rows < RADIX * ITEMS ? 1 : LANES;
#pragma unroll 1
    for (uint e = group_rank() * lanes; e < block->rows * block->width.value; e += GROUP * lanes) {
        index_t i;
        if (!find_element(block, e, &i))
            continue;
        if (lanes < LANES) {
            store(target, i, finish(states[e], folded));
        } else {
            OutPack pack;
            FOR_LANES (l)
                pack.lane[l] = finish(states[e + l], folded);
            store_pack(target, i, pack);
        }
    }
}

KERNEL scan(SOURCE_PARAMETERS, FOLDED_PARAMETERS, index_t outer, Divisor parts, Divisor strips, Divisor width,
            global volatile TileEntry *entries, global Stored *restrict out)
{
    local State states[GROUP * ITEMS] __attribute__((aligned(16))), scratch[GROUP];
    const Source source = SOURCE;
    index_t slab = get_group_id(0);
    const index_t strip = take_digit(&slab, strips), part = take_digit(&slab, parts);
    const index_t top = part * RADIX * ITEMS, left = strip * width.value;
    const Block block = {(slab * length + top) * inner + left, inner, min((index_t)RADIX * ITEMS, length - top),
                         min(width.value, inner - left), width};
    load_block(&source, &block, states);
    SYNC();

    const Team team = team_of(RADIX, ACROSS);
    const uint column = group_rank() % ACROSS, rows = column < block.columns ? ITEMS : 0;
    local State *own = states + team.rank * ITEMS * width.value + column;
    State so_far = identity(), total;
    for (uint k = 0; k < rows; k++)
        so_far = combine(so_far, own[k * width.value]);
    const State before = state_team_scan(so_far, team, scratch, &total);
    const Board board = {entries + (slab * strips.value + strip) * ACROSS + column, outer * strips.value * ACROSS};
    const State prefix = combine(look_back(board, parts.value, part, 0, total, false, team, scratch), before);

    so_far = identity();
    for (uint k = 0; k < rows; k++) {
        const State next = combine(so_far, own[k * width.value]);
        own[k * width.value] = combine(prefix, EXCLUSIVE ? so_far : next);
        so_far = next;
    }
    SYNC();
    const Folded folded = FOLDED;
    store_block((Target){out, outer * length * inner - 1}, folded, &block, states);
}
