/* The root of unity for each exponent. */

KERNEL unit_roots(SOURCE_PARAMETERS, global Complex *restrict out, global const Complex *restrict table, bytes8 order,
                  index_t shift, index_t count, index_t span)
{
    const Source source = SOURCE;
    const index_t first = get_global_id(0) * span;
    for (index_t i = first; i < min(first + span, count); i++)
        out[i] = root(table, shift, (ulong)load(&source, i) % order);
}
