/* Stores an element or a pack of the expression.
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

/* The leaves that kept values go to are dense and aligned. */
#define KEEP_ELEMENT(n, value, T, number, Bits) source->leaf##number[place.at[number]] = encode_##T(element.tap##n);
#define KEEP_PACK(n, value, T, number, Bits)                                         \
    {                                                                                \
        union {                                                                      \
            T##_stored lane[LANES];                                                  \
            Bits bits;                                                               \
        } kept;                                                                      \
        FOR_LANES (l)                                                                \
            kept.lane[l] = encode_##T(pack.tap##n[l]);                               \
        STREAM(kept.bits, (global Bits *)(source->leaf##number + place.at[number])); \
    }

INLINE void map_element(const Source *source, global const Stored *table, Target target, index_t i)
{
    const Place place = locate(&source->geometry, i);
    const Loaded element = load_element(source, i);
    store(target, STRIDED ? place.at[BESIDE] : i, RESULT(element.result));
    KEPT(KEEP_ELEMENT)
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
    KEPT(KEEP_PACK)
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
