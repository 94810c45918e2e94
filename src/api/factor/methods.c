#include "api/factor/methods.h"

#include "platform/openblas.h"

/* On a CPU, a call of LAPACK costs more than a tiny matrix does, and runs on one core. So up to these sides, a stack
 * that is large enough to pay for a build takes the kernels. */
static const int64_t TINY_SIDES[] = {
    [TASK_LU] = 16, [TASK_SOLVE] = 16, [TASK_SUBSTITUTE] = 16, [TASK_CHOLESKY] = 16,
    [TASK_QR] = 16, [TASK_EIGH] = 8,   [TASK_SVD] = 8,
};

const factor_methods *methods_for(factor_task task, const tlf_array *a)
{
    const device_traits *traits = context_traits(a->context);
    int64_t rows = a->shape.dims[1], columns = a->shape.dims[2];
    bool is_tiny = max64(rows, columns) <= TINY_SIDES[task] && tlf_size(a) >= traits->large_size;
    if (traits->is_cpu && !traits->gpu_shape && !is_tiny && openblas_find("dgesv_"))
        return &LAPACK;
    return kernels_for(task, a);
}

const factor_methods *kernels_for(factor_task task, const tlf_array *a)
{
    return fits_on_chip(a->context, task, a->dtype, a->shape.dims[1], a->shape.dims[2]) ? &ON_CHIP : &BLOCKED;
}
