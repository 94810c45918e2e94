#include "backend/opencl/factor/panel.h"

#include <math.h>

static const kernel_files FILES = {"panel", .picks = true, .texts = {NUMBER_FILES, embedded_panel_cl}};
static const kernel_files MOVES = {"moves", .picks = true, .texts = {NUMBER_FILES, embedded_moves_cl}};

enum {
    EACH = 8, /* rows that an item holds at once. On an H200, 4 and 16 were within 5% */
    NOTE_BYTES = 32,
    CHUNKS_FOR_A_MEETING = 3, /* a group passes over so many in the time that it would take to meet others */
    CHUNKS_FOR_A_LAUNCH = 8,
    MEETING_GENERATION = 7, /* NVIDIA's first with loads that acquire */
};

typedef struct panel_plan {
    int64_t parts, span;
    bool meets;
} panel_plan;

/* Groups that wait for each other must all be running. A compute unit holds one at the least, and half are left for
 * whatever else the device is doing. Every part reads the notes of all, so a tall panel has parts of many chunks. */
static panel_plan plan_panel(const device_traits *traits, int64_t count, int64_t rows)
{
    int64_t chunk = traits->group_size / PANEL * EACH, chunks = ceil_div(rows, chunk);
    int64_t may_meet =
        traits->has_ptx && traits->ptx_generation >= MEETING_GENERATION ? traits->compute_units / 2 / count : 0;
    bool meets = may_meet > 1 && chunks <= may_meet * CHUNKS_FOR_A_LAUNCH;
    int64_t most =
        meets ? may_meet : min64(ceil_div(4 * traits->compute_units, count), (int64_t)sqrt((double)rows) / 2);
    if (chunks <= (meets ? CHUNKS_FOR_A_MEETING : CHUNKS_FOR_A_LAUNCH))
        most = 1;
    int64_t span = ceil_div(chunks, most) * chunk;
    return (panel_plan){ceil_div(rows, span), span, meets && most > 1};
}

bool launch_panel(tlf_context *context, const view *panel, const view *results, int64_t top_row)
{
    if (!check_wide_groups(context))
        return false;
    const device_traits *traits = context_traits(context);
    int64_t count = count_of(panel), passes = columns_of(panel) + 1;
    panel_plan plan = plan_panel(traits, count, rows_of(panel));
    buffer *board = buffer_new(context, count * 2 * (plan.parts + 1) * PANEL, NOTE_BYTES);
    buffer *arrivals = board ? buffer_new(context, 1, sizeof(uint32_t)) : NULL;

    launch call;
    factor_begin(&call, context, &FILES, panel->dtype, REACH_OF(panel, results), traits->group_size);
    launch_define(&call, "PIVOTS", results->dtype == TLF_I32);
    launch_define(&call, "MEETS", plan.meets);
    launch_define(&call, "EACH", EACH);
    launch_define(&call, "NOTE_BYTES", NOTE_BYTES);
    bool queued = arrivals;
    /* Before groups meet, a launch has to clear their count. */
    for (int64_t first = 0, end; queued && first < passes; first = end) {
        end = plan.parts == 1 || (plan.meets && first > 0) ? passes : first + 1;
        LAUNCH_ADD_STRUCT(&call, Passes, {plan.parts, plan.span, first, end, top_row});
        add_matrices(&call, panel);
        add_matrices(&call, results);
        launch_add_buffer(&call, board);
        launch_add_buffer(&call, arrivals);
        queued = launch_run(&call, "panel", count * plan.parts);
    }
    buffer_release(arrivals);
    buffer_release(board);
    return queued || RETRY_NARROWER(context, launch_panel(context, panel, results, top_row));
}

bool launch_swaps(tlf_context *context, const view *a, const view *pivots, int64_t top)
{
    launch call;
    int64_t groups = ceil_div(columns_of(a), PANEL);
    factor_begin(&call, context, &MOVES, a->dtype, REACH_OF(a), context_traits(context)->group_size);
    add_matrices(&call, a);
    add_matrices(&call, pivots);
    launch_add_index(&call, top);
    launch_add_divisor(&call, groups);
    return launch_run(&call, "swap_rows", count_of(a) * groups) ||
           RETRY_NARROWER(context, launch_swaps(context, a, pivots, top));
}

bool launch_unpack(tlf_context *context, buffer *vectors, buffer *weighted, const view *packed, const view *scales,
                   bool is_adjoint)
{
    launch call;
    int64_t size = shape_size(&packed->shape);
    factor_begin(&call, context, &MOVES, packed->dtype, REACH_OF(packed), launch_plain_group(context_traits(context)));
    add_matrices(&call, packed);
    add_matrices(&call, scales);
    launch_add_buffer(&call, vectors);
    launch_add_buffer(&call, weighted);
    launch_add_divisor(&call, rows_of(packed));
    launch_add_divisor(&call, columns_of(packed));
    launch_add_index(&call, is_adjoint);
    return launch_run_spans(&call, "unpack_reflectors", size, launch_span(&call, size, DTYPES[packed->dtype].size)) ||
           RETRY_NARROWER(context, launch_unpack(context, vectors, weighted, packed, scales, is_adjoint));
}

bool launch_row_order(tlf_context *context, buffer *order, const buffer *pivots, int64_t count, int64_t steps,
                      int64_t rows, bool inverse)
{
    launch call;
    factor_begin(&call, context, &MOVES, TLF_F32, count * rows, launch_plain_group(context_traits(context)));
    launch_add_buffer(&call, order);
    launch_add_buffer(&call, pivots);
    launch_add_index(&call, steps);
    launch_add_divisor(&call, rows);
    launch_add_index(&call, inverse);
    return launch_run_spans(&call, "row_order", count * rows, launch_span(&call, count * rows, 4 * steps)) ||
           RETRY_NARROWER(context, launch_row_order(context, order, pivots, count, steps, rows, inverse));
}
