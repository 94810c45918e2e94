/* A group takes `span` elements, and each item every GROUPth of them. An item whose attempt is accepted goes on to its
 * next element while others try again, so a warp does not wait for its unluckiest lane at each. */

KERNEL sample(SOURCE_PARAMETERS, global Stored *restrict out, index_t size, index_t span, ulong key, ulong stream,
              ulong position)
{
    const Source source = SOURCE;
    const index_t group_first = get_group_id(0) * span, end = min(group_first + span, size);
    const index_t first = group_first + get_local_id(0);
    Sampler sampler;
    Method method;
    uint attempts = 0;
    for (index_t i = first; i < end;) {
        if (attempts == 0 && (!FIXED || i == first)) {
            const Law law = load_law(&source, i);
            sampler = sampler_of(law, method = method_of(law));
        }
        const Outcome outcome = outcome_of(sampler, method, nth_block(key, stream, position + i, attempts++));
        if (outcome.is_accepted || attempts == MOST_ATTEMPTS) {
            out[i] = outcome.is_accepted ? outcome.value : NO_VALUE;
            i += GROUP;
            attempts = 0;
        }
    }
}
