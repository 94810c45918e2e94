/* Eigenvalues and singular values: what comes before and after the methods. */
#include "api/common/options.h"
#include "api/factor/methods.h"
#include "api/factor/scaling.h"

static bool check_side(const matrix_stack *stack, const tlf_array *a)
{
    return min64(stack->rows, stack->columns) <= TLF_MAX_SPECTRUM ||
           FAIL(TLF_ERROR_VALUE, "the matrices of shape %s have a spectrum of more than %d values",
                SHAPE_TEXT(&a->shape), TLF_MAX_SPECTRUM);
}

static tlf_array *no_values(const matrix_stack *stack, tlf_dtype dtype)
{
    return unstacked(stack, new_lists(stack->matrices, dtype, min64(stack->rows, stack->columns)));
}

/* The upper triangle is the lower one of the conjugate, whose vectors are conjugates too. */
static bool eigh(const tlf_array *a, const tlf_hermitian_opts *opts, results *out)
{
    tlf_hermitian_opts options;
    matrix_stack stack;
    if (!options_read(&options, sizeof options, opts) || !stack_read_square(&stack, a, factor_type(a)) ||
        !check_side(&stack, a))
        return false;
    if (array_is_empty(a))
        return (out->made[0] = no_values(&stack, DTYPES[stack.dtype].real)) &&
               (out->made[1] = tlf_cast(a, stack.dtype));

    spectral_factors found;
    if ((options.upper && !(stack.matrices = transposed(stack.matrices))) ||
        !methods_for(TASK_EIGH, stack.matrices)->eigh(&stack, out->slots[1], &found))
        return false;
    if (out->slots[1])
        out->made[1] = unstacked(&stack, options.upper ? conjugated(found.left) : found.left);
    return (out->made[0] = unstacked(&stack, found.values));
}

tlf_status tlf_eigh(const tlf_array *a, tlf_array **values, tlf_array **vectors, const tlf_hermitian_opts *opts)
{
    results out = {.slots = {values, vectors}};
    return a ? COMPOSE_RESULTS("eigh", &out, eigh(a, opts, &out)) : refuse_results("eigh", &out);
}

static bool eig(const tlf_array *a, results *out)
{
    matrix_stack stack;
    spectral_factors found;
    if (!stack_read_square(&stack, a, factor_type(a)) || !check_side(&stack, a))
        return false;
    tlf_dtype complex_type = dtype_promote(stack.dtype, TLF_C64);
    if (array_is_empty(a))
        return (out->made[0] = no_values(&stack, complex_type)) && (out->made[1] = tlf_cast(a, complex_type));
    if (!lapack_eig(&stack, out->slots[1], &found))
        return false;
    out->made[1] = out->slots[1] ? unstacked(&stack, found.left) : NULL;
    return (out->made[0] = unstacked(&stack, found.values));
}

tlf_status tlf_eig(const tlf_array *a, tlf_array **values, tlf_array **vectors)
{
    results out = {.slots = {values, vectors}};
    return a ? COMPOSE_RESULTS("eig", &out, eig(a, &out)) : refuse_results("eig", &out);
}

/* A tall matrix is Q R, and R has its singular values. The columns of Q beyond those that R meets complete `left`. */
static bool svd_of_tall(matrix_stack stack, const tlf_array *a, bool with_vectors, bool complete, spectral_factors *out)
{
    int64_t n = last_dim(a);
    stack.matrices = a;
    if (a->shape.dims[1] == n)
        return methods_for(TASK_SVD, a)->svd(&stack, with_vectors, out);

    tlf_array *scales, *q = NULL, *r;
    const tlf_orthogonal_opts *options = TLF_OPTS(tlf_orthogonal_opts, .complete = complete);
    if (tlf_qr(scaled_down(&stack, a, &scales), with_vectors ? &q : NULL, &r, options) != TLF_OK ||
        !(stack.matrices = tlf_slice(r, 1, 0, n, 1)) ||
        !methods_for(TASK_SVD, stack.matrices)->svd(&stack, with_vectors, out) || !scale_values(out, scales))
        return false;
    if (!q)
        return true;
    tlf_array *parts[] = {tlf_matmul(slice_last(q, 0, n), out->left), slice_last(q, n, last_dim(q))};
    return (out->left = complete ? tlf_concat(2, parts, -1) : parts[0]);
}

static bool svd_of_empty(const matrix_stack *stack, bool complete, results *out)
{
    int64_t m = stack->rows, n = stack->columns, k = min64(m, n);
    if (out->slots[0])
        out->made[0] = unstacked(stack, identities(stack->matrices, m, complete ? m : k));
    if (out->slots[2])
        out->made[2] = unstacked(stack, identities(stack->matrices, complete ? n : k, n));
    return (out->made[1] = no_values(stack, DTYPES[stack->dtype].real));
}

static bool svd(const tlf_array *a, const tlf_orthogonal_opts *opts, results *out)
{
    tlf_orthogonal_opts options;
    matrix_stack stack;
    if (!options_read(&options, sizeof options, opts) || !stack_read(&stack, a, factor_type(a)) ||
        !check_side(&stack, a))
        return false;
    if (array_is_empty(a))
        return svd_of_empty(&stack, options.complete, out);

    bool is_wide = stack.rows < stack.columns, with_vectors = out->slots[0] || out->slots[2];
    const tlf_array *tall = is_wide ? adjoint(stack.matrices) : stack.matrices;
    spectral_factors found;
    if (!tall || !svd_of_tall(stack, tall, with_vectors, options.complete && out->slots[is_wide ? 2 : 0], &found))
        return false;
    if (with_vectors) {
        out->made[0] = unstacked(&stack, is_wide ? found.right : found.left);
        out->made[2] = unstacked(&stack, adjoint(is_wide ? found.left : found.right));
    }
    return (out->made[1] = unstacked(&stack, tlf_abs(found.values))); /* LAPACK may give -0 */
}

tlf_status tlf_svd(const tlf_array *a, tlf_array **u, tlf_array **values, tlf_array **vh,
                   const tlf_orthogonal_opts *opts)
{
    results out = {.slots = {u, values, vh}};
    return a ? COMPOSE_RESULTS("svd", &out, svd(a, opts, &out)) : refuse_results("svd", &out);
}
