/* Adds up rows of a sparse matrix, each times its weight, by merging them as Gremse and others do. Every row is in
 * order of columns, so the next entry of the sum is at the least column that any row has left. An item takes `span`
 * tasks. backend/sparse.h says what those are. The load gives the weights.
 *
 *   WAYS   the most rows in a merge */

#define NO_COLUMN UINT_MAX
#define FOR_WAYS(w) _Pragma("unroll") for (uint w = 0; w < WAYS; w++)

#define MERGE_PARAMETERS                                                                                        \
    global const uint *restrict starts, global const uint *restrict picks, global const uint *restrict offsets, \
        global const uint *restrict indices, global const uint *restrict first_task,                            \
        global const uint *restrict sum_of_task
#define MERGES ((Merges){starts, picks, offsets, indices, first_task, sum_of_task})

typedef struct {
    global const uint *starts, *picks, *offsets, *indices, *first_task, *sum_of_task;
} Merges;

/* What is left of each row, and the column that it has next. */
typedef struct {
    uint first_pick, last_pick, at[WAYS], end[WAYS], column[WAYS];
} Heads;

OUTLINE uint first_from(global const uint *indices, uint at, uint end, uint column)
{
    while (at < end) {
        const uint middle = at + (end - at) / 2;
        if (indices[middle] < column)
            at = middle + 1;
        else
            end = middle;
    }
    return at;
}

/* Each part has the columns of an equal share of the longest row. */
INLINE void narrow_to_part(Heads *heads, global const uint *indices, uint part, uint parts)
{
    uint start = 0, length = 0;
    FOR_WAYS (w)
        if (heads->end[w] - heads->at[w] > length)
            start = heads->at[w], length = heads->end[w] - start;
    const uint low = part ? indices[start + (ulong)length * part / parts] : 0;
    const uint high = part + 1 < parts ? indices[start + (ulong)length * (part + 1) / parts] : NO_COLUMN;
    FOR_WAYS (w) {
        heads->at[w] = first_from(indices, heads->at[w], heads->end[w], low);
        heads->end[w] = first_from(indices, heads->at[w], heads->end[w], high);
    }
}

INLINE void look_ahead(Heads *heads, uint w, global const uint *indices)
{
    heads->column[w] = heads->at[w] < heads->end[w] ? indices[heads->at[w]] : NO_COLUMN;
}

INLINE void begin_task(Heads *heads, const Merges *all, uint task)
{
    const uint merge = all->sum_of_task ? all->sum_of_task[task] : task;
    heads->first_pick = all->starts[merge], heads->last_pick = all->starts[merge + 1];
    FOR_WAYS (w) {
        heads->at[w] = heads->end[w] = 0;
        if (heads->first_pick + w < heads->last_pick) {
            const uint row = all->picks[heads->first_pick + w];
            heads->at[w] = all->offsets[row], heads->end[w] = all->offsets[row + 1];
        }
    }
    const uint parts = all->first_task ? all->first_task[merge + 1] - all->first_task[merge] : 1;
    if (parts > 1)
        narrow_to_part(heads, all->indices, task - all->first_task[merge], parts);
    FOR_WAYS (w)
        look_ahead(heads, w, all->indices);
}

INLINE uint least_column(const Heads *heads)
{
    uint least = NO_COLUMN;
    FOR_WAYS (w)
        least = heads->column[w] < least ? heads->column[w] : least;
    return least;
}

KERNEL count_entries(MERGE_PARAMETERS, global uint *restrict counts, index_t count, index_t span)
{
    const Merges all = MERGES;
    const index_t first = get_global_id(0) * span;
    for (index_t task = first; task < min(first + span, count); task++) {
        Heads heads;
        begin_task(&heads, &all, task);
        uint entries = 0;
        for (uint column; (column = least_column(&heads)) != NO_COLUMN; entries++)
            FOR_WAYS (w)
                if (heads.column[w] == column) {
                    heads.at[w]++;
                    look_ahead(&heads, w, indices);
                }
        counts[task] = entries;
    }
}

KERNEL sum_rows(SOURCE_PARAMETERS, MERGE_PARAMETERS, global const Stored *restrict values,
                global const uint *restrict places, global uint *restrict out_indices, global Stored *restrict out,
                index_t count, index_t span)
{
    const Source source = SOURCE;
    const Merges all = MERGES;
    const index_t first = get_global_id(0) * span;
    for (index_t task = first; task < min(first + span, count); task++) {
        Heads heads;
        begin_task(&heads, &all, task);
        In weights[WAYS];
        FOR_WAYS (w)
            weights[w] = heads.first_pick + w < heads.last_pick ? load(&source, heads.first_pick + w) : (In)0;
        for (uint column, place = places[task]; (column = least_column(&heads)) != NO_COLUMN; place++) {
            State sum = identity();
            FOR_WAYS (w)
                if (heads.column[w] == column) {
                    const In value = JOIN(decode_, IN)(values[heads.at[w]++]), term = TIMES(weights[w], value);
                    sum = combine(sum, lift(term, 0));
                    look_ahead(&heads, w, indices);
                }
            out_indices[place] = column;
            out[place] = encode(finish(sum, (Folded){0}));
        }
    }
}
