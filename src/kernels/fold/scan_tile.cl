/* A tile of States in local memory. It is loaded and stored in packs, and between those each item works on ITEMS
 * elements in a row. */

#define TILE (GROUP * ITEMS)
#define SLOT(e) ((e) + (e) / ITEMS) /* the padding puts the items' rows in different banks */

INLINE void load_tile(const Source *source, index_t start, uint count, local State *tile)
{
    const uint own = group_rank() * LANES;
    if (count == TILE) {
        Pack packs[ITEMS / LANES];
        UNROLLED (k, ITEMS / LANES)
            packs[k] = load_pack(source, start + own + k * GROUP * LANES);
        UNROLLED (k, ITEMS / LANES)
            FOR_LANES (l)
                tile[SLOT(own + k * GROUP * LANES) + l] = lift(packs[k].lane[l], start + own + k * GROUP * LANES + l);
    } else {
#pragma unroll 4
        for (uint e = group_rank(); e < TILE; e += GROUP) {
            const In x = load(source, start + min(e, count - 1));
            tile[SLOT(e)] = e < count ? lift(x, start + e) : identity();
        }
    }
}

INLINE void store_tile(Target target, Folded folded, index_t start, uint count, local const State *tile)
{
    if (count == TILE) {
        UNROLLED (k, ITEMS / LANES) {
            const uint e = (group_rank() + k * GROUP) * LANES;
            OutPack pack;
            FOR_LANES (l)
                pack.lane[l] = finish(tile[SLOT(e) + l], folded);
            store_pack(target, start + e, pack);
        }
    } else {
        for (uint e = group_rank(); e < count; e += GROUP)
            store(target, start + e, finish(tile[SLOT(e)], folded));
    }
}
