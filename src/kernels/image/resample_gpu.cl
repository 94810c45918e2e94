/* The results are taken as rows of `width`, and a group has a tile of them that is 32 wide. An item's batch is spread
 * down the tile. With `in_patches`, each 32 items have 8 by 4 results and not a line of them, so that however the image
 * is turned, their taps lie in few of its rows. */

#define ROWS (GROUP / 32)

KERNEL resample(SOURCE_PARAMETERS, SAMPLER_PARAMETERS, index_t in_patches, index_t width, Divisor tiles_across,
                index_t size)
{
    const Sampler sampler = SAMPLER;
    const uint item = get_local_id(0);
    index_t tile = get_group_id(0);
    const index_t x = take_digit(&tile, tiles_across) * 32 + (in_patches ? item / 32 % 4 * 8 + item % 8 : item % 32);
    const index_t y = tile * (ROWS * BATCH) + (in_patches ? item / 128 * 4 + item / 8 % 4 : item / 32);

    const index_t first = y * width + x, step = ROWS * width, end = x < width ? size : 0;

    Batch batch;
    uint wrong = (1 << BATCH) - 1;
    if (has_room(&images)) {
        UNROLLED (l, BATCH)
            load_lane(&batch, l, &sampler, points, min(first + l * step, size - 1));
        Out results[BATCH];
        UNROLLED (l, BATCH) {
            uint is_wrong;
            results[l] = sample_within(&sampler, &batch, l, &is_wrong);
            wrong ^= !is_wrong << l;
        }
        UNROLLED (l, BATCH)
            if (first + l * step < end)
                out[first + l * step] = encode(results[l]);
    }
    /* These start again from the load, so that the long way is compiled once and holds no registers. */
#pragma nounroll
    for (index_t i = first; wrong && i < end; i += step, wrong >>= 1) {
        if (wrong & 1) {
            load_lane(&batch, 0, &sampler, points, i);
            out[i] = encode(sample_anywhere(&sampler, &batch, 0));
        }
    }
}
