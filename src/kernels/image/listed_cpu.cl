/* An item takes `span` batches of results. Each row of `width` has `batches`. */

KERNEL listed(SOURCE_PARAMETERS, global const long *restrict distances, index_t taps,
              global Stored *restrict out GIVEN_PARAMETERS, index_t width, Divisor batches, index_t count, index_t span)
{
    const Source source = SOURCE;
    const Input input = {{taps}, distances};
    const index_t first = get_global_id(0) * span;
    for (index_t job = first; job < min(first + span, count); job++) {
        index_t row = job;
        const index_t x = take_digit(&row, batches) * BATCH, i = row * width + x;
        Out results[BATCH];
        apply(results, BATCH, (Around){&input, {FIRST_TAP(source, i)}}, GIVEN);
        for (index_t l = 0; l < min(width - x, (index_t)BATCH); l++)
            out[i + l] = encode(results[l]);
    }
}
