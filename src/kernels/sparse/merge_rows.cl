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

INLINE uint column_at(global const uint *indices, uint at, uint end)
{
    return at < end ? indices[at] : NO_COLUMN;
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
        heads->column[w] = column_at(all->indices, heads->at[w], heads->end[w]);
}

typedef struct {
    uint way, at, column;
} Entry;

/* Takes the entry with the least column, from the first row that has it. Selecting the row, and not branching to it,
 * lets all the items of a warp wait for their next columns together. */
INLINE Entry take_least(Heads *heads, global const uint *indices)
{
    Entry least = {0, heads->at[0], heads->column[0]};
    uint end = heads->end[0];
    FOR_WAYS (w) {
        const bool is_less = heads->column[w] < least.column;
        least = (Entry){is_less ? w : least.way, is_less ? heads->at[w] : least.at,
                        is_less ? heads->column[w] : least.column};
        end = is_less ? heads->end[w] : end;
    }
    const uint next = column_at(indices, least.at + 1, end);
    FOR_WAYS (w) {
        heads->at[w] += w == least.way;
        heads->column[w] = w == least.way ? next : heads->column[w];
    }
    return least;
}

KERNEL count_entries(MERGE_PARAMETERS, global uint *restrict counts, index_t count, index_t span)
{
    const Merges all = MERGES;
    const index_t first = get_global_id(0) * span;
    for (index_t task = first; task < min(first + span, count); task++) {
        Heads heads;
        begin_task(&heads, &all, task);
        uint entries = 0, previous = NO_COLUMN;
        for (Entry entry; (entry = take_least(&heads, indices)).column != NO_COLUMN; previous = entry.column)
            entries += entry.column != previous;
        counts[task] = entries;
    }
}

/* The latest entries of a sum. A GPU stores them SECTOR at a time: its items each write a stream of their own, and a
 * sector that leaves the cache half written must be read back first. */
#define SECTOR 8

typedef struct {
    union {
        uint each[SECTOR];
        bytes16 bits[2];
    } columns;
    union {
        Stored each[SECTOR];
        bytes16 bits[(sizeof(Stored) + 1) / 2];
    } values;
} Latest;

/* The last `count` of them, which end at `end`. */
INLINE void store_latest(const Latest *latest, global uint *indices, global Stored *out, uint end, uint count)
{
    if (count == SECTOR && sizeof(Stored) > 1) {
        UNROLLED (k, 2)
            ((global bytes16 *)(indices + end - SECTOR))[k] = latest->columns.bits[k];
        UNROLLED (k, sizeof(Stored) / 2)
            ((global bytes16 *)(out + end - SECTOR))[k] = latest->values.bits[k];
        return;
    }
    UNROLLED (k, SECTOR)
        if (k + count >= SECTOR)
            indices[end + k - SECTOR] = latest->columns.each[k], out[end + k - SECTOR] = latest->values.each[k];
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
        State sum = identity();
        Latest latest = {0};
        uint place = places[task], stored = place;
        for (Entry entry = take_least(&heads, indices), next; entry.column != NO_COLUMN; entry = next) {
            const In value = JOIN(decode_, IN)(values[entry.at]);
            next = take_least(&heads, indices);
            In weight = weights[0];
            FOR_WAYS (w)
                weight = w == entry.way ? weights[w] : weight;
            const In term = TIMES(weight, value);
            sum = combine(sum, lift(term, 0));
            if (next.column == entry.column)
                continue;
            UNROLLED (k, SECTOR - 1)
                latest.columns.each[k] = latest.columns.each[k + 1], latest.values.each[k] = latest.values.each[k + 1];
            latest.columns.each[SECTOR - 1] = entry.column;
            latest.values.each[SECTOR - 1] = encode(finish(sum, (Folded){0}));
            sum = identity();
            if (++place % SECTOR == 0 || next.column == NO_COLUMN) {
                store_latest(&latest, out_indices, out, place, place - stored);
                stored = place;
            }
        }
    }
}
