/* CLBlast prints its failures and narrows sizes to int unchecked, so it is handed only what is known to work. Its GEMV
 * reads the output even if beta is 0, so only its GEMM is called. */
#include "backend/opencl/linalg/blas.h"

#include <string.h>

#include "backend/opencl/launch/launch.h"
#include "backend/opencl/linalg/clblast_library.h"
#include "backend/opencl/runtime/status.h"

enum {
    LARGEST_TILE = 128,   /* CLBlast pads each side to a multiple of its tile */
    PROBE_SIDE = 6144,    /* a multiple of every tile, and too large for the kernel for small matrices */
    LONGEST_SUM = 4096,   /* it adds in order, so its error grows with the length */
    MOST_BATCHED = 65535, /* the batch is a grid's third dimension */
};

/* Its caches are the process's, and have no lock of their own. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int users;
static const clblast_library *library; /* set by the first product */

typedef struct operand {
    cl_mem handle;
    int transposed;
    size_t offset, leading, stride;
} operand;

typedef struct gemm {
    size_t m, n, k;
    operand left, right, out;
    element alpha, beta;
    cl_command_queue queue;
} gemm;

#define PROBLEM(g) CLBLAST_BY_COLUMNS, (g)->left.transposed, (g)->right.transposed, (g)->m, (g)->n, (g)->k
#define MATRIX(x) (x).handle, (x).offset, (x).leading

#define DEFINE_RUN(run, Scalar)                                                                                       \
    static cl_int run(const clblast_routines *routines, gemm *g, size_t count, cl_mem scratch, cl_event *event)       \
    {                                                                                                                 \
        Scalar alpha, beta;                                                                                           \
        memcpy(&alpha, &g->alpha, sizeof alpha);                                                                      \
        memcpy(&beta, &g->beta, sizeof beta);                                                                         \
        if (count == 1)                                                                                               \
            return ((CLBLAST_GEMM(Scalar))routines->gemm)(PROBLEM(g), alpha, MATRIX(g->left), MATRIX(g->right), beta, \
                                                          MATRIX(g->out), &g->queue, event, scratch);                 \
        return ((CLBLAST_BATCHED_GEMM(Scalar))routines->batched_gemm)(                                                \
            PROBLEM(g), alpha, MATRIX(g->left), g->left.stride, MATRIX(g->right), g->right.stride, beta,              \
            MATRIX(g->out), g->out.stride, count, &g->queue, event);                                                  \
    }

DEFINE_RUN(run_f32, float)
DEFINE_RUN(run_f64, double)
DEFINE_RUN(run_c64, cl_float2)
DEFINE_RUN(run_stacked_c64, stacked_c64)
DEFINE_RUN(run_c128, cl_double2)

/* The way to call it for c64 depends on its build, and is found by the first such product. */
static struct {
    int precision;
    cl_int (*run)(const clblast_routines *routines, gemm *g, size_t count, cl_mem scratch, cl_event *event);
} calls[] = {[TLF_F32] = {CLBLAST_F32, run_f32},
             [TLF_F64] = {CLBLAST_F64, run_f64},
             [TLF_C64] = {CLBLAST_C64, NULL},
             [TLF_C128] = {CLBLAST_C128, run_c128}};

/* Has it scale a number, by 1 if it looks in the register and by 0 if it looks on the stack. */
static bool find_c64_call(tlf_context *context)
{
    cl_float2 one = {{1, 0}}, scaled;
    buffer *x = buffer_new(context, 1, sizeof one);
    bool answered =
        x && buffer_write(context, x, 0, &one, sizeof one) &&
        cl_succeeded(library->scale_c64(1, one, buffer_handle(x), 0, 1, &context->queue, NULL, (stacked_c64){0}),
                     "scale a number in CLBlast") &&
        buffer_read(context, x, 0, &scaled, sizeof scaled);
    buffer_release(x);
    if (answered)
        calls[TLF_C64].run = scaled.s[0] == 1 ? run_c64 : run_stacked_c64;
    return answered;
}

bool clblast_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k)
{
    int64_t bytes = min64((int64_t)context_device(context)->max_array_bytes, context_memory_limit(context) / 4);
    int64_t most = min64(context_traits(context)->blas_reach, bytes / DTYPES[dtype].size);
    double rows = (double)round_up(m, LARGEST_TILE), columns = (double)round_up(n, LARGEST_TILE);
    double padded = (rows + columns) * (double)round_up(k, LARGEST_TILE) + rows * columns;
    return k <= LONGEST_SUM && (max64(m, max64(n, k)) <= LARGEST_TILE || padded <= (double)most);
}

static operand operand_of(const blas_product *job, const blas_operand *x)
{
    return (operand){buffer_handle(x->buffer), x->is_transposed ? CLBLAST_TRANSPOSED : CLBLAST_AS_IT_IS,
                     .leading = (size_t)x->leading, .stride = (size_t)x->matrices.strides[job->batch.rank - 1]};
}

/* The scratch that the product needs with every matrix at offset `at`. */
static bool measure(gemm *g, tlf_dtype dtype, size_t at, size_t *bytes)
{
    cl_int status = library->of_type[dtype].scratch_size(PROBLEM(g), at, g->left.leading, at, g->right.leading, at,
                                                         g->out.leading, &g->queue, bytes);
    return cl_succeeded(status, "plan a product in CLBlast");
}

/* These fit any device. They then hold for every user of CLBlast in the process. */
static cl_int set_sound_parameters(const tlf_context *context, tlf_dtype dtype)
{
    static const char *NAMES[] = {"MWG", "NWG", "KWG", "KWI", "MDIMC", "NDIMC", "MDIMA", "NDIMB",
                                  "VWM", "VWN", "SA",  "SB",  "STRM",  "STRN",  "GEMMK", "KREG"};
    static const size_t VALUES[] = {64, 64, 8, 2, 8, 8, 16, 16, 2, 2, 1, 1, 1, 1, 0, 1};
    return library->override_parameters(context->settings.device->id, "Xgemm", calls[dtype].precision, COUNT_OF(NAMES),
                                        NAMES, VALUES);
}

/* The scratch for m x k by n x k transposed, where k is a multiple of any tile. */
static bool measure_probe(const tlf_context *context, tlf_dtype dtype, size_t m, size_t n, size_t at, size_t *bytes)
{
    gemm probe = {m,
                  n,
                  PROBE_SIDE,
                  .left = {.transposed = CLBLAST_AS_IT_IS, .leading = m},
                  .right = {.transposed = CLBLAST_TRANSPOSED, .leading = n},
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
    return taller == wider || cl_succeeded(set_sound_parameters(context, dtype), "replace CLBlast's faulty parameters");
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
    double start = profiler_clock_when_idle(context);
    cl_int status = calls[dtype].run(&library->of_type[dtype], g, (size_t)count, buffer_handle(scratch), wanted);
    if (pool_relieve(&context->pool, status))
        status = calls[dtype].run(&library->of_type[dtype], g, (size_t)count, buffer_handle(scratch), wanted);
    if (status == CL_SUCCESS)
        queue_note(context, event);
    profiler_clock_when_idle(context);
    profiler_note(&context->profiler, start, TLF_ACTIVITY_LIBRARY, "CLBlast gemm", 0);
    return cl_succeeded(status, "multiply matrices in CLBlast");
}

static bool multiply(tlf_context *context, const blas_product *job)
{
    gemm g = {(size_t)job->m,
              (size_t)job->n,
              (size_t)job->k,
              operand_of(job, &job->left),
              operand_of(job, &job->right),
              operand_of(job, &job->out),
              job->alpha,
              job->beta,
              context->queue};
    size_t bytes = 0;
    if (!(calls[job->dtype].run || find_c64_call(context)) || !plan_scratch(context, &g, job->dtype, &bytes))
        return false;
    buffer *scratch = bytes ? buffer_new(context, (int64_t)bytes, 1) : NULL;
    if (bytes && !scratch)
        return false;

    int64_t in_line = job->batch.dims[job->batch.rank - 1];
    bool queued = true, together = !scratch && (int64_t)(g.left.stride | g.right.stride | g.out.stride) >= 0;
    for (int64_t done = 0, count; done < shape_size(&job->batch) && queued; done += count) {
        count = together ? min64(in_line - done % in_line, MOST_BATCHED) : 1;
        g.left.offset = (size_t)blas_offset(job, &job->left, done);
        g.right.offset = (size_t)blas_offset(job, &job->right, done);
        g.out.offset = (size_t)blas_offset(job, &job->out, done);
        queued = queue_admit(context) && run(context, &g, job->dtype, count, scratch);
    }
    buffer_release(scratch);
    return queued;
}

bool clblast_multiply(tlf_context *context, const blas_product *job)
{
    bool touches_exposed = job->out.buffer->exposed || job->left.buffer->exposed || job->right.buffer->exposed;
    const clblast_library *loaded = clblast_load();
    if (!loaded || !launch_prepare(context, touches_exposed))
        return false;
    pthread_mutex_lock(&lock);
    library = loaded;
    users += !context->has_used_clblast;
    context->has_used_clblast = true;
    bool queued = multiply(context, job);
    pthread_mutex_unlock(&lock);

    /* Which of its launches is a first is hidden, so on a CPU each counts as one. */
    return (queued || touches_exposed) && launch_settle(context, touches_exposed, context_traits(context)->is_cpu) &&
           queued;
}

void clblast_forget(tlf_context *context)
{
    if (!context->has_used_clblast)
        return;
    pthread_mutex_lock(&lock);
    if (--users == 0)
        library->clear_cache();
    pthread_mutex_unlock(&lock);
}
