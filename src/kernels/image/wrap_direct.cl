/* For any patches, in either shape: an item makes `batch` successive pixels, and gathers the taps of each. */

KERNEL wrap(global const Stored *restrict in, global Stored *restrict out, Patches patches, WrapAxis y, WrapAxis x,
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
