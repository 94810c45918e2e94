#include "api/common/options.h"
#include "api/factor/methods.h"
#include "api/factor/scaling.h"

/* The kernels add up squares. Scaling a column scales that of R and changes nothing else, so each is brought near 1. */
static bool reflect_scaled(const factor_methods *methods, const tlf_array *a, int64_t q_columns, qr_factors *out)
{
    tlf_array *scales = scales_of(peaks_of(a, TLF_AXIS(1))), *scaled = tlf_mul(a, tlf_reciprocal(scales));
    if (!scaled || !methods->qr(scaled, q_columns, out))
        return false;
    tlf_array *rows = tlf_expand_dims(tlf_arange(a->context, TLF_I32, 0, a->shape.dims[1], 1), 1);
    tlf_array *is_r = tlf_less_equal(rows, tlf_arange(a->context, TLF_I32, 0, last_dim(a), 1));
    return (out->packed = tlf_where(is_r, tlf_mul(out->packed, scales), out->packed));
}

static bool reflect(const matrix_stack *stack, int64_t q_columns, qr_factors *out)
{
    const tlf_array *a = stack->matrices;
    if (!array_is_empty(a)) {
        const factor_methods *methods = methods_for(TASK_QR, a);
        return methods == &LAPACK ? methods->qr(a, q_columns, out) : reflect_scaled(methods, a, q_columns, out);
    }
    *out = (qr_factors){.packed = tlf_copy(a), new_lists(a, a->dtype, min64(stack->rows, stack->columns))};
    return out->packed && out->scales;
}

static bool qr(const tlf_array *a, const tlf_orthogonal_opts *opts, results *out)
{
    tlf_orthogonal_opts options;
    matrix_stack stack;
    qr_factors found;
    if (!options_read(&options, sizeof options, opts) || !stack_read(&stack, a, factor_type(a)))
        return false;
    int64_t k = options.complete ? stack.rows : min64(stack.rows, stack.columns);
    if (out->slots[0] && stack.rows * k > INT32_MAX)
        return FAIL(TLF_ERROR_VALUE, "a complete Q for shape %s has more than 2^31 - 1 elements",
                    SHAPE_TEXT(&a->shape));
    if (!reflect(&stack, out->slots[0] ? k : 0, &found))
        return false;
    if (out->slots[0])
        out->made[0] = unstacked(&stack, found.q ? found.q : identities(stack.matrices, stack.rows, k));
    return (out->made[1] = unstacked(&stack, tlf_triu(tlf_slice(found.packed, 1, 0, k, 1), 0)));
}

tlf_status tlf_qr(const tlf_array *a, tlf_array **q, tlf_array **r, const tlf_orthogonal_opts *opts)
{
    results out = {.slots = {q, r}};
    return a ? COMPOSE_RESULTS("qr", &out, qr(a, opts, &out)) : refuse_results("qr", &out);
}

static bool qr_factor(const tlf_array *a, results *out)
{
    matrix_stack stack;
    qr_factors found;
    return stack_read(&stack, a, factor_type(a)) && reflect(&stack, 0, &found) &&
           (out->made[0] = unstacked(&stack, found.packed)) && (out->made[1] = unstacked(&stack, found.scales));
}

tlf_status tlf_qr_factor(const tlf_array *a, tlf_array **packed, tlf_array **scales)
{
    results out = {.slots = {packed, scales}};
    return a ? COMPOSE_RESULTS("qr_factor", &out, qr_factor(a, &out)) : refuse_results("qr_factor", &out);
}
