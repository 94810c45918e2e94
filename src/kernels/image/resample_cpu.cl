/* An item takes `span` batches of results, each of which is one pack. */

KERNEL resample(SOURCE_PARAMETERS, SAMPLER_PARAMETERS, index_t size, index_t count, index_t span)
{
    const Sampler sampler = SAMPLER;
    for (index_t job = get_global_id(0) * span, end = min(job + span, count); job < end; job++) {
        const index_t first = job * BATCH;
        index_t image = first;
        const index_t point = take_digit(&image, points);
        Batch batch;
        if (point + BATCH <= points.value) {
            FOR_AXES (axis) {
                const Source source = source_of(&sampler, axis);
                const Pack pack = load_pack(&source, point);
                FOR_LANES (l) {
                    batch.coordinates[axis][l] = pack.lane[l];
                    batch.images[l] = images.offset + image * images.image_stride;
                }
            }
        } else {
#pragma nounroll
            for (uint l = 0; l < BATCH; l++)
                load_lane(&batch, l, &sampler, points, min(first + l, size - 1));
        }
        Out results[BATCH];
        uint is_wrong[BATCH], any_is_wrong = 0;
        FOR_LANES (l)
            is_wrong[l] = 1;
        if (has_room(&images))
            EACH_LANE (l)
                results[l] = sample_within(&sampler, &batch, l, &is_wrong[l]);
        FOR_LANES (l)
            any_is_wrong |= is_wrong[l];
#pragma nounroll
        for (uint l = 0; any_is_wrong && l < BATCH; l++)
            if (is_wrong[l])
                results[l] = sample_anywhere(&sampler, &batch, l);

        if (first + BATCH <= size) {
            FOR_LANES (l)
                (out + first)[l] = encode(results[l]);
        } else {
            for (index_t i = first; i < size; i++)
                out[i] = encode(results[i - first]);
        }
    }
}
