/* OpenBLAS, on buffers that are mapped into the host's memory, where a CPU device keeps them anyway. It starts a thread
 * for each core when it is loaded, so that waits for the first product that needs it. */
#include "platform/openblas.h"
#include "backend/opencl/linalg/blas.h"
#include "core/error.h"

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

bool openblas_multiply(tlf_context *context, const blas_product *job)
{
    void *gemm = openblas_find(NAMES[job->dtype]);
    if (!gemm)
        return FAIL(TLF_ERROR_DEVICE, "%s", openblas_failure());
    host_window window = {
        3, .read_only = 2, {job->left.buffer, job->right.buffer, job->out.buffer}, .routine = NAMES[job->dtype]};
    bool is_open = window_open(context, &window);
    for (int64_t number = 0; is_open && number < shape_size(&job->batch); number++)
        multiply(gemm, job, window.data, number);
    return window_close(context, &window) && is_open;
}
