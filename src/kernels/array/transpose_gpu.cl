/* A group reads a tile along its rows into local memory, and writes it out along its columns, so that both touch
 * adjacent addresses. The tile's pitch is odd, which spreads a column over the banks.
 *
 *   TY         the tile is TX wide and TY high
 *   IN_PLACE   build transpose_in_place, whose tiles are square */

#define PITCH (TX | 1)
#define STEPS ((TX * TY + GROUP - 1) / GROUP)

/* Where a tile lies in global memory, and how much of it is in the matrix. */
typedef struct {
    index_t start, major_stride, minor_stride;
    uint majors, minors;
} Region;

/* An item's place in a tile at one step. Adjacent items have adjacent places along the minor axis. */
typedef struct {
    uint major, minor;
    bool inside;
} Spot;

/* `whole` promises that the region is as large as the tile, which frees the registers that the tests would take. */
INLINE Spot spot_at(uint step, Region region, const uint pitch, const bool whole)
{
    const uint e = (get_local_id(0) & (GROUP - 1)) + step * GROUP, major = e / pitch, minor = e % pitch;
    return (Spot){major, minor, whole ? e < TX * TY : major < region.majors && minor < region.minors};
}

INLINE index_t address(Region region, Spot spot)
{
    return region.start + spot.major * region.major_stride + spot.minor * region.minor_stride;
}

INLINE void load_spots(local Element *tile, global const Element *in, Region from, const bool whole)
{
    Element held[STEPS]; /* every load is under way before the first is needed */
    UNROLLED (k, STEPS) {
        const Spot spot = spot_at(k, from, TX, whole);
        if (spot.inside)
            held[k] = in[address(from, spot)];
    }
    UNROLLED (k, STEPS) {
        const Spot spot = spot_at(k, from, TX, whole);
        if (spot.inside)
            tile[spot.major * PITCH + spot.minor] = held[k];
    }
}

INLINE void store_spots(global Element *out, Region to, local const Element *tile, const bool whole)
{
    UNROLLED (k, STEPS) {
        const Spot spot = spot_at(k, to, TY, whole);
        if (spot.inside)
            out[address(to, spot)] = conjugated(tile[spot.minor * PITCH + spot.major]);
    }
}

INLINE void load_rows(local Element *tile, global const Element *in, Region from)
{
    if (from.majors == TY && from.minors == TX)
        load_spots(tile, in, from, true);
    else
        load_spots(tile, in, from, false);
}

INLINE void store_columns(global Element *out, Region to, local const Element *tile)
{
    if (to.majors == TX && to.minors == TY)
        store_spots(out, to, tile, true);
    else
        store_spots(out, to, tile, false);
}

#if !IN_PLACE
KERNEL transpose(global const Element *restrict in, global Element *restrict out, Matrix matrix, KParam from, KParam to)
{
    local Element tile[PITCH * TY];
    index_t number = get_group_id(0);
    const index_t top = take_digit(&number, matrix.down) * TY, left = take_digit(&number, matrix.across) * TX;
    const uint rows = min(matrix.rows - top, (index_t)TY), columns = min(matrix.columns - left, (index_t)TX);
    const Region source = {batch_offset(&from, number) + top * matrix.row_stride + left * matrix.column_stride,
                           matrix.row_stride, matrix.column_stride, rows, columns};
    const Region target = {batch_offset(&to, number) + left * matrix.out_stride + top, matrix.out_stride, 1, columns,
                           rows};

    load_rows(tile, in, source);
    barrier(CLK_LOCAL_MEM_FENCE);
    store_columns(out, target, tile);
}
#else
KERNEL transpose_in_place(global Element *data, Square square, KParam batch)
{
    local Element tiles[2][PITCH * TX];
    const Pair pair = pair_of(get_group_id(0), square, TX);
    const index_t base = batch_offset(&batch, pair.matrix), down = square.row_stride, right = square.column_stride;
    const uint rows = pair.exists ? min(square.side - pair.top, (index_t)TX) : 0;
    const uint columns = min(square.side - pair.left, (index_t)TX);
    const Region upper = {base + pair.top * down + pair.left * right, down, right, rows, columns};
    Region lower = {base + pair.left * down + pair.top * right, down, right, columns, rows};

    load_rows(tiles[0], data, upper);
    load_rows(tiles[1], data, lower);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (pair.top == pair.left) /* a tile on the diagonal is its own partner */
        lower.majors = 0;
    store_columns(data, upper, tiles[1]);
    store_columns(data, lower, tiles[0]);
}
#endif
