/* An item takes `span` elements, a tile at a time. It lists those that one method serves, makes an attempt for all of
 * them as vectors, and closes up the list over the accepted ones, until it is empty. So the vectors stay full. */

#define TILE 512

INLINE void sample_tile(const Source *source, global Stored *restrict out, index_t first, uint length, Method method,
                        ulong key, ulong stream, ulong position)
{
    const Law first_law = load_law(source, first);
    if (FIXED && method_of(first_law) != method)
        return;
    const Sampler fixed = sampler_of(first_law, method);

    uint waiting[TILE + LANES], count = 0;
    int is_accepted[TILE];
    Stored values[TILE];
    for (uint i = 0; i < length; i++) {
        waiting[count] = i;
        count += FIXED || method_of(load_law(source, first + i)) == method;
    }
    for (uint attempts = 0; count && attempts < MOST_ATTEMPTS; attempts++) {
        FOR_LANES (l) /* fills the last vector */
            waiting[count + l] = waiting[0];
        for (size_t start = 0; start < count; start += LANES) {
            EACH_LANE (l) {
                const index_t i = first + waiting[start + l];
                const Sampler sampler = FIXED ? fixed : sampler_of(load_law(source, i), method);
                const Outcome outcome = outcome_of(sampler, method, nth_block(key, stream, position + i, attempts));
                values[start + l] = outcome.is_accepted ? outcome.value : NO_VALUE;
                is_accepted[start + l] = outcome.is_accepted;
            }
        }
        uint kept = 0;
        for (uint j = 0; j < count; j++) {
            out[first + waiting[j]] = values[j];
            waiting[kept] = waiting[j];
            kept += !is_accepted[j];
        }
        count = kept;
    }
}

BODY void sample_span(SOURCE_PARAMETERS, global Stored *restrict out, index_t first, index_t end, ulong key,
                      ulong stream, ulong position)
{
    const Source source = SOURCE;
    for (; first < end; first += TILE) {
        const uint length = min(end - first, (index_t)TILE);
        sample_tile(&source, out, first, length, BY_REJECTION, key, stream, position);
        if (CAN_INVERT)
            sample_tile(&source, out, first, length, BY_INVERSION, key, stream, position);
        sample_tile(&source, out, first, length, NOT_AT_ALL, key, stream, position);
    }
}

KERNEL sample(SOURCE_PARAMETERS, global Stored *restrict out, index_t size, index_t span, ulong key, ulong stream,
              ulong position)
{
    const index_t first = get_global_id(0) * span;
    sample_span(SOURCE_ARGUMENTS, out, first, min(first + span, size), key, stream, position);
}
