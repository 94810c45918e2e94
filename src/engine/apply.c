#include "engine/apply.h"

#include "engine/fuse.h"

tlf_array *typed_scalar(tlf_context *context, weak_number value, tlf_dtype dtype)
{
    expression e;
    return scalar_expression(&value, dtype, &e) ? array_lazy(context, &e) : NULL;
}

tlf_array *weak_scalar(tlf_context *context, weak_number value)
{
    tlf_array *x = typed_scalar(context, value, dtype_available(value.dtype, context_traits(context)->has_f64));
    if (x)
        x->weak = value;
    return x;
}

tlf_array *apply_cast(const tlf_array *x, tlf_dtype dtype)
{
    expression e;
    if (!dtype_check(dtype, array_has_f64(x)) || !cast_expression(x, dtype, &x->shape, false, &e))
        return NULL;
    return array_lazy_like(x->context, &e, &x->layout, 1);
}

static bool is_condition(const application *use, int operand)
{
    return OPERATORS[use->op].rule == RULE_LOGIC || (OPERATORS[use->op].rule == RULE_CHOOSE && operand == 0);
}

static tlf_dtype promoted_type(const application *use)
{
    tlf_dtype common = TLF_BOOL;
    bool each_alone = OPERATORS[use->op].rule == RULE_INEXACT && !use->weak[0] && !use->weak[1]; /* i8, u8: f16 */
    for (int i = 0; i < use->arity; i++) {
        tlf_dtype own = use->operands[i]->dtype;
        if (!is_condition(use, i) && !use->weak[i])
            common = dtype_promote(common, each_alone ? DTYPES[own].inexact : own);
    }
    for (int i = 0; i < use->arity; i++)
        if (use->weak[i])
            common = dtype_promote_weak(common, use->operands[i]->weak.dtype);
    return common;
}

static bool settle_types(application *use)
{
    const operator_info *row = &OPERATORS[use->op];
    bool any_strong = false;
    for (int i = 0; i < use->arity; i++)
        any_strong |= !is_condition(use, i) && !use->operands[i]->weak.dtype;
    for (int i = 0; i < use->arity; i++)
        use->weak[i] = any_strong && !is_condition(use, i) && use->operands[i]->weak.dtype;
    for (int i = 0; i < use->arity; i++)
        if (use->weak[i] && row->rule == RULE_COMPARE)
            use->weak[i] = number_fits(&use->operands[i]->weak, promoted_type(use));

    tlf_dtype common = promoted_type(use);
    tlf_dtype working = dtype_available(operator_working_type(use->op, common), array_has_f64(use->operands[0]));
    for (int i = 0; i < use->arity; i++)
        use->types[i] = is_condition(use, i) ? TLF_BOOL : working;
    use->result = operator_result_type(use->op, working);
    return row->text[DTYPES[working].kind] ||
           FAIL(TLF_ERROR_TYPE, "%s is not a type that it takes", DTYPES[working].name);
}

/* No type holds both a signed integer and a u64. So a negative operand settles the comparison as -1 against 0 would,
 * and any other is compared as a u64. */
static tlf_array *compare_across_signs(operator_id op, const tlf_array *const *operands, int signed_side)
{
    const tlf_array *x = operands[signed_side];
    tlf_array *zero = weak_scalar(x->context, (weak_number){.dtype = TLF_I64});
    tlf_array *minus_one = weak_scalar(x->context, (weak_number){.dtype = TLF_I64, .integer = UINT64_MAX});
    tlf_array *as_unsigned = apply_cast(x, TLF_U64);
    tlf_array *steps[3] = {NULL}, *result = NULL;
    if (zero && minus_one && as_unsigned) {
        const tlf_array *if_negative[2] = {zero, zero}, *otherwise[2] = {operands[0], operands[1]};
        if_negative[signed_side] = minus_one;
        otherwise[signed_side] = as_unsigned;
        steps[0] = apply(OP_LESS, (const tlf_array *[]){x, zero});
        steps[1] = apply(op, if_negative);
        steps[2] = apply(op, otherwise);
    }
    if (steps[0] && steps[1] && steps[2])
        result = apply(OP_WHERE, (const tlf_array *const *)steps);

    tlf_array *temporaries[] = {zero, minus_one, as_unsigned, steps[0], steps[1], steps[2]};
    for (size_t i = 0; i < sizeof temporaries / sizeof(tlf_array *); i++)
        tlf_release(temporaries[i]);
    return result;
}

tlf_array *apply(operator_id op, const tlf_array *const *operands)
{
    application use = {.op = op, .arity = OPERATORS[op].arity, .operands = operands};
    if (!application_broadcast(&use) || !settle_types(&use))
        return NULL;
    if (OPERATORS[op].rule == RULE_COMPARE && dtype_is_inexact(use.types[0]) && !dtype_is_inexact(operands[0]->dtype) &&
        !dtype_is_inexact(operands[1]->dtype))
        return compare_across_signs(op, operands, DTYPES[operands[1]->dtype].kind == KIND_SIGNED);
    return fuse(&use);
}
