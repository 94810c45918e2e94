#include "api/common/options.h"
#include "api/factor/methods.h"

/* The transpose of a Hermitian matrix is its conjugate, so the transpose of that one's L is the upper factor. */
static tlf_array *cholesky(const tlf_array *a, const tlf_hermitian_opts *opts)
{
    tlf_hermitian_opts options;
    matrix_stack stack;
    if (!options_read(&options, sizeof options, opts) || !stack_read_square(&stack, a, factor_type(a)))
        return NULL;
    if (array_is_empty(a))
        return tlf_cast(a, stack.dtype);
    const tlf_array *lower = options.upper ? transposed(stack.matrices) : stack.matrices;
    tlf_array *failed, *l = lower ? methods_for(TASK_CHOLESKY, lower)->cholesky(lower, &failed) : NULL;
    if (!l || !stack_check(&stack, failed, "is not positive definite"))
        return NULL;
    return unstacked(&stack, options.upper ? transposed(l) : l);
}

tlf_array *tlf_cholesky(const tlf_array *a, const tlf_hermitian_opts *opts)
{
    return a ? COMPOSE("cholesky", cholesky(a, opts)) : NULL;
}
