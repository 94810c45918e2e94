/* The product in the shape for a CPU. An item takes a tile, and copies each step of the factors into its cache. */

INLINE void copy_line(Sum *restrict to, global const Factor *restrict from, long stride, size_t count)
{
    for (size_t k = 0; k < count; k++)
        to[k] = sum_of(from[(long)k * stride]);
}

#ifdef PIXEL
/* Patches in one row of an image have each tap in one row too, so they are copied as a run. */
INLINE void copy_patches(Blocks *blocks, const Windows *windows, global const RightFactor *pixels, Side side,
                         index_t first, size_t depth, size_t columns)
{
    const long step = (offset_t)windows->x.step, stride = step * (offset_t)windows->x.pixel_stride;
    for (size_t column = 0, count; column < columns; column += count) {
        index_t line = side.first_line + column;
        const Pixel corner = corner_of(windows, side, line);
        count = min(columns - column, (size_t)(windows->x.patches.value - take_digit(&line, windows->x.patches)));
        for (size_t k = 0; k < depth; k++) {
            const Pixel tap = tap_of(windows, side, first + k);
            Sum *to = &blocks->right[k][column];
            const long x = (offset_t)(corner.x + tap.x), start = (offset_t)(corner.offset + tap.offset);
            long low = 0, high = corner.y + tap.y < windows->y.pixels ? count : 0;
            for (; low < high && x + low * step < 0; low++)
                to[low] = 0;
            while (high > low && x + (high - 1) * step >= (long)windows->x.pixels)
                high--;
            global const RightFactor *from = pixels + (index_t)(start + low * stride);
            for (long j = 0; j < high - low; j++)
                to[low + j] = sum_of_right(from[j * stride]);
            for (long j = high; j < count; j++)
                to[j] = 0;
        }
    }
}
#endif

BODY void multiply_tile(Blocks *blocks, const Work *work, const Windows *windows, global const Factor *left,
                        global const RightFactor *right)
{
    const size_t rows = min(work->left.lines - work->left.first_line, (index_t)TILE_ROWS);
    const size_t columns = min(work->right.lines - work->right.first_line, (index_t)TILE_COLUMNS);
    for (index_t first = work->first_term; first < work->end_term; first += TILE_DEPTH) {
        const size_t depth = min(work->end_term - first, (index_t)TILE_DEPTH);
        for (size_t i = 0; i < rows; i++)
            copy_line(blocks->left[i], left + place_of(work->left, work->left.first_line + i, first),
                      (offset_t)work->left.strides.term, depth);
#ifdef PIXEL
        copy_patches(blocks, windows, right, work->right, first, depth, columns);
#else
        for (size_t k = 0; k < depth; k++)
            copy_line(blocks->right[k], right + place_of(work->right, work->right.first_line, first + k),
                      (offset_t)work->right.strides.line, columns);
#endif
        for (size_t column = 0; column < columns; column += ITEM_COLUMNS)
            for (size_t row = 0; row < rows; row += ITEM_ROWS)
                multiply(blocks, row, column, depth);
    }
}

KERNEL product(PRODUCT_PARAMETERS, Windows windows, global const ulong *alarm, ulong ticket)
{
    Blocks blocks __attribute__((aligned(64))) = {0};
    const Work work = WORK(get_group_id(0));
    multiply_tile(&blocks, &work, &windows, left, right);
    end_tile(SOURCE, &work, &blocks, out, kept);
}
