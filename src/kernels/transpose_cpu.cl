/* An item transposes one tile, as blocks of 16 by 16 that it turns in vector registers. The edges, and matrices
 * whose rows have gaps, go an element at a time.
 *
 *   STREAMING   the output is large, and every block's rows in it are whole, aligned cache lines
 *   IN_PLACE    build transpose_in_place, whose tiles are SIDE by SIDE */

#define BLOCK 16
#define HAS_VECTORS (ELEMENT_BYTES <= 8)

#if HAS_VECTORS
typedef JOIN(ELEMENT, 16) Line;
typedef Line __attribute__((aligned(ELEMENT_BYTES))) LooseLine;

/* Dealing the elements of the block into even and odd ones rotates their 8-bit addresses by one. Four times swaps
 * the row with the column. */
INLINE void read_turned(Line *lines, global const Element *data, index_t at, index_t stride)
{
    UNROLLED (r, BLOCK)
        lines[r] = conjugated(*(global const LooseLine *)(data + (at + r * stride)));
    UNROLLED (round, 4) {
        Line dealt[BLOCK];
        UNROLLED (r, BLOCK / 2) {
            dealt[r] = (Line)(lines[2 * r].even, lines[2 * r + 1].even);
            dealt[r + BLOCK / 2] = (Line)(lines[2 * r].odd, lines[2 * r + 1].odd);
        }
        UNROLLED (r, BLOCK)
            lines[r] = dealt[r];
    }
}

INLINE void write_lines(const Line *lines, global Element *data, index_t at, index_t stride)
{
    UNROLLED (r, BLOCK) {
#if STREAMING
        STREAM(lines[r], (global Line *)(data + (at + r * stride)));
#else
        *(global LooseLine *)(data + (at + r * stride)) = lines[r];
#endif
    }
}
#endif

#if !IN_PLACE
KERNEL transpose(global const Element *restrict in, global Element *restrict out, Matrix matrix, KParam from,
                 KParam to, index_t tiles, index_t batch)
{
    const index_t first = get_global_id(0) * batch;
    for (index_t tile = first; tile < min(first + batch, tiles); tile++) {
        index_t number = tile;
        const index_t left = take_digit(&number, matrix.across) * matrix.width.value;
        const index_t top = take_digit(&number, matrix.down) * matrix.height.value;
        const index_t rows = min(matrix.rows - top, matrix.height.value);
        const index_t columns = min(matrix.columns - left, matrix.width.value);
        const index_t source = batch_offset(&from, number) + top * matrix.row_stride + left * matrix.column_stride;
        const index_t target = batch_offset(&to, number) + left * matrix.out_stride + top;

        for (index_t x = 0; x < columns; x += BLOCK) {
            index_t y = 0;
#if HAS_VECTORS
            for (; matrix.column_stride == 1 && x + BLOCK <= columns && y + BLOCK <= rows; y += BLOCK) {
                Line lines[BLOCK];
                read_turned(lines, in, source + y * matrix.row_stride + x, matrix.row_stride);
                write_lines(lines, out, target + x * matrix.out_stride + y, matrix.out_stride);
            }
#endif
            for (index_t c = x; y < rows && c < min(x + BLOCK, columns); c++)
                for (index_t r = y; r < rows; r++)
                    out[target + c * matrix.out_stride + r] =
                        conjugated(in[source + r * matrix.row_stride + c * matrix.column_stride]);
        }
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
        Line upper[BLOCK], lower[BLOCK];
        read_turned(upper, data, first, down);
        read_turned(lower, data, second, down);
        write_lines(upper, data, second, down);
        write_lines(lower, data, first, down);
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
