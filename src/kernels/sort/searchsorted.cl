/* Looks each value up in its line of the table. `per_line` values share a line. An item takes `span` values.
 *
 *   SEARCHES   how many it looks up at once
 *   RIGHT      equal entries come before a value */

KERNEL searchsorted(SOURCE_PARAMETERS, global const Sought *restrict table, index_t length, Divisor per_line,
                    global long *restrict out, index_t size, index_t span)
{
    const Source source = SOURCE;
    const index_t first = get_global_id(0) * span, end = min(first + span, size);
    for (index_t i = first; i < end; i += SEARCHES) {
        In values[SEARCHES];
        index_t lines[SEARCHES], at[SEARCHES];
        UNROLLED (l, SEARCHES) {
            values[l] = load(&source, min(i + l, end - 1));
            at[l] = lines[l] = divide(min(i + l, end - 1), per_line) * length;
        }
        search(at, values, SEARCHES, table, length, RIGHT);
        UNROLLED (l, SEARCHES)
            out[min(i + l, end - 1)] = at[l] - lines[l];
    }
}
