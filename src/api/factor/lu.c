/* Elimination's factors, and the determinants that follow from them. */
#include "api/factor/methods.h"

tlf_array *row_order(const tlf_array *pivots, int64_t rows, bool inverse)
{
    if (!pivots)
        return NULL;
    tlf_context *context = pivots->context;
    int64_t count = pivots->shape.dims[0];
    if (array_is_empty(pivots))
        return tlf_copy(tlf_broadcast_to(tlf_arange(context, TLF_I32, 0, rows, 1), 2, (int64_t[]){count, rows}));
    tlf_array *order = new_lists(pivots, TLF_I32, rows);
    buffer *swaps = order ? array_packed(pivots) : NULL;
    bool queued =
        swaps && launch_row_order(context, array_buffer(order), swaps, count, last_dim(pivots), rows, inverse);
    buffer_release(swaps);
    return queued ? order : NULL;
}

static bool eliminate(const matrix_stack *stack, lu_factors *lu)
{
    const tlf_array *a = stack->matrices;
    if (!array_is_empty(a))
        return methods_for(TASK_LU, a)->lu(a, lu);
    *lu = (lu_factors){tlf_copy(a), new_lists(a, TLF_I32, min64(stack->rows, stack->columns))};
    return lu->packed && lu->pivots;
}

static bool lu_factor(const tlf_array *a, results *out)
{
    matrix_stack stack;
    lu_factors lu;
    return stack_read(&stack, a, factor_type(a)) && eliminate(&stack, &lu) &&
           (out->made[0] = unstacked(&stack, lu.packed)) && (out->made[1] = unstacked(&stack, lu.pivots));
}

tlf_status tlf_lu_factor(const tlf_array *a, tlf_array **packed, tlf_array **pivots)
{
    results out = {.slots = {packed, pivots}};
    return a ? COMPOSE_RESULTS("lu_factor", &out, lu_factor(a, &out)) : refuse_results("lu_factor", &out);
}

static bool lu_apart(const tlf_array *a, results *out)
{
    matrix_stack stack;
    lu_factors lu;
    if (!stack_read(&stack, a, factor_type(a)) || !eliminate(&stack, &lu))
        return false;
    int64_t k = last_dim(lu.pivots);
    tlf_array *l =
        tlf_add(tlf_tril(slice_last(lu.packed, 0, k), -1), tlf_eye(a->context, stack.dtype, stack.rows, k, 0));
    return (out->made[0] = unstacked(&stack, row_order(lu.pivots, stack.rows, true))) &&
           (out->made[1] = unstacked(&stack, l)) &&
           (out->made[2] = unstacked(&stack, tlf_triu(tlf_slice(lu.packed, 1, 0, k, 1), 0)));
}

tlf_status tlf_lu(const tlf_array *a, tlf_array **rows, tlf_array **l, tlf_array **u)
{
    results out = {.slots = {rows, l, u}};
    return a ? COMPOSE_RESULTS("lu", &out, lu_apart(a, &out)) : refuse_results("lu", &out);
}

/* (count, N), whose products are the determinants: the diagonal of U, negated at each step that swapped rows. */
static tlf_array *signed_pivots(matrix_stack *stack, const tlf_array *a)
{
    lu_factors lu;
    if (!stack_read_square(stack, a, factor_type(a)) || !eliminate(stack, &lu))
        return NULL;
    tlf_array *diagonal = tlf_diagonal(lu.packed, 0), *steps = tlf_arange(a->context, TLF_I32, 0, stack->rows, 1);
    return tlf_where(tlf_equal(lu.pivots, steps), diagonal, tlf_neg(diagonal));
}

/* Adding 0 takes the sign off a zero. */
static tlf_array *row_products(const matrix_stack *stack, const tlf_array *x)
{
    return x ? unstacked(stack, tlf_add(tlf_prod(x, TLF_AXIS(1), NULL), tlf_int(x, 0))) : NULL;
}

static tlf_array *det(const tlf_array *a)
{
    matrix_stack stack;
    tlf_array *pivots = signed_pivots(&stack, a);
    return row_products(&stack, pivots);
}

tlf_array *tlf_det(const tlf_array *a)
{
    return a ? COMPOSE("det", det(a)) : NULL;
}

static bool slogdet(const tlf_array *a, results *out)
{
    matrix_stack stack;
    tlf_array *pivots = signed_pivots(&stack, a);
    return (out->made[0] = row_products(&stack, tlf_sign(pivots))) &&
           (out->made[1] = unstacked(&stack, tlf_sum(tlf_log(tlf_abs(pivots)), TLF_AXIS(1), NULL)));
}

tlf_status tlf_slogdet(const tlf_array *a, tlf_array **sign, tlf_array **logarithm)
{
    results out = {.slots = {sign, logarithm}};
    return a ? COMPOSE_RESULTS("slogdet", &out, slogdet(a, &out)) : refuse_results("slogdet", &out);
}
