/* A group reads a tile along its rows into local memory, and writes it out along its columns, so that both touch
 * adjacent addresses. The tile's pitch is odd, which spreads a column over the banks.
 *
 *   TY         the tile is TX wide and TY high
 *   FITTED     it has that area at most, and the width and height that suit a skinny matrix
 *   IN_PLACE   build transpose_in_place, whose tiles are square */

#define STEPS ((TX * TY + GROUP - 1) / GROUP)

#if FITTED
#define WIDTH matrix.width.value
#define HEIGHT matrix.height.value
#define SPLIT(e, extent, divisor) divide(e, divisor)
#else
#define WIDTH TX
#define HEIGHT TY
#define SPLIT(e, extent, divisor) ((e) / (extent))
#endif

/* Runs over this item's share of a tile that is `extent` wide. */
#define FOR_TILE(major, minor, extent, divisor, statement)          \
    UNROLLED (k, STEPS) {                                           \
        const uint e = (get_local_id(0) & (GROUP - 1)) + k * GROUP; \
        const uint major = SPLIT(e, extent, divisor);               \
        const uint minor = e - major * (extent);                    \
        statement;                                                  \
    }

#if !IN_PLACE
KERNEL transpose(global const Element *restrict in, global Element *restrict out, Matrix matrix, KParam from,
                 KParam to)
{
    local Element tile[(TX + 1) * TY];
    index_t number = get_group_id(0);
    const index_t top = take_digit(&number, matrix.down) * HEIGHT, left = take_digit(&number, matrix.across) * WIDTH;
    const uint rows = min(matrix.rows - top, (index_t)HEIGHT), columns = min(matrix.columns - left, (index_t)WIDTH);
    const index_t source = batch_offset(&from, number) + top * matrix.row_stride + left * matrix.column_stride;
    const index_t target = batch_offset(&to, number) + left * matrix.out_stride + top;
    const uint pitch = WIDTH | 1;

    Element held[STEPS]; /* every load is under way before the first is needed */
    FOR_TILE(r, c, WIDTH, matrix.width,
             if (r < rows && c < columns) held[k] = in[source + r * matrix.row_stride + c * matrix.column_stride]);
    FOR_TILE(r, c, WIDTH, matrix.width, if (r < rows && c < columns) tile[r * pitch + c] = held[k]);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_TILE(c, r, HEIGHT, matrix.height,
             if (r < rows && c < columns) out[target + c * matrix.out_stride + r] = conjugated(tile[r * pitch + c]));
}
#else
KERNEL transpose_in_place(global Element *data, Square square, KParam batch)
{
    local Element upper[TX][TX + 1], lower[TX][TX + 1];
    const Pair pair = pair_of(get_group_id(0), square, TX);
    const index_t base = batch_offset(&batch, pair.matrix), down = square.row_stride, right = square.column_stride;
    const index_t first = base + pair.top * down + pair.left * right;
    const index_t second = base + pair.left * down + pair.top * right;
    const uint rows = pair.exists ? min(square.side - pair.top, (index_t)TX) : 0;
    const uint columns = min(square.side - pair.left, (index_t)TX);

    Element held[2][STEPS];
    FOR_TILE(r, c, TX, , if (r < rows && c < columns) held[0][k] = data[first + r * down + c * right]);
    FOR_TILE(r, c, TX, , if (r < columns && c < rows) held[1][k] = data[second + r * down + c * right]);
    FOR_TILE(r, c, TX, , if (r < rows && c < columns) upper[r][c] = held[0][k]);
    FOR_TILE(r, c, TX, , if (r < columns && c < rows) lower[r][c] = held[1][k]);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    FOR_TILE(r, c, TX, , if (r < rows && c < columns) data[first + r * down + c * right] = conjugated(lower[c][r]));
    FOR_TILE(r, c, TX, ,
             if (r < columns && c < rows && first != second) data[second + r * down + c * right] =
                 conjugated(upper[c][r]));
}
#endif
