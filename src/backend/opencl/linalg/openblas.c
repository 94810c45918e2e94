/* OpenBLAS, on buffers that are mapped into the host's memory, where a CPU device keeps them anyway. It starts a thread
 * for each core when it is loaded, so that waits for the first product that needs it. */
#include "platform/openblas.h"
#include "backend/opencl/launch/launch.h"
#include "backend/opencl/linalg/blas.h"
#include "backend/opencl/runtime/status.h"

enum { COLUMN_MAJOR = 102, AS_IT_IS = 111, TRANSPOSED = 112 }; /* as CBLAS numbers them */

#define GEMM_OF(Scalar) \
    void (*)(int, int, int, int, int, int, Scalar, const void *, int, const void *, int, Scalar, void *, int)

static const char *const NAMES[] = {
    [TLF_F32] = "cblas_sgemm", [TLF_F64] = "cblas_dgemm", [TLF_C64] = "cblas_cgemm", [TLF_C128] = "cblas_zgemm"};

bool openblas_is_present(void)
{
    return openblas_find(NAMES[TLF_F32]) != NULL;
}

static void multiply(void *gemm, const blas_product *job, char *const *data, int64_t number)
{
    int64_t size = DTYPES[job->dtype].size;
#define ARGUMENTS(alpha, beta)                                                                                        \
    COLUMN_MAJOR, job->left.is_transposed ? TRANSPOSED : AS_IT_IS, job->right.is_transposed ? TRANSPOSED : AS_IT_IS,  \
        (int)job->m, (int)job->n, (int)job->k, alpha, data[0] + size *blas_offset(job, &job->left, number),           \
        (int)job->left.leading, data[1] + size *blas_offset(job, &job->right, number), (int)job->right.leading, beta, \
        data[2] + size *blas_offset(job, &job->out, number), (int)job->out.leading
    if (job->dtype == TLF_F32)
        ((GEMM_OF(float))gemm)(ARGUMENTS(job->alpha.f32[0], job->beta.f32[0]));
    else if (job->dtype == TLF_F64)
        ((GEMM_OF(double))gemm)(ARGUMENTS(job->alpha.f64[0], job->beta.f64[0]));
    else
        ((GEMM_OF(const void *))gemm)(ARGUMENTS(&job->alpha, &job->beta));
}

/* Two mappings of a buffer have one address, so PoCL may end either at an unmap, even one that another thread is still
 * making. The lock keeps unmaps out until these are whole. The last buffer is the one that is written. */
static cl_int map_all(tlf_context *context, const buffer *const *buffers, char **data)
{
    cl_int status = CL_SUCCESS;
    pthread_mutex_lock(&context->mapping_lock);
    for (int i = 0; i < 3 && status == CL_SUCCESS; i++) /* the queue is in order, so only the last need wait */
        data[i] = clEnqueueMapBuffer(context->queue, buffer_handle(buffers[i]), i == 2,
                                     i == 2 ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_READ, 0, (size_t)buffers[i]->bytes, 0,
                                     NULL, NULL, &status);
    pthread_mutex_unlock(&context->mapping_lock);
    return status;
}

static cl_int unmap_all(tlf_context *context, const buffer *const *buffers, char *const *data)
{
    cl_int status = CL_SUCCESS;
    pthread_mutex_lock(&context->mapping_lock);
    for (int i = 0; i < 3 && data[i]; i++)
        cl_note(&status, clEnqueueUnmapMemObject(context->queue, buffer_handle(buffers[i]), data[i], 0, NULL, NULL));
    pthread_mutex_unlock(&context->mapping_lock);
    queue_note(context, NULL);
    return status;
}

bool openblas_multiply(tlf_context *context, const blas_product *job)
{
    void *gemm = openblas_find(NAMES[job->dtype]);
    if (!gemm)
        return FAIL(TLF_ERROR_DEVICE, "could not load OpenBLAS; install it (Debian and Ubuntu: libopenblas0)");
    if (!launch_prepare(context, true))
        return false;

    const buffer *buffers[] = {job->left.buffer, job->right.buffer, job->out.buffer};
    char *data[3] = {NULL};
    bool is_mapped = cl_succeeded(map_all(context, buffers, data), "map a buffer") && queue_check(context);
    for (int64_t number = 0; is_mapped && number < shape_size(&job->batch); number++)
        multiply(gemm, job, data, number);

    cl_int status = unmap_all(context, buffers, data);
    bool touches_exposed = buffers[0]->exposed || buffers[1]->exposed || buffers[2]->exposed;
    return launch_settle(context, touches_exposed, false) && is_mapped && cl_succeeded(status, "unmap a buffer");
}
