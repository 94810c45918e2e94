/* Sends each value, whose layout is BESIDE the leaves', to the place that the expression gives, unless that is below
 * 0. An item takes `span` values in order. */

KERNEL scatter(SOURCE_PARAMETERS, global const ELEMENT *restrict values, global ELEMENT *restrict out, index_t size,
               index_t span)
{
    const Source source = SOURCE;
    const index_t first = get_global_id(0) * span, end = min(first + span, size);
    for (index_t i = first; i < end; i++) {
        const In place = load(&source, i);
        if (place >= 0)
            out[place] = values[locate(&geometry, i).at[BESIDE]];
    }
}
