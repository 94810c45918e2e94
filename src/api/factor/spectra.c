/* Eigenvalues and singular values: what comes before and after the methods. */
#include "api/common/options.h"
#include "api/factor/methods.h"

static bool check_side(const matrix_stack *stack, const tlf_array *a)
{
    return min64(stack->rows, stack->columns) <= TLF_MAX_SPECTRUM ||
           FAIL(TLF_ERROR_VALUE, "the matrices of shape %s have a spectrum of more than %d values",
                SHAPE_TEXT(&a->shape), TLF_MAX_SPECTRUM);
}

/* The largest element of each matrix of `x`, as (count, 1, 1), if all are finite. */
static tlf_array *finite_peaks(const matrix_stack *stack, const tlf_array *x)
{
    tlf_array *peaks = peaks_of(x, TLF_AXIS(1) | TLF_AXIS(2));
    return tlf_eval(peaks) == TLF_OK &&
                   stack_check(stack, tlf_logical_not(tlf_isfinite(peaks)), "holds a NaN or an infinity")
               ? peaks
               : NULL;
}

static tlf_array *scaled_back(const matrix_stack *stack, const tlf_array *values, const tlf_array *scales)
{
    return unstacked(stack, tlf_mul(values, tlf_select(scales, 2, 0)));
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

    const tlf_array *lower = with_real_diagonal(options.upper ? transposed(stack.matrices) : stack.matrices);
    tlf_array *scales = scales_of(finite_peaks(&stack, tlf_tril(lower, 0)));
    tlf_array *scaled = tlf_mul(lower, tlf_reciprocal(scales));
    spectral_factors found;
    if (!scaled || !methods_for(TASK_EIGH, scaled)->eigh(scaled, out->slots[1], &found))
        return false;
    if (out->slots[1])
        out->made[1] = unstacked(&stack, options.upper ? conjugated(found.left) : found.left);
    return (out->made[0] = scaled_back(&stack, found.values, scales));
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
    if (!finite_peaks(&stack, stack.matrices) || !lapack_eig(stack.matrices, out->slots[1], &found))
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
static bool svd_of_tall(const tlf_array *a, bool with_vectors, bool complete, spectral_factors *out)
{
    int64_t n = last_dim(a);
    tlf_array *q = NULL, *r = NULL;
    if (a->shape.dims[1] > n &&
        (tlf_qr(a, with_vectors ? &q : NULL, &r, TLF_OPTS(tlf_orthogonal_opts, .complete = complete)) != TLF_OK ||
         !(a = tlf_slice(r, 1, 0, n, 1))))
        return false;
    if (!methods_for(TASK_SVD, a)->svd(a, with_vectors, out))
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
    tlf_array *scales = scales_of(finite_peaks(&stack, stack.matrices));
    tlf_array *scaled = tlf_mul(stack.matrices, tlf_reciprocal(scales)), *tall = is_wide ? adjoint(scaled) : scaled;
    spectral_factors found;
    if (!tall || !svd_of_tall(tall, with_vectors, options.complete && out->slots[is_wide ? 2 : 0], &found))
        return false;
    if (with_vectors) {
        out->made[0] = unstacked(&stack, is_wide ? found.right : found.left);
        out->made[2] = unstacked(&stack, adjoint(is_wide ? found.left : found.right));
    }
    return (out->made[1] = scaled_back(&stack, tlf_abs(found.values), scales)); /* LAPACK may give -0 */
}

tlf_status tlf_svd(const tlf_array *a, tlf_array **u, tlf_array **values, tlf_array **vh,
                   const tlf_orthogonal_opts *opts)
{
    results out = {.slots = {u, values, vh}};
    return a ? COMPOSE_RESULTS("svd", &out, svd(a, opts, &out)) : refuse_results("svd", &out);
}
