/* CLBlast prints its failures and narrows sizes to int unchecked, so it is handed only what is known to work. Its GEMV
 * reads the output even if beta is 0, so only its GEMM is called. */
#include "backend/opencl/linalg/blas.h"

#include <string.h>

#include <clblast_c.h>

#include "backend/linalg.h"
#include "backend/opencl/launch/launch.h"
#include "backend/opencl/launch/tuning.h"
#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "core/integers.h"

enum {
    LARGEST_TILE = 128,   /* CLBlast pads each side to a multiple of its tile */
    PROBE_SIDE = 6144,    /* a multiple of every tile, and too large for the kernel for small matrices */
    MOST_BATCHED = 65535, /* the batch is a grid's third dimension */
};

/* Its caches are the process's, and have no lock of their own. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int users;

/* In its terms, which are column-major: a row-major C = A B is C' = B' A', so `left` is our B. */
typedef struct operand {
    cl_mem handle;
    CLBlastTranspose transposed;
    size_t offset, leading, stride;
} operand;

typedef struct gemm {
    size_t m, n, k;
    operand left, right, out;
    element alpha, beta;
    cl_command_queue queue;
} gemm;

#define PROBLEM(g) CLBlastLayoutColMajor, (g)->left.transposed, (g)->right.transposed, (g)->m, (g)->n, (g)->k
#define MATRIX(x) (x).handle, (x).offset, (x).leading

/* `measure` gives the scratch that the product needs with every matrix at offset `at`. */
#define DEFINE_ROUTINES(measure, run, Scalar, scratch_size, single, batched)                                        \
    static CLBlastStatusCode measure(gemm *g, size_t at, size_t *bytes)                                             \
    {                                                                                                               \
        return scratch_size(PROBLEM(g), at, g->left.leading, at, g->right.leading, at, g->out.leading, &g->queue,   \
                            bytes);                                                                                 \
    }                                                                                                               \
    static CLBlastStatusCode run(gemm *g, size_t count, cl_mem scratch, cl_event *event)                            \
    {                                                                                                               \
        Scalar alpha, beta;                                                                                         \
        memcpy(&alpha, &g->alpha, sizeof alpha);                                                                    \
        memcpy(&beta, &g->beta, sizeof beta);                                                                       \
        if (count == 1)                                                                                             \
            return single(PROBLEM(g), alpha, MATRIX(g->left), MATRIX(g->right), beta, MATRIX(g->out), &g->queue,    \
                          event, scratch);                                                                          \
        return batched(PROBLEM(g), alpha, MATRIX(g->left), g->left.stride, MATRIX(g->right), g->right.stride, beta, \
                       MATRIX(g->out), g->out.stride, count, &g->queue, event);                                     \
    }

DEFINE_ROUTINES(measure_f32, run_f32, float, CLBlastSGemmTempBufferSize, CLBlastSgemmWithTempBuffer,
                CLBlastSgemmStridedBatched)
DEFINE_ROUTINES(measure_f64, run_f64, double, CLBlastDGemmTempBufferSize, CLBlastDgemmWithTempBuffer,
                CLBlastDgemmStridedBatched)
DEFINE_ROUTINES(measure_c64, run_c64, cl_float2, CLBlastCGemmTempBufferSize, CLBlastCgemmWithTempBuffer,
                CLBlastCgemmStridedBatched)
DEFINE_ROUTINES(measure_c128, run_c128, cl_double2, CLBlastZGemmTempBufferSize, CLBlastZgemmWithTempBuffer,
                CLBlastZgemmStridedBatched)

static const struct {
    CLBlastPrecision precision;
    CLBlastStatusCode (*measure)(gemm *g, size_t at, size_t *bytes);
    CLBlastStatusCode (*run)(gemm *g, size_t count, cl_mem scratch, cl_event *event);
} ROUTINES[] = {[TLF_F32] = {CLBlastPrecisionSingle, measure_f32, run_f32},
                [TLF_F64] = {CLBlastPrecisionDouble, measure_f64, run_f64},
                [TLF_C64] = {CLBlastPrecisionComplexSingle, measure_c64, run_c64},
                [TLF_C128] = {CLBlastPrecisionComplexDouble, measure_c128, run_c128}};

/* The step between the matrices' lines along `axis`, -1 or -2, if those are contiguous and in order; otherwise 0. */
static int64_t line_step(const shape *dims, const layout *placed, int axis)
{
    int along = dims->rank + axis, across = dims->rank - 3 - axis;
    int64_t length = dims->dims[along], step = dims->dims[across] == 1 ? length : placed->strides[across];
    return (length == 1 || placed->strides[along] == 1) && step >= length ? step : 0;
}

bool gemm_takes(tlf_context *context, const shape *dims, const layout *placed)
{
    return (line_step(dims, placed, -1) || line_step(dims, placed, -2)) &&
           layout_bounds(placed, dims).last <= context_traits(context)->blas_reach;
}

bool gemm_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k)
{
    int64_t bytes = min64((int64_t)context_device(context)->max_array_bytes, context_memory_limit(context) / 4);
    int64_t most = min64(context_traits(context)->blas_reach, bytes / DTYPES[dtype].size);
    double rows = (double)round_up(m, LARGEST_TILE), columns = (double)round_up(n, LARGEST_TILE);
    return max64(m, max64(n, k)) <= LARGEST_TILE ||
           (rows + columns) * (double)round_up(k, LARGEST_TILE) + rows * columns <= (double)most;
}

static operand operand_of(const view *x)
{
    int64_t by_rows = line_step(&x->shape, &x->layout, -1);
    return (operand){buffer_handle(x->buffer), by_rows ? CLBlastTransposeNo : CLBlastTransposeYes,
                     .leading = (size_t)(by_rows ? by_rows : line_step(&x->shape, &x->layout, -2))};
}

static void aim(operand *x, const shape *batch, const layout *placed, int64_t number)
{
    int64_t offset = placed->offset;
    for (int axis = batch->rank - 1; axis >= 0; number /= batch->dims[axis--])
        offset += number % batch->dims[axis] * placed->strides[axis];
    x->offset = (size_t)offset;
    x->stride = (size_t)placed->strides[batch->rank - 1];
}

static bool measure(gemm *g, tlf_dtype dtype, size_t at, size_t *bytes)
{
    return cl_succeeded(ROUTINES[dtype].measure(g, at, bytes), "plan a product in CLBlast");
}

/* They then hold for every user of CLBlast in the process. */
static CLBlastStatusCode set_parameters(const tlf_context *context, tlf_dtype dtype, const size_t *values)
{
    return CLBlastOverrideParameters(context->settings.device->id, "Xgemm", ROUTINES[dtype].precision, GEMM_PARAMETERS,
                                     (const char **)GEMM_PARAMETER_NAMES, values);
}

/* The scratch for m x k by n x k transposed, where k is a multiple of any tile. */
static bool measure_probe(const tlf_context *context, tlf_dtype dtype, size_t m, size_t n, size_t at, size_t *bytes)
{
    gemm probe = {m,
                  n,
                  PROBE_SIDE,
                  .left = {.transposed = CLBlastTransposeNo, .leading = m},
                  .right = {.transposed = CLBlastTransposeYes, .leading = n},
                  .out.leading = m,
                  .queue = context->queue};
    return measure(&probe, dtype, at, bytes);
}

/* Before 1.6.3, CLBlast's large products are wrong if GEMMK is 1 and MWG is not NWG, as its database has it for several
 * common cards. Its C interface tells neither its version nor its parameters, but its scratch gives those away. Only
 * with GEMMK = 0 does the probe need none. And one more row costs as much as one more column only if MWG is NWG. */
static bool ensure_sound_parameters(const tlf_context *context, tlf_dtype dtype)
{
    size_t even, taller = 0, wider = 0;
    if (!measure_probe(context, dtype, PROBE_SIDE, PROBE_SIDE, 0, &even) ||
        (even && !(measure_probe(context, dtype, PROBE_SIDE + 1, PROBE_SIDE, 1, &taller) &&
                   measure_probe(context, dtype, PROBE_SIDE, PROBE_SIDE + 1, 1, &wider))))
        return false;
    return taller == wider ||
           cl_succeeded(set_parameters(context, dtype, SOUND_GEMM_PARAMETERS), "replace CLBlast's faulty parameters");
}

/* Scratch for offset 1 is enough at any offset. It is 0 only if the product runs on the kernel for small matrices,
 * which is always sound, and is the only one that follows a batch's offsets. */
static bool plan_scratch(const tlf_context *context, gemm *g, tlf_dtype dtype, size_t *bytes)
{
    return measure(g, dtype, 1, bytes) &&
           (*bytes == 0 || (ensure_sound_parameters(context, dtype) && measure(g, dtype, 1, bytes)));
}

static bool run(tlf_context *context, gemm *g, tlf_dtype dtype, int64_t count, const buffer *scratch)
{
    cl_event event = NULL, *wanted = queue_wanted_event(context, &event);
    cl_int status = ROUTINES[dtype].run(g, (size_t)count, buffer_handle(scratch), wanted);
    if (pool_relieve(&context->pool, status))
        status = ROUTINES[dtype].run(g, (size_t)count, buffer_handle(scratch), wanted);
    if (status == CL_SUCCESS)
        queue_note(context, event);
    return cl_succeeded(status, "multiply matrices in CLBlast");
}

/* `c` lies by rows. */
static bool multiply(tlf_context *context, gemm *g, view c, view a, view b)
{
    size_t bytes = 0;
    if (!plan_scratch(context, g, c.dtype, &bytes))
        return false;
    buffer *scratch = bytes ? buffer_new(context, (int64_t)bytes, 1) : NULL;
    if (bytes && !scratch)
        return false;

    shape batch = c.shape;
    batch.rank -= 2;
    axes_merge(&batch, (layout *[]){&c.layout, &a.layout, &b.layout}, 3);
    int last = batch.rank - 1;
    bool together = !scratch && (c.layout.strides[last] | a.layout.strides[last] | b.layout.strides[last]) >= 0;

    bool queued = true;
    for (int64_t done = 0, count; done < shape_size(&batch) && queued; done += count) {
        count = together ? min64(batch.dims[last] - done % batch.dims[last], MOST_BATCHED) : 1;
        aim(&g->left, &batch, &b.layout, done);
        aim(&g->right, &batch, &a.layout, done);
        aim(&g->out, &batch, &c.layout, done);
        queued = queue_admit(context) && run(context, g, c.dtype, count, scratch);
    }
    buffer_release(scratch);
    return queued;
}

/* If CLBlast refuses them, its own give the same answers. */
static void offer_parameters(tlf_context *context)
{
    for (int dtype = 0; dtype < COUNT_OF(ROUTINES); dtype++) {
        const size_t *values = gemm_parameters(context->settings.device, (tlf_dtype)dtype);
        if (values)
            set_parameters(context, (tlf_dtype)dtype, values);
    }
}

static view transposed(view x)
{
    axes_swap(&x.shape, &x.layout, x.shape.rank - 2, x.shape.rank - 1);
    return x;
}

bool launch_gemm(tlf_context *context, const view *c, element alpha, const view *a, const view *b, element beta)
{
    bool touches_exposed = c->buffer->exposed || a->buffer->exposed || b->buffer->exposed;
    if (!backend_usable() || !launch_prepare(context, touches_exposed))
        return false;
    bool by_rows = line_step(&c->shape, &c->layout, -1);
    view out = by_rows ? *c : transposed(*c), first = by_rows ? *a : transposed(*b),
         second = by_rows ? *b : transposed(*a);
    int last = out.shape.rank - 1;
    gemm g = {.m = (size_t)out.shape.dims[last],
              .n = (size_t)out.shape.dims[last - 1],
              .k = (size_t)first.shape.dims[last],
              .left = operand_of(&second),
              .right = operand_of(&first),
              .out = operand_of(&out),
              .alpha = alpha,
              .beta = beta,
              .queue = context->queue};

    pthread_mutex_lock(&lock);
    if (!context->uses_blas) {
        users++;
        offer_parameters(context);
    }
    context->uses_blas = true;
    bool queued = multiply(context, &g, out, first, second);
    pthread_mutex_unlock(&lock);

    /* Which of its launches is a first is hidden, so on a CPU each counts as one. */
    return (queued || touches_exposed) && launch_settle(context, touches_exposed, context_traits(context)->is_cpu) &&
           queued;
}

void blas_forget(tlf_context *context)
{
    if (!context->uses_blas)
        return;
    pthread_mutex_lock(&lock);
    if (--users == 0)
        CLBlastClearCache();
    pthread_mutex_unlock(&lock);
}
