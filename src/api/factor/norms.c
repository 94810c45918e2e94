/* Norms of matrices, and condition numbers. */
#include <math.h>

#include "api/factor/methods.h"
#include "api/factor/scaling.h"

static bool check_order(tlf_matrix_order order)
{
    return (unsigned)order <= TLF_MATRIX_MIN_ROW ||
           FAIL(TLF_ERROR_VALUE, "order %d is outside 0 to %d", (int)order, TLF_MATRIX_MIN_ROW);
}

static tlf_array *singular_values(const tlf_array *a)
{
    tlf_array *values;
    return tlf_svd(a, NULL, &values, NULL, NULL) == TLF_OK ? values : NULL;
}

/* What the norm is the greatest, the least or the sum of. */
static tlf_array *candidates(const tlf_array *a, tlf_matrix_order order)
{
    if (order <= TLF_MATRIX_MIN_SINGULAR)
        return singular_values(a);
    return tlf_sum(tlf_abs(a), TLF_AXIS(order <= TLF_MATRIX_MIN_COLUMN ? -2 : -1), NULL);
}

static tlf_array *norm_of(const tlf_array *a, tlf_matrix_order order)
{
    if (order == TLF_MATRIX_FROBENIUS)
        return tlf_vector_norm(a, 2, MATRIX_AXES, NULL);
    tlf_array *list = candidates(a, order);
    if (!list)
        return NULL;
    if (order == TLF_MATRIX_MIN_SINGULAR || order == TLF_MATRIX_MIN_COLUMN || order == TLF_MATRIX_MIN_ROW)
        return last_dim(list) > 0 ? tlf_min(list, TLF_AXIS(-1), NULL)
                                  : FAIL_NULL(TLF_ERROR_VALUE, "matrices of shape %s have nothing to take the least of",
                                              SHAPE_TEXT(&a->shape));
    return (order == TLF_MATRIX_NUCLEAR || last_dim(list) == 0 ? tlf_sum : tlf_max)(list, TLF_AXIS(-1), NULL);
}

static tlf_array *matrix_norm(const tlf_array *a, tlf_matrix_order order)
{
    return check_order(order) && shape_check_rank(&a->shape, 2, "matrices") ? norm_of(as_type(a, factor_type(a)), order)
                                                                            : NULL;
}

tlf_array *tlf_matrix_norm(const tlf_array *a, tlf_matrix_order order)
{
    return a ? COMPOSE("matrix_norm", matrix_norm(a, order)) : NULL;
}

static tlf_array *ratio_of_extremes(const tlf_array *a, tlf_matrix_order order)
{
    tlf_array *values = singular_values(a);
    tlf_array *greatest = tlf_select(values, -1, 0), *least = tlf_select(values, -1, -1);
    return order == TLF_MATRIX_MAX_SINGULAR ? tlf_div(greatest, least) : tlf_div(least, greatest);
}

/* NaN where there is no finite inverse. Such a one is replaced, because it has no spectrum. */
static tlf_array *product_of_norms(const matrix_stack *stack, const tlf_array *a, tlf_matrix_order order)
{
    tlf_array *norms = norm_of(unstacked(stack, a), order), *failed;
    tlf_array *inverse = norms ? methods_for(TASK_SOLVE, a)->solve(a, NULL, &failed) : NULL;
    if (!inverse)
        return NULL;
    failed = tlf_any(reshaped(failed, (shape){3, {stack->count, 1, -1}}), TLF_AXIS(-1),
                     TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    failed = tlf_logical_or(failed, tlf_logical_not(tlf_isfinite(peaks_of(inverse, MATRIX_AXES))));
    tlf_array *others = norm_of(unstacked(stack, tlf_where(failed, tlf_int(a, 0), inverse)), order);
    return tlf_where(reshaped(failed, stack->batch), tlf_real(a, NAN), tlf_mul(norms, others));
}

/* Scaling does not change a condition number, and keeps the norms and the inverse in range. */
static tlf_array *cond(const tlf_array *a, tlf_matrix_order order)
{
    bool is_ratio = order == TLF_MATRIX_MAX_SINGULAR || order == TLF_MATRIX_MIN_SINGULAR;
    matrix_stack stack;
    if (!check_order(order) || !(is_ratio ? stack_read : stack_read_square)(&stack, a, factor_type(a)))
        return NULL;
    if (stack.rows == 0 || stack.columns == 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "the matrices of shape %s are empty", SHAPE_TEXT(&a->shape));
    if (stack.count == 0)
        return tlf_empty(a->context, DTYPES[stack.dtype].real, stack.batch.rank, stack.batch.dims);

    tlf_array *peaks = peaks_of(stack.matrices, MATRIX_AXES);
    tlf_array *scaled = tlf_mul(stack.matrices, tlf_reciprocal(scales_of(peaks)));
    tlf_array *found =
        is_ratio ? ratio_of_extremes(unstacked(&stack, scaled), order) : product_of_norms(&stack, scaled, order);
    tlf_array *without_inverse = reshaped(tlf_maximum(peaks, tlf_real(a, INFINITY)), stack.batch); /* NaN wins */
    return tlf_where(tlf_isnan(found), without_inverse, found);
}

tlf_array *tlf_cond(const tlf_array *a, tlf_matrix_order order)
{
    return a ? COMPOSE("cond", cond(a, order)) : NULL;
}
