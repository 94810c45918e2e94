/* What the blocked factorisations move about between their panels and their products. */

/* Where the swap of rows i and `other` takes a row, or brings it from. */
INLINE uint after_swap(uint row, uint i, uint other)
{
    return row == i ? other : row == other ? i : row;
}

/* An item follows one row through all the swaps. */
KERNEL row_order(global int *order, global const int *restrict pivots, index_t steps, Divisor rows, index_t inverse,
                 index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t number = first; number < min(first + span, count); number++) {
        index_t matrix = number;
        uint row = take_digit(&matrix, rows);
#pragma unroll 8
        for (uint step = 0; step < steps; step++) {
            const uint i = inverse ? step : steps - 1 - step;
            row = after_swap(row, i, pivots[matrix * steps + i]);
        }
        order[number] = row;
    }
}

#if GROUP >= PANEL
/* Repeats a panel's swaps in the columns beside it, of which a group has PANEL. The swaps touch at most twice as many
 * rows as they are. It finds where each of those comes from, and then moves them all at once. */
KERNEL swap_rows(global Number *data, Block block, global const int *pivots, Block pivots_block, index_t top,
                 Divisor groups)
{
    local uint rows[2 * PANEL], sources[2 * PANEL];
    const uint steps = pivots_block.columns, level = get_local_id(0) / PANEL;
    index_t matrix = get_group_id(0);
    const index_t column = take_digit(&matrix, groups) * PANEL + get_local_id(0) % PANEL;
    for (uint i = get_local_id(0); i < 2 * steps; i += GROUP)
        rows[i] = i < steps ? pivots[place_in(pivots_block, matrix, 0, i)] : top + i - steps;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < 2 * steps; i += GROUP) {
        uint row = rows[i];
        for (uint step = steps; step-- > 0;)
            row = after_swap(row, top + step, rows[step]);
        sources[i] = row;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint moved = column < block.columns && column - top >= steps ? 2 * steps : 0;
    Number held[2 * PANEL * PANEL / GROUP];
    UNROLLED (k, 2 * PANEL * PANEL / GROUP) {
        const uint i = k * (GROUP / PANEL) + level;
        held[k] = i < moved ? data[place_in(block, matrix, sources[i], column)] : NUMBER(0);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    UNROLLED (k, 2 * PANEL * PANEL / GROUP) {
        const uint i = k * (GROUP / PANEL) + level;
        if (i < moved)
            data[place_in(block, matrix, rows[i], column)] = held[k];
    }
}
#endif

/* Householder's vectors with their ones and zeros, and the conjugate of each times its scale, or for an adjoint, times
 * the conjugate of that. Both are row-major. */
KERNEL unpack_reflectors(global const Number *packed, Block block, global const Number *scales, Block scales_block,
                         global Number *vectors, global Number *weighted, Divisor rows, Divisor columns,
                         index_t is_adjoint, index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t number = first; number < min(first + span, count); number++) {
        index_t matrix = number;
        const index_t j = take_digit(&matrix, columns), i = take_digit(&matrix, rows);
        const Number scale = scales[place_in(scales_block, matrix, 0, j)];
        const Number v = i > j ? packed[place_in(block, matrix, i, j)] : NUMBER(i == j);
        vectors[number] = v;
        weighted[number] = times(is_adjoint ? conjugate(scale) : scale, conjugate(v));
    }
}
