/* Carries a filter's state from chunk to chunk. A part that starts in state s ends in M s + e, where M is a power of
 * the state matrix, and e is where it would end from 0. A group walks through the parts of a few wholes, with one slot
 * for each element of each whole's state.
 *
 * On the way up, a walk starts from 0, and gives the whole its e. On the way down, `wholes` holds the true state at the
 * start of each, or is NULL for zeros, and the walk replaces each part's e with its true start.
 *
 * For a narrow filter, M s is a small difference of large products. So both are pairs of numbers, which together have
 * twice the precision. A complex state is a real one of twice the length.
 *
 *   REAL_NAME   float or double
 *   SLOTS       at least the length of a state */

typedef REAL_NAME Real;
typedef JOIN(REAL_NAME, 2) Pair; /* x + y, where x is that sum, rounded */

INLINE Pair exact_sum(Real a, Real b)
{
    const Real sum = a + b, taken = sum - a;
    return (Pair)(sum, (a - (sum - taken)) + (b - taken));
}

INLINE Pair read_pair(global const Real *numbers, index_t words, index_t at)
{
    return (Pair)(numbers[at * words], words == 2 ? numbers[at * 2 + 1] : 0);
}

INLINE void write_pair(global Real *numbers, index_t words, index_t at, Pair value)
{
    numbers[at * words] = value.x;
    if (words == 2)
        numbers[at * 2 + 1] = value.y;
}

/* One row of M s + e. `row` is its first entry, and M lies column by column. */
INLINE Pair apply_row(global const Real *row, uint columns, uint stride, local const Pair *state, Pair added)
{
    Real sum = 0, lost = 0;
    for (uint j = 0; j < columns; j++) {
        const Pair m = vload2(j * stride, row), s = state[j];
        /* An entry that has decayed to 0 still passes an infinity on, as each single step would. */
        const Real product = m.x == 0 && fabs(s.x) == INFINITY ? s.x : m.x * s.x;
        const Pair grown = exact_sum(sum, product);
        sum = grown.x;
        lost += grown.y + (fma(m.x, s.x, -product) + (m.x * s.y + m.y * s.x));
    }
    const Pair total = exact_sum(sum, added.x);
    lost += total.y + added.y;
    return fabs(lost) < INFINITY ? exact_sum(total.x, lost) : (Pair)(total.x, 0);
}

KERNEL carry(global const Real *restrict table, global Real *restrict parts, global Real *restrict wholes,
             CarryLevel level)
{
    local Pair walks[2][SLOTS]; /* before and after a part, in turn */
    const index_t states = level.states.value, first = get_group_id(0) * level.per_group;
    const uint slots = min(level.per_group, level.wholes - first) * states;
    for (uint slot = get_local_id(0); slot < slots; slot += GROUP)
        walks[0][slot] =
            level.descends && wholes ? read_pair(wholes, level.whole_words, first * states + slot) : (Pair)0;

    for (index_t k = 0; k < level.fan; k++) {
#if GROUP > 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        for (uint slot = get_local_id(0); slot < slots; slot += GROUP) {
            index_t outer = first * states + slot;
            const index_t row = take_digit(&outer, level.states), column = take_digit(&outer, level.inner);
            const index_t part = take_digit(&outer, level.wholes_in_line) * level.fan + k;
            Pair value = walks[k % 2][slot];
            if (part < level.count) {
                const index_t at = ((outer * level.count + part) * level.inner.value + column) * states + row;
                const Pair added = read_pair(parts, level.part_words, at);
                if (level.descends)
                    write_pair(parts, level.part_words, at, value);
                /* A section never hears from later ones, not even of a NaN. */
                const uint columns = (divide(row, level.states_in_section) + 1) * level.states_in_section.value;
                value =
                    apply_row(table + level.power_at + 2 * row, columns, states, walks[k % 2] + (slot - row), added);
            }
            walks[(k + 1) % 2][slot] = value;
        }
    }

    for (uint slot = get_local_id(0); !level.descends && slot < slots; slot += GROUP)
        write_pair(wholes, level.whole_words, first * states + slot, walks[level.fan % 2][slot]);
}

/* With an `ahead` of 0, adds `by` to the states. Otherwise takes away the numbers that lie that far ahead in `by`, and
 * where either is not finite, leaves 0, since there is nothing to correct. An item takes `span` numbers. */
KERNEL adjust(global Real *restrict states, global const Real *restrict by, index_t ahead, index_t size, index_t span)
{
    const index_t first = get_global_id(0) * span, end = min(first + span, size);
    for (index_t i = first; i < end; i++) {
        const Real other = by[min(i + ahead, size - 1)], gap = states[i] - other;
        states[i] = ahead == 0 ? states[i] + other : fabs(gap) < INFINITY ? gap : 0;
    }
}
