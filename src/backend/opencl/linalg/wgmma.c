/* Products of f16, f32 and c64 on Hopper's tensor cores. */
#include "backend/opencl/linalg/product.h"
#include "core/error.h"
#include "core/rearrange.h"

static const kernel_files WGMMA = {
    "product", .picks = true,
    .texts = {PRODUCT_FILES, embedded_step_wgmma_cl, embedded_ending_cl, embedded_product_wgmma_cl},
    .needs_retargeting = true};
static const kernel_files SPLIT = {"split", .texts = {embedded_split_cl}};

enum {
    ROW_ALIGNMENT = 8, /* elements */
    LEAST_TERMS = 64,
    LEAST_WORK = 1 << 28, /* multiply-adds, which pay for the launches that split the factors */
    LEAST_REUSE = 96,     /* of each element of a factor, which pays for splitting it */
    PROBE_SIDE = 72,
};

#define SPLIT_SCALE "0x1p12f"

enum { UNTRIED, SOUND, UNSOUND };

static int plane_count(tlf_dtype dtype)
{
    return dtype == TLF_F16 ? 1 : 3;
}

/* A factor as rows that run the way it lies in memory, and what split.cl makes of those. */
typedef struct factor_rows {
    view source;
    bool along_terms;
    int down_parts, across_parts;
    int64_t rows, columns, pitch; /* of each matrix */
    int64_t plane;
} factor_rows;

static factor_rows rows_of(const product *job, const factor *x)
{
    int parts = job->left.dtype == TLF_C64 ? 2 : 1, line_parts = x == &job->left ? 1 : parts, rank = job->batch.rank;
    int64_t lines = x == &job->left ? job->rows : job->columns;
    factor_rows out = {{x->buffer, x->dtype, job->batch, x->matrices}, .along_terms = lies_along_terms(x)};
    for (int axis = 0; axis < rank; axis++)
        out.source.shape.dims[axis] = x->matrices.strides[axis] ? job->batch.dims[axis] : 1;
    int64_t matrices = shape_size(&out.source.shape);
    axes_insert(&out.source.shape, &out.source.layout, rank, lines, x->line_stride);
    axes_insert(&out.source.shape, &out.source.layout, rank + out.along_terms, job->terms, x->term_stride);
    out.down_parts = out.along_terms ? line_parts : parts;
    out.across_parts = out.along_terms ? parts : line_parts;
    out.rows = out.source.shape.dims[rank] * out.down_parts;
    out.columns = out.source.shape.dims[rank + 1] * out.across_parts;
    out.pitch = round_up(out.columns, ROW_ALIGNMENT);
    out.plane = matrices * out.rows * out.pitch;
    return out;
}

static bool needs_split(const product *job, const factor *x)
{
    return x->dtype != TLF_F16 || !factor_is_aligned(x, &job->batch, ROW_ALIGNMENT);
}

static bool run_split(tlf_context *context, buffer *planes, const factor_rows *from, product_alarm alarm)
{
    expression source;
    expression_of_view(&source, &from->source);
    expression_merge_axes(&source);
    launch call;
    launch_begin(&call, context, &SPLIT, max64(load_reach(&source), buffer_reach(planes, TLF_F16)),
                 context_traits(context)->group_size);
    load_define(&call, &source, 1, false);
    kind_define(&call, from->source.dtype);
    launch_define(&call, "PLANES", plane_count(from->source.dtype));
    launch_define_text(&call, "SPLIT_SCALE", SPLIT_SCALE);
    launch_define(&call, "DOWN_PARTS", from->down_parts);
    launch_define(&call, "ACROSS_PARTS", from->across_parts);
    launch_define(&call, "ALONG_TERMS", from->along_terms && from->source.dtype == TLF_C64);
    load_add_arguments(&call, &source);
    expression_release(&source);
    launch_add_index(&call, from->plane / from->pitch);
    launch_add_index(&call, from->columns);
    launch_add_divisor(&call, from->pitch / 4);
    launch_add_buffer(&call, planes);
    launch_add_buffer(&call, alarm.word);
    launch_add_bytes(&call, &alarm.ticket, sizeof alarm.ticket);
    return launch_run(&call, "split", ceil_div(from->plane / 4, call.group_size));
}

/* Gives `out` a reference to the factor's planes, and says how many elements apart they are. */
static bool prepare_factor(tlf_context *context, factor *out, int64_t *plane, const product *job, const factor *x,
                           product_alarm alarm)
{
    if (!needs_split(job, x))
        return (out->buffer = buffer_retain(x->buffer));
    factor_rows from = rows_of(job, x);
    *plane = from.plane;
    *out = (factor){buffer_new(context, from.plane * plane_count(x->dtype), 2), x->dtype,
                    .line_stride = from.along_terms ? from.pitch : 1, .term_stride = from.along_terms ? 1 : from.pitch};
    int64_t stride = from.rows * from.pitch;
    for (int axis = job->batch.rank - 1; axis >= 0; stride *= from.source.shape.dims[axis--])
        out->matrices.strides[axis] = x->matrices.strides[axis] ? stride : 0;
    return out->buffer && run_split(context, out->buffer, &from, alarm);
}

static bool run_wgmma(tlf_context *context, const product *job, const product_tiling *tiling,
                      const product_ending *ending, product_alarm alarm)
{
    product planes = *job;
    int64_t left_plane = 0, right_plane = 0;
    planes.left.buffer = planes.right.buffer = NULL;
    bool queued = prepare_factor(context, &planes.left, &left_plane, job, &job->left, alarm) &&
                  prepare_factor(context, &planes.right, &right_plane, job, &job->right, alarm);
    if (queued) {
        launch call;
        product_begin(&call, context, &WGMMA, &planes, tiling, ending,
                      16 / DTYPES[ending->elements.leaves[ending->leaf].dtype].size);
        launch_define(&call, "PLANES", plane_count(job->left.dtype));
        launch_define_text(&call, "SPLIT_SCALE", SPLIT_SCALE);
        launch_define(&call, "LEFT_ALONG_TERMS", lies_along_terms(&planes.left));
        launch_define(&call, "RIGHT_ALONG_TERMS", lies_along_terms(&planes.right));
        launch_add_index(&call, left_plane);
        launch_add_index(&call, right_plane);
        launch_add_index(&call, tiling_count(tiling, job));
        queued = product_run(&call, min64(tiling_count(tiling, job), call.traits->compute_units), alarm);
    }
    buffer_release(planes.left.buffer);
    buffer_release(planes.right.buffer);
    return queued;
}

/* Only the device knows whether the factors could be split, so the plain kernel is launched too. One of the two returns
 * at once. */
bool launch_wgmma(tlf_context *context, const product *job, const product_tiling *tiling, const product_ending *ending)
{
    static atomic_uint_fast64_t tickets = UINT64_C(0x9e3779b97f4a7c15); /* far from anything that a buffer has held */
    if (job->left.dtype == TLF_F16)
        return run_wgmma(context, job, tiling, ending, (product_alarm){0});

    product_alarm alarm = {buffer_new(context, 1, sizeof(uint64_t)), atomic_fetch_add(&tickets, 1)};
    product_tiling reserve = tiling_plan(context, job, STEP_PLAIN);
    reserve.parts = tiling->parts;
    reserve.span = tiling->span;
    bool queued = alarm.word && run_wgmma(context, job, tiling, ending, alarm) &&
                  launch_tiled(context, job, &reserve, ending, alarm);
    buffer_release(alarm.word);
    return queued;
}

/* A matrix of -1, 0, 1 and 2, with no pattern that a wrong layout would keep. */
static int probe_element(int row, int column)
{
    return (row * row + 3 * column + row * column / 5) % 4 - 1;
}

static bool is_square_of_probe(const float *square)
{
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++) {
        int sum = 0;
        for (int k = 0; k < PROBE_SIDE; k++)
            sum += probe_element(i / PROBE_SIDE, k) * probe_element(k, i % PROBE_SIDE);
        if (square[i] != (float)sum)
            return false;
    }
    return true;
}

/* No document promises that a driver runs wgmma, or so much local memory. One that refuses either is no error. */
static bool probe(tlf_context *context, const view *matrix, const view *square)
{
    static const uint16_t HALVES[] = {0xbc00, 0, 0x3c00, 0x4000};
    uint16_t halves[PROBE_SIDE * PROBE_SIDE];
    float results[PROBE_SIDE * PROBE_SIDE];
    for (int i = 0; i < COUNT_OF(halves); i++)
        halves[i] = HALVES[probe_element(i / PROBE_SIDE, i % PROBE_SIDE) + 1];
    if (!buffer_write(context, matrix->buffer, 0, halves, sizeof halves))
        return false;

    product job;
    product_ending ending;
    product_of_views(&job, matrix, matrix, TLF_F32);
    ending_plain(&ending, square, TLF_F32);
    product_tiling tiling = tiling_largest(&job, STEP_WGMMA);
    bool runs = launch_wgmma(context, &job, &tiling, &ending);
    if (runs ? !buffer_read(context, square->buffer, 0, results, sizeof results) : !error_dismiss(TLF_ERROR_DEVICE))
        return false;
    context->wgmma_verdict = runs && is_square_of_probe(results) ? SOUND : UNSOUND;
    return true;
}

static bool planes_fit(tlf_context *context, const product *job, const factor *x)
{
    int64_t room = min64(context_memory_limit(context) / 4, (int64_t)context_device(context)->max_array_bytes);
    return !needs_split(job, x) || rows_of(job, x).plane <= room / 2 / plane_count(x->dtype);
}

static bool wgmma_pays(tlf_context *context, const product *job)
{
    const device_traits *traits = context_traits(context);
    tlf_dtype dtype = job->left.dtype;
    if (!traits->has_ptx || traits->ptx_generation != 9 || !traits->gpu_shape || traits->group_size < 256 ||
        job->windows || job->batch.rank > TLF_MAX_RANK - 2 ||
        (dtype != TLF_F16 && dtype != TLF_F32 && dtype != TLF_C64))
        return false;
    double results = (double)job->rows * (double)job->columns;
    double work = results * (double)job->terms * (double)shape_size(&job->batch);
    bool splits = needs_split(job, &job->left) || needs_split(job, &job->right);
    return job->terms >= LEAST_TERMS && (work >= LEAST_WORK || traits->large_size == 0) &&
           results / (double)(job->rows + job->columns) >= (splits ? LEAST_REUSE : LEAST_REUSE / 2.0) &&
           planes_fit(context, job, &job->left) && planes_fit(context, job, &job->right);
}

bool wgmma_choose(tlf_context *context, const product *job, bool *chosen)
{
    bool known = true;
    *chosen = wgmma_pays(context, job);
    if (*chosen && context->wgmma_verdict == UNTRIED) {
        shape dims = {2, {PROBE_SIDE, PROBE_SIDE}};
        view matrix = {buffer_new(context, shape_size(&dims), 2), TLF_F16, dims, layout_dense(&dims)};
        view square = {buffer_new(context, shape_size(&dims), 4), TLF_F32, dims, layout_dense(&dims)};
        known = matrix.buffer && square.buffer && probe(context, &matrix, &square);
        buffer_release(matrix.buffer);
        buffer_release(square.buffer);
    }
    *chosen = *chosen && context->wgmma_verdict == SOUND;
    return known;
}
