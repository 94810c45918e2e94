/* The kernels that keep a matrix in local memory, and the host's half of kernels/factor/tiles.cl. */
#include "backend/opencl/factor/matrices.h"

#define TILE_FILES NUMBER_FILES, embedded_tiles_cl

static const kernel_files ELIMINATE = {"eliminate", .texts = {TILE_FILES, embedded_eliminate_cl}};
static const kernel_files CHOLESKY = {"cholesky", .texts = {TILE_FILES, embedded_cholesky_cl}};
static const kernel_files HOUSEHOLDER = {"householder", .texts = {TILE_FILES, embedded_householder_cl}};
static const kernel_files JACOBI = {"jacobi", .texts = {TILE_FILES, embedded_jacobi_cl}};

enum {
    LONGEST_SIDE = 64,
    LONGEST_FOR_JACOBI = 32, /* it does about ten times the arithmetic of a reduction */
    BYTES_OF_A_LANE = 160,   /* with more, local memory keeps a compute unit from having all the items that it could */
    BUSY_GROUP = 128,
    RESERVED_BYTES = 64,
};

typedef struct small_plan {
    factor_task task;
    int64_t rows, columns, extra; /* each kernel says what `extra` counts */
    int64_t parts;
} small_plan;

/* An odd pitch puts a column in different banks, as a row is. Jacobi's lanes lie across half a row and then down, so
 * for them it is an odd multiple of that. */
static Tasks tile_of(small_plan plan)
{
    int64_t rows = plan.rows, columns = plan.columns + plan.extra, spare = 0, across = 1;
    if (plan.task == TASK_CHOLESKY) {
        rows += plan.extra;
        spare = columns = plan.columns;
    } else if (plan.task == TASK_QR) {
        spare = plan.columns;
    } else if (plan.task == TASK_EIGH || plan.task == TASK_SVD) {
        plan.rows = plan.columns = rows = round_up(rows, 2);
        columns = rows * (1 + plan.extra);
        spare = rows / 2 * (plan.task == TASK_EIGH ? 2 : 5);
        across = ceil_pow2(rows / 2);
    }
    int64_t pitch = (ceil_div(columns, across) | 1) * across;
    return (Tasks){0, plan.parts, plan.rows, plan.columns, plan.extra, pitch, rows * pitch, rows * pitch + spare, 1};
}

static int64_t room_for(const device_traits *traits, tlf_dtype dtype)
{
    return (traits->local_bytes - RESERVED_BYTES) / DTYPES[dtype].size;
}

bool fits_on_chip(tlf_context *context, factor_task task, tlf_dtype dtype, int64_t rows, int64_t columns)
{
    int64_t sides = min64(rows, PANEL);
    const int64_t extras[] = {[TASK_SOLVE] = sides, [TASK_SUBSTITUTE] = sides, [TASK_CHOLESKY] = sides,
                              [TASK_QR] = rows,     [TASK_EIGH] = 1,           [TASK_SVD] = 2};
    return max64(rows, columns) <= (task == TASK_EIGH || task == TASK_SVD ? LONGEST_FOR_JACOBI : LONGEST_SIDE) &&
           tile_of((small_plan){task, rows, columns, extras[task], 1}).size <= room_for(context_traits(context), dtype);
}

/* A small team wastes the fewest lanes. It is larger if its tile is, or if there are too few tasks to fill the device.
 */
static int64_t team_size(const device_traits *traits, const Tasks *tasks, tlf_dtype dtype)
{
    int64_t share = min64(BYTES_OF_A_LANE / DTYPES[dtype].size, room_for(traits, dtype) / traits->group_size - 2);
    int64_t to_fill = min64((int64_t)traits->compute_units * traits->group_size / tasks->count, tasks->size / 2);
    return min64(max64(ceil_pow2(ceil_div(tasks->size, max64(share, 1))), floor_pow2(to_fill)), traits->group_size);
}

/* Adds the tasks and `a`, and gives the number of groups. A panel's sizes come again and again, as a large stack's do.
 */
static int64_t small_begin(launch *call, tlf_context *context, const kernel_files *files, small_plan plan,
                           const view *a, int64_t reach)
{
    const device_traits *traits = context_traits(context);
    Tasks tasks = tile_of(plan);
    tasks.count = count_of(a) * plan.parts;
    bool is_leaf = plan.task == TASK_CHOLESKY
                       ? plan.extra > 0
                       : plan.task == TASK_SUBSTITUTE && (plan.extra == 1 || plan.extra == PANEL);
    bool is_fixed =
        shape_size(&a->shape) >= traits->large_size || (plan.columns == PANEL && is_leaf && !traits->is_cpu);
    int64_t group = 1;
    if (traits->gpu_shape) {
        tasks.lanes = team_size(traits, &tasks, a->dtype);
        group = is_fixed ? clamp64(tasks.lanes, min64(BUSY_GROUP, traits->group_size), traits->group_size)
                         : traits->group_size;
    }
    if (tasks.lanes < group) /* an odd number of rows of the team's width, so that teams take different banks */
        tasks.size = (ceil_div(tasks.size, tasks.lanes) | 1) * tasks.lanes;

    int64_t teams = group / tasks.lanes;
    factor_begin(call, context, files, a->dtype, max64(reach, tasks.count), (int)group);
    launch_define(call, "ROOM", is_fixed ? teams * tasks.size : room_for(traits, a->dtype));
    launch_define(call, "LONGEST_SIDE", LONGEST_SIDE);
    const define sizes[] = {{"ROWS", .number = tasks.rows},   {"COLUMNS", .number = tasks.columns},
                            {"EXTRA", .number = tasks.extra}, {"PITCH", .number = tasks.pitch},
                            {"SPARE", .number = tasks.spare}, {"SIZE", .number = tasks.size},
                            {"TEAM", .number = tasks.lanes}};
    for (int i = 0; i < COUNT_OF(sizes) && is_fixed; i++)
        launch_define(call, sizes[i].name, sizes[i].number);
    LAUNCH_ADD_STRUCT(call, Tasks, tasks);
    add_matrices(call, a);
    return ceil_div(tasks.count, teams);
}

bool launch_small_lu(tlf_context *context, const view *packed, buffer *pivots, const view *a)
{
    launch call;
    small_plan plan = {TASK_LU, rows_of(a), columns_of(a), 0, 1};
    int64_t groups = small_begin(&call, context, &ELIMINATE, plan, a, REACH_OF(a, packed));
    add_matrices(&call, packed);
    launch_add_buffer(&call, pivots);
    return launch_run(&call, "small_lu", groups) ||
           RETRY_NARROWER(context, launch_small_lu(context, packed, pivots, a));
}

/* A part takes as many right-hand sides as make it worth reading the matrix again. */
static int64_t system_begin(launch *call, tlf_context *context, factor_task task, const view *x, const view *a,
                            const view *b)
{
    int64_t n = rows_of(a), sides = min64(columns_of(x), min64(n, PANEL));
    small_plan plan = {task, n, n, sides, ceil_div(columns_of(x), sides)};
    int64_t groups = small_begin(call, context, &ELIMINATE, plan, a, REACH_OF(a, b, x));
    add_matrices(call, b);
    add_matrices(call, x);
    return groups;
}

bool launch_small_solve(tlf_context *context, const view *x, buffer *failed, const view *a, const view *b)
{
    launch call;
    int64_t groups = system_begin(&call, context, TASK_SOLVE, x, a, b);
    launch_add_buffer(&call, failed);
    return launch_run(&call, "small_solve", groups) ||
           RETRY_NARROWER(context, launch_small_solve(context, x, failed, a, b));
}

bool launch_small_substitute(tlf_context *context, const view *x, const view *a, const view *b, triangle_form form)
{
    launch call;
    int64_t groups = system_begin(&call, context, TASK_SUBSTITUTE, x, a, b);
    launch_add_index(&call, form.is_upper);
    launch_add_index(&call, form.is_unit);
    return launch_run(&call, "small_substitute", groups) ||
           RETRY_NARROWER(context, launch_small_substitute(context, x, a, b, form));
}

bool launch_small_cholesky(tlf_context *context, const view *l, buffer *failed, const view *a, bool is_first)
{
    launch call;
    int64_t n = columns_of(a), below = rows_of(a) - n;
    small_plan plan = {TASK_CHOLESKY, n, n, below ? n : 0, max64(ceil_div(below, n), 1)};
    int64_t groups = small_begin(&call, context, &CHOLESKY, plan, a, REACH_OF(a, l));
    add_matrices(&call, l);
    launch_add_buffer(&call, failed);
    launch_add_index(&call, is_first);
    return launch_run(&call, "small_cholesky", groups) ||
           RETRY_NARROWER(context, launch_small_cholesky(context, l, failed, a, is_first));
}

bool launch_small_qr(tlf_context *context, const view *packed, buffer *scales, const view *q, const view *a)
{
    launch call;
    small_plan plan = {TASK_QR, rows_of(a), columns_of(a), q->buffer ? columns_of(q) : 0, 1};
    int64_t groups = small_begin(&call, context, &HOUSEHOLDER, plan, a, REACH_OF(a, packed, q));
    add_matrices(&call, packed);
    add_matrices(&call, q);
    launch_add_buffer(&call, scales);
    return launch_run(&call, "small_qr", groups) ||
           RETRY_NARROWER(context, launch_small_qr(context, packed, scales, q, a));
}

bool launch_jacobi(tlf_context *context, factor_task task, buffer *values, const view *v, buffer *u, buffer *failed,
                   const view *a)
{
    launch call;
    small_plan plan = {task, rows_of(a), rows_of(a), (v->buffer != NULL) + (u != NULL), 1};
    int64_t reach = max64(REACH_OF(a, v), count_of(a) * rows_of(a));
    int64_t groups = small_begin(&call, context, &JACOBI, plan, a, reach);
    launch_define(&call, "HERMITIAN", task == TASK_EIGH);
    add_matrices(&call, v);
    launch_add_buffer(&call, u);
    launch_add_buffer(&call, values);
    launch_add_buffer(&call, failed);
    return launch_run(&call, "jacobi", groups) ||
           RETRY_NARROWER(context, launch_jacobi(context, task, values, v, u, failed, a));
}
