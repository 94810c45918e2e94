/* The product of two sparse matrices, a row at a time, as Gustavson does it. A row's columns meet in a hash table that
 * is sized for that row, and so stays in the cache. They come out in the order that they were first met. Each item has
 * a table of its own, and takes the next BLOCK rows that no item has, since rows differ widely in their work. The load
 * gives the first matrix's values. */

#define BLOCK 32
#define NO_COLUMN UINT_MAX

#define PRODUCT_PARAMETERS                                                                                      \
    global const uint *restrict starts, global const uint *restrict picks, global const uint *restrict offsets, \
        global const uint *restrict indices, index_t rows, index_t columns, global uint *restrict tables,       \
        index_t room, global uint *taken
#define FOR_OWN_ROWS(row)                                                     \
    for (index_t block; (block = (index_t)atomic_inc(taken) * BLOCK) < rows;) \
        for (index_t row = block; row < min(block + BLOCK, rows); row++)

typedef struct {
    global uint *columns;
    uint mask, multiplier, shift;
} Table;

/* At most a quarter full, where there is room. If it has a slot for every column, each goes straight to its own. */
INLINE Table empty_table(global uint *memory, ulong most, index_t columns, index_t room)
{
    const uint bits = 64 - clz(max(min(min(4 * most, (ulong)columns), (ulong)room), 16UL) - 1);
    const size_t size = (size_t)1 << bits;
    for (size_t slot = 0; slot < size; slot++)
        memory[slot] = NO_COLUMN;
    return size >= columns ? (Table){memory, size - 1, 1, 0} : (Table){memory, size - 1, 0x9e3779b1u, 32 - bits};
}

/* The slot that has the column, or else an empty one. */
INLINE uint slot_of(Table table, uint column)
{
    uint slot = column * table.multiplier >> table.shift;
    while (min(table.columns[slot] ^ column, ~table.columns[slot]))
        slot = (slot + 1) & table.mask;
    return slot;
}

#define AHEAD 8 /* picks, by which the second matrix is fetched early: its offsets twice as far */
#define FETCH_AHEAD(k, last, array)                      \
    PREFETCH(offsets + picks[min(k + 2 * AHEAD, last)]); \
    PREFETCH(array + offsets[picks[min(k + AHEAD, last)]])

KERNEL count_entries(PRODUCT_PARAMETERS, global uint *restrict counts)
{
    const uint last = starts[rows] - 1;
    FOR_OWN_ROWS (row) {
        ulong products = 0;
        for (uint k = starts[row]; k < starts[row + 1]; k++) {
            FETCH_AHEAD(k, last, indices);
            products += offsets[picks[k] + 1] - offsets[picks[k]];
        }
        const Table table = empty_table(tables + get_global_id(0) * 2 * room, products, columns, room);
        uint count = 0;
        for (uint k = starts[row]; k < starts[row + 1]; k++) {
            for (uint at = offsets[picks[k]], end = offsets[picks[k] + 1]; at < end; at++) {
                const uint column = indices[at], slot = slot_of(table, column);
                count += table.columns[slot] == NO_COLUMN;
                table.columns[slot] = column;
            }
        }
        counts[row] = count;
    }
}

KERNEL sum_rows(SOURCE_PARAMETERS, PRODUCT_PARAMETERS, global const Stored *restrict values,
                global const uint *restrict places, global uint *restrict out_indices, global Stored *restrict out)
{
    const Source source = SOURCE;
    const uint last = starts[rows] - 1;
    global uint *own = tables + get_global_id(0) * 2 * room, *place_in_slot = own + room;
    FOR_OWN_ROWS (row) {
        uint next = places[row];
        const Table table = empty_table(own, places[row + 1] - next, columns, room);
        for (uint place = next; place < places[row + 1]; place++)
            out[place] = (Stored)0;
        for (uint k = starts[row]; k < starts[row + 1]; k++) {
            FETCH_AHEAD(k, last, indices);
            FETCH_AHEAD(k, last, values);
            const In weight = load(&source, k);
            for (uint at = offsets[picks[k]], end = offsets[picks[k] + 1]; at < end; at++) {
                const uint column = indices[at], slot = slot_of(table, column);
                const bool is_new = table.columns[slot] == NO_COLUMN;
                const uint place = is_new ? next : place_in_slot[slot];
                next += is_new;
                table.columns[slot] = out_indices[place] = column;
                place_in_slot[slot] = place;
                const In value = JOIN(decode_, IN)(values[at]), term = TIMES(weight, value);
                out[place] = encode(finish(combine((State)out[place], lift(term, 0)), (Folded){0}));
            }
        }
    }
}
