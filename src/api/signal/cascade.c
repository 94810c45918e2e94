#include "api/signal/cascade.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/signal/lines.h"
#include "engine/scope.h"

tlf_dtype filtered_type(const tlf_array *x, const tlf_array *initial, bool complex_coefficients)
{
    tlf_dtype dtype = initial ? common_type(x, initial) : x->dtype;
    dtype = dtype_is_inexact(dtype) ? computed_type(dtype) : dtype_available(TLF_F64, array_has_f64(x));
    return complex_coefficients ? dtype_promote(dtype, TLF_C64) : dtype;
}

static shape state_shape(const tlf_array *x, int axis, int sections, int order)
{
    int lead = sections != 0;
    shape dims = {lead + x->shape.rank, {sections}};
    for (int i = 0; i < x->shape.rank; i++)
        dims.dims[lead + i] = i == axis ? order : x->shape.dims[i];
    return dims;
}

tlf_array *state_for(const tlf_array *x, int axis, int sections, int order, const tlf_array *initial, tlf_dtype dtype)
{
    if (!array_check_context(x, initial, "the initial state"))
        return NULL;
    if (sections && x->shape.rank == TLF_MAX_RANK)
        return FAIL_NULL(TLF_ERROR_VALUE, "the state would have %d axes, and the most is %d", TLF_MAX_RANK + 1,
                         TLF_MAX_RANK);
    int lead = sections != 0;
    shape dims = state_shape(x, axis, sections, order);
    bool fits = initial->shape.rank == dims.rank;
    for (int i = 0; i < dims.rank && fits; i++)
        fits = initial->shape.dims[i] == dims.dims[i] || (initial->shape.dims[i] == 1 && i >= lead && i != lead + axis);
    if (!fits)
        return FAIL_NULL(TLF_ERROR_VALUE, "the initial state has shape %s, and must have shape %s",
                         SHAPE_TEXT(&initial->shape), SHAPE_TEXT(&dims));
    return tlf_broadcast_to(as_type(initial, dtype), dims.rank, dims.dims);
}

/* The kernels keep each line's state together, and the lines in the order that they have in memory. */
static void order_state_axes(const signal_lines *lines, const tlf_array *state, int *order)
{
    int lead = state->shape.rank - lines->rank, placed = 0;
    for (int i = 0; i < lines->rank; i++)
        if (lines->order[i] != lines->axis)
            order[placed++] = lead + lines->order[i];
    if (lead)
        order[placed++] = 0;
    order[placed] = lead + lines->axis;
}

static bool launch(const cascade *filter, const signal_lines *lines, const tlf_array *x, tlf_array *y,
                   filter_states states)
{
    expression elements;
    if (!lines_input(lines, x, filter->dtype, "recursive", &elements))
        return false;
    bool queued = launch_recursive(x->context, array_buffer(y), &elements, lines->extent, filter, states);
    expression_release(&elements);
    return queued;
}

tlf_array *cascade_run(const cascade *filter, const tlf_array *x, int axis, const tlf_array *initial, tlf_array **final)
{
    signal_lines lines = lines_along(x, axis);
    tlf_array *y = lines_result(&lines, x->context, filter->dtype, &x->shape);
    if (!y || array_is_empty(y))
        return !y || (initial && !(*final = tlf_copy(initial))) ? NULL : y;
    if (!initial)
        return launch(filter, &lines, x, y, (filter_states){0}) ? y : NULL;

    int order[TLF_MAX_RANK];
    order_state_axes(&lines, initial, order);
    tlf_array *ordered = tlf_permute(initial, initial->shape.rank, order);
    *final = ordered ? scoped(array_new(x->context, filter->dtype, &initial->shape)) : NULL;
    if (!*final)
        return NULL;
    (*final)->layout = layout_ordered(&initial->shape, order);
    buffer *starts = array_packed(ordered);
    bool queued = starts && launch(filter, &lines, x, y, (filter_states){starts, array_buffer(*final)});
    buffer_release(starts);
    return queued ? y : NULL;
}
