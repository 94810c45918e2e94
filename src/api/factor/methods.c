#include "api/factor/methods.h"

#include "platform/openblas.h"

/* On a CPU, a call of LAPACK costs more than a small matrix does, and runs on one core. So up to these sides, a stack
 * that is large enough to pay for a build takes the kernels. */
static const int64_t SMALL_SIDES[] = {
    [TASK_LU] = 32, [TASK_SOLVE] = 32, [TASK_SUBSTITUTE] = 32, [TASK_CHOLESKY] = 32,
    [TASK_QR] = 16, [TASK_EIGH] = 16,  [TASK_SVD] = 16,
};
enum { MANY_MATRICES = 2048 };

const factor_methods *methods_for(factor_task task, const tlf_array *a)
{
    const device_traits *traits = context_traits(a->context);
    int64_t rows = a->shape.dims[1], columns = a->shape.dims[2];
    bool pays_for_build = a->shape.dims[0] >= MANY_MATRICES || tlf_size(a) >= traits->large_size;
    bool suits_kernels = pays_for_build && max64(rows, columns) <= SMALL_SIDES[task];
    if (traits->is_cpu && !traits->gpu_shape && !suits_kernels && openblas_find("dgesv_"))
        return &LAPACK;
    return kernels_for(task, a);
}

const factor_methods *kernels_for(factor_task task, const tlf_array *a)
{
    return fits_on_chip(a->context, task, a->dtype, a->shape.dims[1], a->shape.dims[2]) ? &ON_CHIP : &BLOCKED;
}
