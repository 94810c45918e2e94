/* Evaluates an expression into a dense array. A GPU item takes one pack, and a CPU item `span` elements in a row. */

INLINE void map_pack(const Source *source, Target target, index_t i)
{
    const Pack pack = load_pack(source, i);
    OutPack values;
    FOR_LANES (l)
        values.lane[l] = pack.lane[l];
    store_pack(target, i, values);
}

KERNEL map(SOURCE_PARAMETERS, global Stored *restrict out, index_t size, index_t span)
{
    const Source source = SOURCE;
    const Target target = {out, size - 1};
#if GROUP == 1
    index_t i = get_global_id(0) * span;
    const index_t end = min(i + span, size);
    for (; i + LANES <= end; i += LANES)
        map_pack(&source, target, i);
#else
    index_t i = get_global_id(0) * LANES;
    const index_t end = size;
    if (i + LANES <= end) {
        map_pack(&source, target, i);
        return;
    }
#endif
#pragma unroll 1
    for (; i < end; i++)
        store(target, i, load(&source, i));
}
