/* Factorisations that are one launch each. */
#include "api/factor/methods.h"

static tlf_array *new_like(const tlf_array *x)
{
    return new_matrices(x, x->dtype, x->shape.dims[1], x->shape.dims[2]);
}

static bool lu(const tlf_array *a, lu_factors *out)
{
    *out = (lu_factors){new_like(a), new_lists(a, TLF_I32, min64(a->shape.dims[1], a->shape.dims[2]))};
    view in = {0}, packed = fresh_view(out->packed);
    return released(out->packed && out->pivots && array_view(a, &in) &&
                        launch_small_lu(a->context, &packed, array_buffer(out->pivots), &in),
                    &in);
}

static tlf_array *solve(const tlf_array *a, const tlf_array *b, tlf_array **failed)
{
    tlf_array *x = new_like(b ? b : a);
    view in = {0}, sides = {0}, out = fresh_view(x);
    bool queued = x && (*failed = new_flags(a)) && array_view(a, &in) && (!b || array_view(b, &sides)) &&
                  launch_small_solve(a->context, &out, array_buffer(*failed), &in, &sides);
    return released(released(queued, &sides), &in) ? x : NULL;
}

static tlf_array *substitute(const tlf_array *a, const tlf_array *b, triangle_form form)
{
    tlf_array *x = new_like(b);
    view in = {0}, sides = {0}, out = fresh_view(x);
    bool queued = x && array_view(a, &in) && array_view(b, &sides) &&
                  launch_small_substitute(a->context, &out, &in, &sides, form);
    return released(released(queued, &sides), &in) ? x : NULL;
}

static tlf_array *cholesky(const tlf_array *a, tlf_array **failed)
{
    tlf_array *l = new_like(a);
    view in = {0}, out = fresh_view(l);
    bool queued = l && (*failed = new_flags(a)) && array_view(a, &in) &&
                  launch_small_cholesky(a->context, &out, array_buffer(*failed), &in, true);
    return released(queued, &in) ? l : NULL;
}

static bool qr(const tlf_array *a, int64_t q_columns, qr_factors *out)
{
    int64_t m = a->shape.dims[1];
    *out = (qr_factors){.packed = new_like(a),
                        new_lists(a, a->dtype, min64(m, last_dim(a))),
                        q_columns ? new_matrices(a, a->dtype, m, q_columns) : NULL};
    view in = {0}, packed = fresh_view(out->packed), q = fresh_view(out->q);
    bool queued = out->packed && out->scales && (out->q || !q_columns) && array_view(a, &in) &&
                  launch_small_qr(a->context, &packed, array_buffer(out->scales), &q, &in);
    return released(queued, &in);
}

/* `v`, `u` and `failed` may be NULL. */
static tlf_array *jacobi(factor_task task, const tlf_array *a, tlf_array *v, tlf_array *u, tlf_array *failed)
{
    tlf_array *values = new_lists(a, DTYPES[a->dtype].real, last_dim(a));
    view in = {0}, vectors = fresh_view(v);
    bool queued = values && array_view(a, &in) &&
                  launch_jacobi(a->context, task, array_buffer(values), &vectors, fresh_view(u).buffer,
                                fresh_view(failed).buffer, &in);
    return released(queued, &in) ? values : NULL;
}

bool jacobi_of_scaled(const tlf_array *a, spectral_factors *out)
{
    *out = (spectral_factors){.left = new_like(a)};
    return out->left && (out->values = jacobi(TASK_EIGH, a, out->left, NULL, NULL));
}

static bool eigh(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    const tlf_array *a = stack->matrices;
    tlf_array *failed = new_flags(a);
    *out = (spectral_factors){0};
    return failed && (!with_vectors || (out->left = new_like(a))) &&
           (out->values = jacobi(TASK_EIGH, a, out->left, NULL, failed)) && stack_check(stack, failed, NOT_FINITE);
}

static bool svd(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    const tlf_array *a = stack->matrices;
    tlf_array *failed = new_flags(a);
    *out = (spectral_factors){0};
    return failed && (!with_vectors || ((out->left = new_like(a)) && (out->right = new_like(a)))) &&
           (out->values = jacobi(TASK_SVD, a, out->right, out->left, failed)) && stack_check(stack, failed, NOT_FINITE);
}

const factor_methods ON_CHIP = {lu, solve, substitute, cholesky, qr, eigh, svd};
