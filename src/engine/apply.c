#include "engine/apply.h"

static bool scalar_expression(const weak_number *value, tlf_dtype dtype, expression *out)
{
    element converted;
    if (!number_convert(value, dtype, &converted))
        return false;
    expression_of_scalar(out, dtype, converted);
    return true;
}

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

/* The expression of `x` as `dtype`, small enough to build on; with `evaluated`, as small as can be. */
static bool cast_expression(const tlf_array *x, tlf_dtype dtype, const shape *over, bool evaluated, expression *out)
{
    if (!evaluated) {
        if (!array_expression_over(x, over, out))
            return false;
        expression_cast(out, dtype);
        if (expression_fits(out))
            return true;
        expression_release(out);
    }
    if (!array_leaf(x, out))
        return false;
    expression_cast(out, dtype);
    return true;
}

tlf_array *apply_cast(const tlf_array *x, tlf_dtype dtype)
{
    expression e;
    if (!dtype_check(dtype, array_has_f64(x)) || !cast_expression(x, dtype, &x->shape, false, &e))
        return NULL;
    return array_lazy_like(x->context, &e, &x->layout, 1);
}

/* One use of an operator, with its types settled. */
typedef struct application {
    operator_id op;
    int arity;
    const tlf_array *const *operands;
    bool weak[MAX_OPERANDS]; /* the operand is converted on the host, to the type that the others ask for */
    tlf_dtype working;
    shape shape;
} application;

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
    use->working = dtype_available(operator_working_type(use->op, common), array_has_f64(use->operands[0]));
    return row->text[DTYPES[use->working].kind] ||
           FAIL(TLF_ERROR_TYPE, "%s is not a type that it takes", DTYPES[use->working].name);
}

static bool settle_shape(application *use)
{
    use->shape = use->operands[0]->shape;
    for (int i = 1; i < use->arity; i++) {
        if (use->operands[i]->context != use->operands[0]->context)
            return FAIL(TLF_ERROR_VALUE, "operands 1 and %d belong to different contexts", i + 1);
        if (!shape_broadcast(&use->shape, &use->operands[i]->shape))
            return false;
    }
    return true;
}

static bool operand_expression(const application *use, int i, bool evaluated, expression *out)
{
    if (use->weak[i])
        return scalar_expression(&use->operands[i]->weak, use->working, out);
    return cast_expression(use->operands[i], is_condition(use, i) ? TLF_BOOL : use->working, &use->shape, evaluated,
                           out);
}

/* Joins the operands' expressions. While that is too much for one kernel, the longest is evaluated on its own. */
static tlf_array *fuse(const application *use)
{
    expression parts[MAX_OPERANDS], joined;
    int ready = 0;
    while (ready < use->arity && operand_expression(use, ready, false, &parts[ready]))
        ready++;

    tlf_dtype dtype = operator_result_type(use->op, use->working);
    bool failed = ready < use->arity;
    while (!failed && !expression_join(&joined, use->op, dtype, &use->shape, parts)) {
        int longest = 0;
        for (int i = 1; i < ready; i++)
            longest = parts[i].node_count > parts[longest].node_count ? i : longest;
        expression_release(&parts[longest]);
        failed = !operand_expression(use, longest, true, &parts[longest]);
    }
    while (ready > 0)
        expression_release(&parts[--ready]);

    layout layouts[MAX_OPERANDS];
    for (int i = 0; i < use->arity; i++)
        layouts[i] = layout_broadcast(&use->operands[i]->layout, &use->operands[i]->shape, &use->shape);
    return failed ? NULL : array_lazy_like(use->operands[0]->context, &joined, layouts, use->arity);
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
    if (!settle_shape(&use) || !settle_types(&use))
        return NULL;
    if (OPERATORS[op].rule == RULE_COMPARE && dtype_is_inexact(use.working) && !dtype_is_inexact(operands[0]->dtype) &&
        !dtype_is_inexact(operands[1]->dtype))
        return compare_across_signs(op, operands, DTYPES[operands[1]->dtype].kind == KIND_SIGNED);
    return fuse(&use);
}
