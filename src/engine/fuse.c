#include "engine/fuse.h"

bool scalar_expression(const weak_number *value, tlf_dtype dtype, expression *out)
{
    element converted;
    if (!number_convert(value, dtype, &converted))
        return false;
    expression_of_scalar(out, dtype, converted);
    return true;
}

bool cast_expression(const tlf_array *x, tlf_dtype dtype, const shape *over, bool evaluated, expression *out)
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

bool application_broadcast(application *use)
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
    return use->weak[i] ? scalar_expression(&use->operands[i]->weak, use->types[i], out)
                        : cast_expression(use->operands[i], use->types[i], &use->shape, evaluated, out);
}

static bool join(expression *out, const application *use, const expression *parts)
{
    return use->call ? expression_call(out, use->call, use->output, use->result, &use->shape, parts)
                     : expression_join(out, use->op, use->result, &use->shape, parts);
}

/* The longest that is more than a leaf or a scalar with casts, and so would shrink if it were evaluated; or -1. */
static int longest_of(const expression *parts, int count, unsigned evaluated)
{
    int longest = -1;
    for (int i = 0; i < count; i++) {
        bool is_bare = parts[i].node_count <= 3 && parts[i].node_count == 1 + expression_count(&parts[i], OP_CAST);
        if (!is_bare && !(evaluated >> i & 1) && (longest < 0 || parts[i].node_count > parts[longest].node_count))
            longest = i;
    }
    return longest;
}

static bool shrink(expression *parts, const application *use, unsigned *evaluated)
{
    int longest = longest_of(parts, use->arity, *evaluated);
    if (longest < 0)
        return FAIL(TLF_ERROR_VALUE, "one kernel reads at most %d arrays, and fewer if they have over 10 axes",
                    MAX_LEAVES);
    *evaluated |= 1U << longest;
    expression_release(&parts[longest]);
    return operand_expression(use, longest, true, &parts[longest]);
}

bool fuse_expression(expression *out, layout *layouts, const application *use)
{
    expression parts[MAX_USER_INPUTS];
    int ready = 0;
    while (ready < use->arity && operand_expression(use, ready, false, &parts[ready]))
        ready++;

    bool failed = ready < use->arity;
    for (unsigned evaluated = 0; !failed && !join(out, use, parts);)
        failed = !shrink(parts, use, &evaluated);
    while (ready > 0)
        expression_release(&parts[--ready]);

    for (int i = 0; i < use->arity; i++)
        layouts[i] = layout_broadcast(&use->operands[i]->layout, &use->operands[i]->shape, &use->shape);
    return !failed;
}

tlf_array *fuse(const application *use)
{
    expression joined;
    layout layouts[MAX_USER_INPUTS];
    return fuse_expression(&joined, layouts, use)
               ? array_lazy_like(use->operands[0]->context, &joined, layouts, use->arity)
               : NULL;
}
