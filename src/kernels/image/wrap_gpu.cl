/* TX items make TX adjacent pixels of a row. There is a slot for each column of each patch that reaches them. First
 * the items sum the slots over the rows of patches, which reads adjacent taps together; then each adds up the slots
 * that fall on its pixel. Wide windows take several `rounds`. There is no dilation along x.
 *
 *   SLOTS   for each item, in one round */

#define PADDED(slot) ((slot) + (slot) / 32)

KERNEL wrap(global const Stored *restrict in, global Stored *restrict out, Patches patches, WrapAxis y, WrapAxis x,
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
