/* The LU or QR factors of a tall panel of up to PANEL columns, in place. Each group has a part of the rows, and each
 * item one column of every DOWN-th row of those.
 *
 * A step needs something of every row: the best pivot, or the inner products of a column with the others. So pass t
 * finishes column t - 1, and on the way makes notes for column t, which it leaves on a board for every part to read:
 *
 *     board[matrix][t % 2][part][column]      and after the last part, row t itself
 *
 * Between two passes all the parts must meet. The end of a launch does that on any device.
 *
 *   PIVOTS   it is LU
 *   MEETS    the groups are few enough to be running all at once, and wait for each other within the launch */

#define DOWN (GROUP / PANEL)
#define CHUNK (DOWN * EACH) /* rows at a time */
#define COLUMN ((uint)get_local_id(0) % PANEL)
#define LEVEL ((uint)get_local_id(0) / PANEL)

/* What finishing a column takes, as one column of the panel sees it. */
typedef struct {
    Number top;    /* its element of the finished row */
    Number factor; /* what it loses for each unit of a row's multiplier */
    Number pivot;  /* these two are the same for every column */
    uint swapped;
} Step;

#if PIVOTS
typedef int Result;
typedef struct {
    Number value; /* in the best row */
    Real merit;
    uint row;
} Note;

#define NO_NOTE ((Note){NUMBER(0), -1, 0})
#define RESULT(row, passes) ((row) + (passes).top_row)
#define multiplier_in(step, x) multiplier(x, (step).pivot)

INLINE Note joined(Note a, Note b)
{
    const bool is_better = (b.merit > a.merit) | (b.merit == a.merit & b.row < a.row);
    return (Note){is_better ? b.value : a.value, is_better ? b.merit : a.merit, is_better ? b.row : a.row};
}

INLINE Number weight_of(Number lead, uint row, uint pass)
{
    return NUMBER(row >= pass ? merit_as_pivot(lead) : -1);
}

INLINE Note noted(Note so_far, uint row, Number weight, Number own)
{
    const bool is_better = RE(weight) > so_far.merit;
    return (Note){is_better ? own : so_far.value, is_better ? RE(weight) : so_far.merit, is_better ? row : so_far.row};
}

INLINE Step step_of(local const Note *notes, local const Number *tops, uint k, uint column, Result *result)
{
    *result = notes[k].row;
    return (Step){notes[column].value, notes[column].value, notes[k].value, notes[k].row};
}
#else
typedef Number Result;
typedef struct {
    Number value; /* the inner product, below the top row */
} Note;

#define NO_NOTE ((Note){NUMBER(0)})
#define RESULT(scale, passes) (scale)
#define multiplier_in(step, x) times(x, (step).pivot)

INLINE Note joined(Note a, Note b)
{
    return (Note){a.value + b.value};
}

INLINE Number weight_of(Number lead, uint row, uint pass)
{
    return row > pass ? conjugate(lead) : NUMBER(0);
}

INLINE Note noted(Note so_far, uint row, Number weight, Number own)
{
    return (Note){plus_product(so_far.value, weight, own)};
}

INLINE Step step_of(local const Note *notes, local const Number *tops, uint k, uint column, Result *result)
{
    const Reflector h = reflector_of(tops[k], RE(notes[k].value));
    const Number part = reflected_part(h, tops[column], notes[column].value);
    *result = h.scale;
    return (Step){column == k ? NUMBER(h.beta) : tops[column] - part, part, h.shrink, UINT_MAX};
}
#endif
ASSERT_FITS(Note, NOTE_BYTES);

typedef struct {
    Note notes[GROUP];
    Number tops[PANEL], multipliers[CHUNK], weights[CHUNK]; /* what a row counts for in the notes */
} Shared;

typedef struct {
    global Number *data;
    Block block;
    index_t matrix;
    uint pass;
    Step step;
    Number next_factor;
} Pass;

/* Leaves the join of each column's notes at the start of the list. */
INLINE void join_levels(local Shared *shared, Note note)
{
    shared->notes[get_local_id(0)] = note;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LEVEL == 0) {
        UNROLLED (level, DOWN - 1)
            note = joined(note, shared->notes[(level + 1) * PANEL + COLUMN]);
        shared->notes[COLUMN] = note;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Rows past the end repeat the last, so that no load is under a branch, and all can be in flight at once. */
INLINE global Number *element(const Pass *now, uint row, uint column)
{
    return now->data + place_in(now->block, now->matrix, min(row, (uint)now->block.rows - 1), column);
}

/* An item takes a row. Its lead is its new element in the next column. */
INLINE void find_multipliers(const Pass *now, local Shared *shared, uint first)
{
    const uint row = first + get_local_id(0), t = now->pass;
    const uint k = max(t, 1u) - 1, next = min(t, (uint)now->block.columns - 1);
    Number x = *element(now, row, k), lead = *element(now, row, next);
    if (PIVOTS && row == now->step.swapped) {
        x = shared->tops[k];
        lead = shared->tops[next];
    }
    const Number by = multiplier_in(now->step, t ? x : NUMBER(0));
    shared->multipliers[get_local_id(0)] = by;
    shared->weights[get_local_id(0)] =
        weight_of(less_product(lead, by, now->next_factor), row, row < now->block.rows ? t : UINT_MAX);
}

/* Finishes the column in CHUNK rows from `first`, and adds them to the note. Only a swap changes earlier columns. */
INLINE Note pass_over(const Pass *now, local Shared *shared, uint first, Note note, global Note *next_top)
{
    const uint t = now->pass, last = now->block.columns - 1;
    const uint column = min(PIVOTS ? COLUMN : max(COLUMN + 1, t) - 1, last);
    const Number displaced = PIVOTS && t ? shared->tops[COLUMN] : NUMBER(0);
    Number own[EACH];
    UNROLLED (i, EACH)
        own[i] = *element(now, first + i * DOWN + LEVEL, column);
    if (get_local_id(0) < CHUNK)
        find_multipliers(now, shared, first);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    UNROLLED (i, EACH) {
        const uint place = i * DOWN + LEVEL, row = first + place;
        const Number by = shared->multipliers[place], old = PIVOTS && row == now->step.swapped ? displaced : own[i];
        const Number x = COLUMN >= t ? less_product(old, by, now->step.factor) : COLUMN + 1 == t ? by : old;
        own[i] = row < t ? now->step.top : x;
        note = noted(note, row, shared->weights[place], own[i]);
    }
    UNROLLED (i, EACH) {
        const uint row = first + i * DOWN + LEVEL;
        if (row == t)
            next_top->value = own[i];
        if ((column == COLUMN) & (t > 0) & (row + 1 >= t) & (row < now->block.rows))
            *element(now, row, COLUMN) = own[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return note;
}

/* `arrivals` starts as 0, and has so many when every group has come. */
INLINE void meet(global uint *arrivals, uint expected)
{
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#if MEETS
    if (get_local_id(0) == 0 && expected) {
        asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(arrivals) : "memory");
        for (uint seen = 0; seen < expected;)
            asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(arrivals) : "memory");
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

KERNEL panel(Passes passes, global Number *data, Block block, global Result *results, Block results_block,
             global Note *board, global uint *arrivals)
{
    local Shared shared;
    const uint parts = passes.parts.value, sheet = (parts + 1) * PANEL;
    Pass now = {data, block, get_group_id(0), 0, {NUMBER(0), NUMBER(0), NUMBER(0), UINT_MAX}, NUMBER(0)};
    const uint part = take_digit(&now.matrix, passes.parts);
    board += (size_t)now.matrix * 2 * sheet + COLUMN;
    if (passes.first == 0 && get_global_id(0) == 0)
        *arrivals = 0;

    for (uint t = passes.first; t < passes.end; t++) {
        global Note *heard = board + (t + 1) % 2 * sheet, *told = board + t % 2 * sheet;
        Note note = NO_NOTE;
        if (t > 0 && LEVEL == 0)
            shared.tops[COLUMN] = heard[parts * PANEL].value;
#pragma unroll 4
        for (uint other = LEVEL; other < (t ? parts : 0); other += DOWN)
            note = joined(note, heard[other * PANEL]);
        join_levels(&shared, note);

        now.pass = t;
        if (t > 0) {
            Result result;
            now.next_factor = step_of(shared.notes, shared.tops, t - 1, t % PANEL, &result).factor;
            now.step = step_of(shared.notes, shared.tops, t - 1, COLUMN, &result);
            if (part == 0 && get_local_id(0) == 0)
                results[place_in(results_block, now.matrix, 0, t - 1)] = RESULT(result, passes);
        }
        note = NO_NOTE;
        for (uint done = 0; done < passes.span; done += CHUNK)
            note = pass_over(&now, &shared, part * passes.span + done, note, told + parts * PANEL);
        join_levels(&shared, note);
        if (LEVEL == 0)
            told[part * PANEL] = shared.notes[COLUMN];
        meet(arrivals, t + 1 < passes.end ? (t + 1 - passes.first) * (uint)get_num_groups(0) : 0);
    }
}
