/* Evaluates an expression into an array. A GPU item takes one pack, and a CPU item `span` elements in a row.
 *
 *   STRIDED   the array is not dense: its layout is BESIDE the leaves'
 *   STEPS     ... and its last axis is not dense either
 *   GATHER    the expression gives places in `table`, and the elements there are what is stored */

#if GATHER
#define RESULT(value) table[value]
#else
#define RESULT(value) value
#endif

#ifndef STRIDED
#define STRIDED 0
#define STEPS 0
#endif

INLINE void map_element(const Source *source, global const Stored *table, Target target, index_t i)
{
    store(target, STRIDED ? locate(&source->geometry, i).at[BESIDE] : i, RESULT(load(source, i)));
}

INLINE void map_pack(const Source *source, global const Stored *table, Target target, index_t i)
{
    const Place place = locate(&source->geometry, i);
    if (STRIDED && !holds_whole_pack(&source->geometry, place)) {
#pragma unroll 1
        for (uint l = 0; l < LANES; l++)
            map_element(source, table, target, i + l);
        return;
    }
    const Pack pack = load_pack(source, i);
    OutPack values;
    FOR_LANES (l)
        values.lane[l] = RESULT(pack.lane[l]);
    if (STEPS) {
        FOR_LANES (l)
            store(target, place.at[BESIDE] + l * source->geometry.leaves[BESIDE].strides[RANK - 1], values.lane[l]);
    } else {
        store_pack(target, STRIDED ? place.at[BESIDE] : i, values);
    }
}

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
