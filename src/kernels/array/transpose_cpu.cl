/* An item transposes one tile, as blocks of 16 by 16 that it turns in vector registers. The edges, and matrices
 * whose rows have gaps, go an element at a time. The tile is put together in the cache and then written out, so that
 * memory sees long runs on both sides.
 *
 *   WIDTH, HEIGHT   of a tile; the height is whole cache lines
 *   SKINNY          a side is shorter than a block, so there are only edges
 *   IN_PLACE        build transpose_in_place, whose tiles are SIDE by SIDE */

#define LINE (64 / ELEMENT_BYTES)
#define BLOCK 16
#define HAS_VECTORS (ELEMENT_BYTES <= 8)

#if HAS_VECTORS
typedef JOIN(ELEMENT, 16) BlockRow;
typedef BlockRow __attribute__((aligned(ELEMENT_BYTES), may_alias)) UnalignedBlockRow;

INLINE void read_turned(BlockRow *lines, global const Element *data, index_t at, index_t stride)
{
    UNROLLED (r, BLOCK)
        lines[r] = conjugated(*(global const UnalignedBlockRow *)(data + (at + r * stride)));
    TURN(BlockRow, BLOCK, lines)
}
#endif

#if !IN_PLACE && !SKINNY
#define PITCH (HEIGHT + LINE)

typedef bytes64 __attribute__((aligned(1), may_alias)) UnalignedCacheLine;

INLINE void fill_tile(Element *tile, global const Element *in, index_t source, const Matrix *matrix, uint rows,
                      uint columns)
{
    for (uint y = 0; y < rows; y += BLOCK) {
        uint x = 0;
#if HAS_VECTORS
        for (; matrix->column_stride == 1 && y + BLOCK <= rows && x + BLOCK <= columns; x += BLOCK) {
            const index_t at = source + y * matrix->row_stride + x;
            BlockRow lines[BLOCK];
            read_turned(lines, in, at, matrix->row_stride);
            UNROLLED (c, BLOCK) {
                PREFETCH(in + (at + (BLOCK + c) * matrix->row_stride));
                *(UnalignedBlockRow *)(tile + (x + c) * PITCH + y) = lines[c];
            }
        }
#endif
        for (; x < columns; x++)
#pragma unroll 1
            for (uint r = y; r < min(y + BLOCK, rows); r++)
                tile[x * PITCH + r] = conjugated(in[source + r * matrix->row_stride + x * matrix->column_stride]);
    }
}

/* Tiles meet at the first aligned address past their nominal edge, so only the ends of an output row are not whole
 * cache lines. That is why a tile holds a line more than its height. */
INLINE void write_row(global Element *out, index_t at, const Element *row, bool is_first, index_t rows_left)
{
    const uint aligned = min(-at % LINE, rows_left), end = min((index_t)(aligned + HEIGHT), rows_left);
    uint r = is_first ? 0 : aligned;
#pragma unroll 1
    for (; r < aligned; r++)
        out[at + r] = row[r];
#pragma unroll 1
    for (; r + LINE <= end; r += LINE)
        STREAM(*(const UnalignedCacheLine *)(row + r), (global bytes64 *)(out + (at + r)));
#pragma unroll 1
    for (; r < end; r++)
        out[at + r] = row[r];
}
#endif

#if !IN_PLACE
KERNEL transpose(global const Element *restrict in, global Element *restrict out, Matrix matrix, KParam from, KParam to,
                 index_t tiles, index_t batch)
{
    const index_t first = get_global_id(0) * batch;
    for (index_t number = first; number < min(first + batch, tiles); number++) {
        index_t which = number;
        const index_t left = take_digit(&which, matrix.across) * matrix.width;
        const index_t top = take_digit(&which, matrix.down) * matrix.height, rows_left = matrix.rows - top;
        const index_t columns = min(matrix.columns - left, matrix.width);
        const index_t source = batch_offset(&from, which) + top * matrix.row_stride + left * matrix.column_stride;
        const index_t target = batch_offset(&to, which) + left * matrix.out_stride + top;
#if SKINNY
        const index_t rows = min(rows_left, matrix.height);
        const bool tall = rows > columns; /* the inner loop takes the longer side */
        const index_t read_step = tall ? matrix.row_stride : matrix.column_stride;
        const index_t write_step = tall ? 1 : matrix.out_stride;
        for (index_t line = 0; line < min(rows, columns); line++) {
            index_t reading = source + line * (tall ? matrix.column_stride : matrix.row_stride);
            index_t writing = target + line * (tall ? matrix.out_stride : 1);
            for (index_t k = 0; k < max(rows, columns); k++, reading += read_step, writing += write_step)
                out[writing] = conjugated(in[reading]);
        }
#else
        Element tile[WIDTH * PITCH] __attribute__((aligned(64)));
        const bool aligned = (target | matrix.out_stride) % LINE == 0;
        fill_tile(tile, in, source, &matrix, min(rows_left, (index_t)(aligned ? HEIGHT : PITCH)), columns);
        for (index_t c = 0; c < columns; c++)
            write_row(out, target + c * matrix.out_stride, tile + c * PITCH, top == 0, rows_left);
#endif
    }
}
#else
INLINE void swap_blocks(global Element *data, Square square, index_t base, index_t top, index_t left)
{
    const index_t down = square.row_stride, right = square.column_stride;
    const index_t first = base + top * down + left * right, second = base + left * down + top * right;
    const index_t rows = min(square.side - top, (index_t)BLOCK), columns = min(square.side - left, (index_t)BLOCK);
#if HAS_VECTORS
    if (right == 1 && rows == BLOCK && columns == BLOCK) {
        BlockRow upper[BLOCK], lower[BLOCK];
        read_turned(upper, data, first, down);
        read_turned(lower, data, second, down);
        UNROLLED (r, BLOCK) {
            *(global UnalignedBlockRow *)(data + (second + r * down)) = upper[r];
            *(global UnalignedBlockRow *)(data + (first + r * down)) = lower[r];
        }
        return;
    }
#endif
    for (index_t r = 0; r < rows; r++) {
        for (index_t c = top == left ? r : 0; c < columns; c++) {
            const index_t here = first + r * down + c * right, there = second + c * down + r * right;
            const Element upper = data[here], lower = data[there];
            data[here] = conjugated(lower);
            data[there] = conjugated(upper);
        }
    }
}

KERNEL transpose_in_place(global Element *data, Square square, KParam matrices, index_t pairs, index_t batch)
{
    const index_t first = get_global_id(0) * batch;
    for (index_t number = first; number < min(first + batch, pairs); number++) {
        const Pair pair = pair_of(number, square, SIDE);
        const index_t base = batch_offset(&matrices, pair.matrix);
        for (index_t top = pair.top; pair.exists && top < min(pair.top + SIDE, square.side); top += BLOCK)
            for (index_t left = pair.top == pair.left ? top : pair.left; left < min(pair.left + SIDE, square.side);
                 left += BLOCK)
                swap_blocks(data, square, base, top, left);
    }
}
#endif
