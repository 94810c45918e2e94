/* A filter whose state is too long for an item's registers. A group takes one whole line, and its items share each
 * step's work on the state. `scratch` has two copies of that for each line, which take turns, and each ends in a 0. */

INLINE void shift_state(global In *restrict next, global const In *restrict state, global const In *restrict b,
                        global const In *restrict a, index_t order, Sample x, Sample y)
{
    for (size_t k = get_local_id(0); k < order; k += GROUP)
        next[k] = element_of(minus(plus(sample_of(state[k + 1]), times(b[k + 1], x)), times(a[k + 1], y)));
}

KERNEL run_long(SOURCE_PARAMETERS, global const In *restrict coefficients, global const In *restrict starts,
                global In *restrict ends, global In *restrict out, global In *scratch, index_t order, index_t length,
                Divisor inner)
{
    const Source source = SOURCE;
    const index_t line = get_group_id(0), me = get_local_id(0), room = order + 1;
    index_t outer = line;
    const index_t column = take_digit(&outer, inner);
    global In *copies = scratch + line * 2 * room;
    for (index_t k = me; k < room; k += GROUP)
        copies[k] = copies[room + k] = starts && k < order ? starts[line * order + k] : (In)0;

    for (index_t step = 0; step < length; step++) {
#if GROUP > 1
        barrier(CLK_GLOBAL_MEM_FENCE);
#endif
        global const In *state = copies + step % 2 * room;
        const index_t at = (outer * length + step) * inner.value + column;
        const Sample x = sample_of(load(&source, at)), y = plus(sample_of(state[0]), times(coefficients[0], x));
        shift_state(copies + (step + 1) % 2 * room, state, coefficients, coefficients + room, order, x, y);
        if (me == 0)
            out[at] = element_of(y);
    }

    for (index_t k = me; ends && k < order; k += GROUP)
        ends[line * order + k] = copies[length % 2 * room + k];
}
