#include "api/image/stencil.h"

#include <tilefire/tilefire.h>

#include "backend/image.h"
#include "core/integers.h"
#include "engine/evaluate.h"
#include "engine/scope.h"

bool stencil_set_border(stencil *plan, tlf_dtype dtype, image_border border)
{
    weak_number fill = number_of_fill(border_fill(border), dtype);
    if (!fill.dtype)
        return FAIL(TLF_ERROR_TYPE, "exact_fill is an array, and must be a weak scalar");
    if (fill.dtype == TLF_C128 && DTYPES[dtype].kind != KIND_COMPLEX)
        return FAIL(TLF_ERROR_TYPE, "the border's value is complex, and the elements are %s", DTYPES[dtype].name);
    plan->border = border.kind;
    return border_check(border.kind) &&
           (border.kind != TLF_BORDER_CONSTANT || number_convert(&fill, dtype, &plan->fill));
}

bool check_last_axes(const tlf_array *x, int count, int most, const char *what)
{
    if (count < 1 || count > most)
        return FAIL(TLF_ERROR_VALUE, "%s for %d axes, and 1 to %d are taken", what, count, most);
    return count <= x->shape.rank || FAIL(TLF_ERROR_VALUE, "%s for %d axes, and shape %s has %d", what, count,
                                          SHAPE_TEXT(&x->shape), x->shape.rank);
}

bool check_table(const tlf_array *x, const tlf_array *table, const char *what)
{
    int64_t size = shape_size(&table->shape);
    if (table->shape.rank < 1 || table->shape.rank > min64(x->shape.rank, STENCIL_AXES))
        return FAIL(TLF_ERROR_VALUE, "the %s, of shape %s, must have 1 to %d axes, and no more than shape %s has", what,
                    SHAPE_TEXT(&table->shape), STENCIL_AXES, SHAPE_TEXT(&x->shape));
    if (size < 1 || size > MOST_TAPS)
        return FAIL(TLF_ERROR_VALUE, "the %s, of shape %s, must have 1 to %d elements", what, SHAPE_TEXT(&table->shape),
                    MOST_TAPS);
    return array_check_context(x, table, what);
}

tlf_array *flipped(const tlf_array *x)
{
    tlf_array *result = (tlf_array *)x;
    for (int axis = 0; axis < tlf_rank(x); axis++)
        result = tlf_flip(result, axis);
    return result;
}

tlf_dtype smooth_type(const tlf_array *x)
{
    return dtype_is_inexact(x->dtype) ? x->dtype : dtype_available(dtype_promote(x->dtype, TLF_F32), array_has_f64(x));
}

bool stencil_open_input(expression *input, const tlf_array *x, tlf_dtype dtype)
{
    if (layout_fastest_axis(&x->layout, &x->shape) != x->shape.rank - 1)
        x = tlf_contiguous(x);
    if (!x || !array_leaf(x, input))
        return false;
    expression_cast(input, dtype);
    return prepare_input(x->context, input, "stencil");
}

tlf_array *stencil_run(stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    shape dims = x->shape;
    for (int axis = 0; axis < dims.rank; axis++)
        dims.dims[axis] = axes[axis].results;
    tlf_array *result = scoped(array_new(x->context, plan->result ? plan->result : dtype, &dims));
    if (!result || array_is_empty(result))
        return result;
    expression input;
    stencil_set_axes(plan, axes, dims.rank);
    if (!stencil_open_input(&input, x, dtype))
        return NULL;
    bool queued = launch_stencil(x->context, array_buffer(result), &input, plan);
    expression_release(&input);
    return queued ? result : NULL;
}
