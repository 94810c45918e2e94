/* A group takes one tile. All its items fill local memory with the tile's input and its halo, and after the barrier
 * each computes a batch of results and writes them. The items are TX wide and GROUP / TX high. */

#define STAGED (STAGED_Z * STAGED_Y * STAGED_X)

#if TILED
INLINE Point staged_point(uint e)
{
    return (Point){STAGED_Z > 1 ? e / (STAGED_Y * STAGED_X) : 0, STAGED_Z > 1 ? e / STAGED_X % STAGED_Y : e / STAGED_X,
                   e % STAGED_X};
}

INLINE void fill_tile(local In *tile, const Input *input, Point first)
{
    const Point corner = plus(first, input->field.origin), size = input->field.size;
    if (is_interior(&input->field, first)) {
        const index_t start = flatten(input->image, corner, size);
        UNROLLED (round, (STAGED + GROUP - 1) / GROUP) {
            const uint e = min((uint)get_local_id(0) + round * GROUP, (uint)STAGED - 1);
            const In value = load(&input->source, start + flatten(0, staged_point(e), size));
            if (round < STAGED / GROUP || get_local_id(0) < STAGED % GROUP)
                tile[e] = value;
        }
    } else {
        for (uint e = get_local_id(0); e < STAGED; e += GROUP)
            tile[e] = load_anywhere(input, plus(corner, staged_point(e)));
    }
}
#endif

KERNEL stencil(SOURCE_PARAMETERS, Field field, In fill, global Stored *restrict out GIVEN_PARAMETERS)
{
    Input input = {SOURCE, field, fill};
    const Point first = enter_tile(&input, get_group_id(0));
    const Point own = {0, (uint)get_local_id(0) / TX * (BATCH_AXIS == Y ? BATCH : 1), (uint)get_local_id(0) % TX};
    Around around = {&input, plus(first, own)};
#if TILED
    local In tile[STAGED];
    fill_tile(tile, &input, first);
    barrier(CLK_LOCAL_MEM_FENCE);
    around.staged = tile + own.y * STAGED_X + own.x;
#endif

    const Point result = around.result,
                room = {field.results.z - result.z, field.results.y - result.y, field.results.x - result.x};
    const index_t along = BATCH_AXIS == Z ? room.z : BATCH_AXIS == Y ? room.y : room.x;
    const uint count = lies_in(result, field.results) ? min((along - 1) / BATCH_STEP + 1, (index_t)BATCH) : 0;
    Out results[BATCH];
    if (!TILED && is_interior(&field, first)) {
        around.interior = true; /* a constant in each branch */
        apply(results, count, around, GIVEN);
    } else {
        apply(results, count, around, GIVEN);
    }

    global Stored *to = out + flatten(input.image, result, field.results);
    UNROLLED (l, BATCH)
        if (l < count)
            to[flatten(0, batch_offset(l), field.results)] = encode(results[l]);
}
