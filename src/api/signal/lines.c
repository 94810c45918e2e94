#include "api/signal/lines.h"

#include "core/rearrange.h"
#include "engine/evaluate.h"
#include "engine/scope.h"

signal_lines lines_along(const tlf_array *x, int axis)
{
    signal_lines lines = {x->shape.rank, axis, .extent = {1, x->shape.dims[axis], 1}};
    axes_memory_order(&x->shape, &x->layout, 1, lines.order);
    int64_t *side = &lines.extent.outer;
    for (int i = 0; i < lines.rank; i++) {
        if (lines.order[i] == axis)
            side = &lines.extent.inner;
        else
            *side *= x->shape.dims[lines.order[i]];
    }
    return lines;
}

signal_lines lines_as_rows(const tlf_array *x, int axis)
{
    signal_lines lines = lines_along(x, axis);
    for (int i = 0; i + 1 < lines.rank; i++)
        if (lines.order[i] == axis) {
            lines.order[i] = lines.order[i + 1];
            lines.order[i + 1] = axis;
        }
    lines.extent = (fold_extent){lines.extent.outer * lines.extent.inner, lines.extent.length, 1};
    return lines;
}

bool lines_input(const signal_lines *lines, const tlf_array *x, tlf_dtype dtype, const char *kernel, expression *out)
{
    if (!array_expression_over(x, &x->shape, out))
        return false;
    expression_cast(out, dtype);
    expression_permute(out, lines->order);
    return prepare_input(x->context, out, kernel);
}

tlf_array *lines_result(const signal_lines *lines, tlf_context *context, tlf_dtype dtype, const shape *dims)
{
    tlf_array *result = scoped(array_new(context, dtype, dims));
    if (result)
        result->layout = layout_ordered(dims, lines->order);
    return result;
}
