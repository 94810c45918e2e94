/* What the kernels that add patches back into images share. In each, a pixel's taps are added in a fixed order, with no
 * atomics. Sums come from combiners.cl. */

typedef JOIN(IN, _stored) Stored;

typedef struct {
    index_t tap, patch, count; /* the first, whose patch is the furthest on */
} Taps;

INLINE Taps taps_on(const WrapAxis *axis, index_t coordinate)
{
    const index_t padded = coordinate + axis->padding, furthest = (axis->patches - 1) * axis->stride.value;
    const index_t last = min(axis->window.value - 1, divide(padded, axis->dilation));
    index_t tap = padded > furthest ? divide(padded - furthest - 1, axis->dilation) + 1 : 0;
    for (const index_t end = min(last + 1, tap + axis->tap_step.value); tap < end;) {
        index_t patch = padded - tap * axis->dilation.value;
        const index_t past_start = take_digit(&patch, axis->stride);
        if (past_start == 0)
            return (Taps){tap, patch, divide(last - tap, axis->tap_step) + 1};
        tap += divide(past_start - 1, axis->dilation) + 1; /* the next that could belong to this patch */
    }
    return (Taps){0, 0, 0};
}

/* The sum of `count` elements that lie `step` apart. */
INLINE State add_up(global const Stored *in, index_t at, index_t step, index_t count)
{
    State total = identity(), error = identity();
    for (; count > 0; count -= min(count, (index_t)8), at += 8 * step) {
        Stored held[8];
        UNROLLED (k, 8)
            held[k] = k < count ? in[at + k * step] : (Stored)0;
        Run run = run_start();
        UNROLLED (k, 8)
            run = run_add(run, JOIN(decode_, IN)(held[k]), 0);
        accumulate(&total, &error, run_end(run));
    }
    return total;
}

/* What one row of pixels needs: the start of the lowest row of patches that reaches it, and the way up from there. */
typedef struct {
    index_t at, step, count;
} Rows;

INLINE Rows rows_on(const Patches *patches, const WrapAxis *y, const WrapAxis *x, index_t row)
{
    const Taps taps = taps_on(y, take_digit(&row, y->image));
    const index_t patch_row = x->patches * patches->patch_stride, tap_row = x->window.value * patches->tap_stride;
    return (Rows){patches->offset + row * patches->stride + taps.patch * patch_row + taps.tap * tap_row,
                  y->tap_step.value * tap_row - y->patch_step * patch_row, taps.count};
}
