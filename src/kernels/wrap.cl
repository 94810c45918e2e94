/* Adds patches back into images. Each pixel gathers the taps that fall on it, in a fixed order, so there are no
 * atomics. Sums come from combiners.cl.
 *
 *   STAGED   a GPU group shares its loads through local memory; for patches whose taps are adjacent
 *   SLOTS    ... this many for each item, in one round */

typedef JOIN(IN, _stored) Stored;

typedef struct {
    index_t offset, stride, patch_stride, tap_stride;
} Patches;

/* The taps that fall on a pixel are `tap_step` apart in the window, and in patches `patch_step` apart. */
typedef struct {
    Divisor image, window, stride, dilation, tap_step;
    index_t padding, patches, patch_step;
} Axis;

typedef struct {
    index_t tap, patch, count; /* the first, whose patch is the furthest on */
} Taps;

INLINE Taps taps_on(const Axis *axis, index_t coordinate)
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

INLINE Rows rows_on(const Patches *patches, const Axis *y, const Axis *x, index_t row)
{
    const Taps taps = taps_on(y, take_digit(&row, y->image));
    const index_t patch_row = x->patches * patches->patch_stride, tap_row = x->window.value * patches->tap_stride;
    return (Rows){patches->offset + row * patches->stride + taps.patch * patch_row + taps.tap * tap_row,
                  y->tap_step.value * tap_row - y->patch_step * patch_row, taps.count};
}

#if !STAGED
/* An item makes `batch` successive pixels. */
KERNEL wrap(global const Stored *restrict in, global Stored *restrict out, Patches patches, Axis y, Axis x,
            index_t size, index_t batch)
{
    const index_t first = get_global_id(0) * batch;
    for (index_t i = first; i < min(first + batch, size); i++) {
        index_t row = i;
        Taps taps = taps_on(&x, take_digit(&row, x.image));
        const Rows rows = rows_on(&patches, &y, &x, row);
        State total = identity(), error = identity();
        for (; taps.count > 0; taps.count--, taps.tap += x.tap_step.value, taps.patch -= x.patch_step) {
            const index_t at = rows.at + taps.patch * patches.patch_stride + taps.tap * patches.tap_stride;
            accumulate(&total, &error, add_up(in, at, rows.step, rows.count));
        }
        out[i] = JOIN(encode_, IN)(finish(total, 0));
    }
}
#else
#define PADDED(slot) ((slot) + (slot) / 32)

/* TX items make TX adjacent pixels of a row. There is a slot for each column of each patch that reaches them. First
 * the items sum the slots over the rows of patches, which reads adjacent taps together; then each adds up the slots
 * that fall on its pixel. Wide windows take several `rounds`. There is no dilation along x. */
KERNEL wrap(global const Stored *restrict in, global Stored *restrict out, Patches patches, Axis y, Axis x,
            index_t row_count, Divisor tiles, index_t rounds)
{
    local State staged[GROUP / TX][PADDED(TX * SLOTS)];
    local State *slots = staged[get_local_id(0) / TX];
    const uint rank = get_local_id(0) % TX;
    index_t row = get_group_id(0);
    const index_t left = take_digit(&row, tiles) * TX, window = x.window.value;
    row = row * (GROUP / TX) + get_local_id(0) / TX;

    const bool writes = row < row_count && left + rank < x.image.value;
    const Rows rows = rows_on(&patches, &y, &x, min(row, row_count - 1));
    const index_t padded = left + x.padding, first_patch = padded < window ? 0 : divide(padded - window, x.stride) + 1;
    Taps taps = taps_on(&x, left + rank);
    taps.count = writes ? taps.count : 0;

    /* This pixel's slots, from the lowest. */
    const index_t slot_step = window - x.stride.value;
    index_t slot = (taps.patch - first_patch) * window + taps.tap - (taps.count - 1) * slot_step;

    State total = identity(), error = identity();
    for (index_t base = 0; base < rounds * (TX * SLOTS); base += TX * SLOTS) {
#pragma unroll 2
        for (uint k = rank; k < TX * SLOTS; k += TX) {
            index_t patch = base + k;
            const index_t tap = take_digit(&patch, x.window);
            patch += first_patch;
            if (patch < x.patches && patch * x.stride.value + tap - padded < TX)
                slots[PADDED(k)] = add_up(in, rows.at + patch * patches.patch_stride + tap * patches.tap_stride,
                                          rows.step, rows.count);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (; taps.count > 0 && slot - base < TX * SLOTS; taps.count--, slot += slot_step)
            accumulate(&total, &error, slots[PADDED(slot - base)]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (writes)
        out[row * x.image.value + left + rank] = JOIN(encode_, IN)(finish(total, 0));
}
#endif
