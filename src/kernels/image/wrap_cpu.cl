/* An item walks down a strip of the images. For each row, it sums the taps that lie above each other in the rows of
 * patches, a pack at a time, and adds those sums to the pixels that they fall on. Few taps fall on a pixel along either
 * axis, so the sums need no compensation.
 *
 *   STRIP     pixels in a row of a strip; no patch is wider
 *   COLUMNS   a pack is one tap of adjacent patches, and otherwise adjacent taps of one patch
 *   GAPS      a pack's lanes do not fall on adjacent pixels */

/* Adds the taps at `at`, and the `lanes` - 1 after it, from every row of patches to totals that lie `step` apart. */
INLINE void add_pack(State *totals, size_t step, global const Stored *in, index_t at, Rows rows, uint lanes)
{
    State sums[LANES];
    UNROLLED (l, lanes)
        sums[l] = identity();
#pragma unroll 1
    for (index_t r = 0; r < rows.count; r++, at += rows.step)
        UNROLLED (l, lanes)
            sums[l] = combine(sums[l], lift(JOIN(decode_, IN)((in + at)[l]), 0));
    UNROLLED (l, lanes)
        totals[l * step] = combine(totals[l * step], sums[l]);
}

INLINE void add_run(State *totals, size_t step, global const Stored *in, index_t at, Rows rows, index_t count)
{
    index_t k = 0;
#pragma unroll 1
    for (; k + LANES <= count; k += LANES)
        add_pack(totals + k * step, step, in, at + k, rows, LANES);
#pragma unroll 1
    for (; k < count; k++)
        add_pack(totals + k * step, step, in, at + k, rows, 1);
}

/* A unit is one row of a strip. */
KERNEL wrap(global const Stored *restrict in, global Stored *restrict out, Patches patches, WrapAxis y, WrapAxis x,
            Divisor row_count, index_t count, index_t span)
{
    State totals[3 * STRIP]; /* the middle third is the strip's, and patches hang over into the others */
    const index_t overhang = (x.window.value - 1) * x.dilation.value, first_unit = get_global_id(0) * span;

    for (index_t unit = first_unit; unit < min(first_unit + span, count); unit++) {
        index_t strip = unit;
        const index_t row = take_digit(&strip, row_count), left = strip * STRIP, padded = left + x.padding;
        const index_t width = min(x.image.value - left, (index_t)STRIP);
        const index_t first = padded <= overhang ? 0 : divide(padded - overhang - 1, x.stride) + 1;
        const index_t end = min(divide(padded + width - 1, x.stride) + 1, x.patches);
        const Rows rows = rows_on(&patches, &y, &x, row);

        for (size_t k = STRIP - overhang; k < STRIP + width + overhang; k++)
            totals[k] = identity();
#if COLUMNS
        for (index_t tap = 0; tap < x.window.value && first < end; tap++)
            add_run(totals + (STRIP + first * x.stride.value + tap * x.dilation.value - padded),
                    GAPS ? x.stride.value : 1, in, rows.at + first + tap * patches.tap_stride, rows, end - first);
#else
        for (index_t patch = first; patch < end; patch++)
            add_run(totals + (STRIP + patch * x.stride.value - padded), GAPS ? x.dilation.value : 1, in,
                    rows.at + patch * patches.patch_stride, rows, x.window.value);
#endif
        global Stored *pixels = out + (row * x.image.value + left);
        for (size_t k = 0; k < width; k++)
            pixels[k] = JOIN(encode_, IN)(finish(totals[STRIP + k], 0));
    }
}
