/* Adds a `span` of the weights into a table that is the item's own. Until the end, each sum lies beside its error.
 *
 *   NUMBER   the type of a bin's number */

KERNEL add_weights(SOURCE_PARAMETERS, global const JOIN(NUMBER, _stored) *restrict numbers, global State *restrict sums,
                   global Stored *restrict tables, index_t bins, index_t size, index_t span)
{
    const Source source = SOURCE;
    const index_t item = get_global_id(0), end = min(item * span + span, size);
    sums += item * 2 * bins;
    for (index_t i = 0; i < 2 * bins; i++)
        sums[i] = 0;
    for (index_t i = item * span; i < end; i++) {
        global State *pair = sums + 2 * (index_t)JOIN(decode_, NUMBER)(numbers[i]);
        State total = pair[0], error = pair[1];
        accumulate(&total, &error, load(&source, i));
        pair[0] = total;
        pair[1] = error;
    }
    for (index_t bin = 0; bin < bins; bin++)
        tables[item * bins + bin] = sums[2 * bin];
}
