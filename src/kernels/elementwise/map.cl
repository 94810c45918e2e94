/* Evaluates an expression into an array. A GPU item takes one pack, and a CPU item `span` elements in a row. */

BODY void map_span(SOURCE_PARAMETERS, global const Stored *restrict table, global Stored *restrict out, index_t size,
                   index_t span, index_t item)
{
    const Source source = SOURCE;
    const Target target = {out, size - 1};
#if GROUP == 1
    index_t i = item * span;
    const index_t end = min(i + span, size);
    for (; i + LANES <= end; i += LANES)
        map_pack(&source, table, target, i);
#else
    index_t i = item * LANES;
    const index_t end = size;
    if (i + LANES <= end) {
        map_pack(&source, table, target, i);
        return;
    }
#endif
#pragma unroll 1
    for (; i < end; i++)
        map_element(&source, table, target, i);
}

KERNEL map(SOURCE_PARAMETERS,
#if GATHER
           global const Stored *restrict table,
#endif
           global Stored *restrict out, index_t size, index_t span)
{
#if !GATHER
    global const Stored *table = 0;
#endif
    map_span(SOURCE_ARGUMENTS, table, out, size, span, get_global_id(0));
}
