#include "api/common/fold_input.h"

#include "backend/fold.h"
#include "core/rearrange.h"
#include "engine/evaluate.h"

/* The folded axes gather where the fastest of them was. */
void fold_input_order(fold_input *input, const layout *stored, const bool *folded, bool keeps_order)
{
    const shape *dims = &input->elements.shape;
    int memory[TLF_MAX_RANK], split = dims->rank, placed = 0;
    axes_memory_order(dims, stored, 1, memory);
    for (int i = 0; i < dims->rank; i++)
        if (folded[memory[i]] && dims->dims[memory[i]] != 1)
            split = i;
    if (split == dims->rank) /* nothing to fold: one long row of columns suits the kernels best */
        split = 0;

    input->extent = (fold_extent){1, 1, 1};
    for (int i = 0; i < split; i++)
        if (!folded[memory[i]])
            input->extent.outer *= dims->dims[input->order[placed++] = memory[i]];
    for (int i = 0; i < dims->rank; i++) {
        int axis = keeps_order ? i : memory[i];
        if (folded[axis])
            input->extent.length *= dims->dims[input->order[placed++] = axis];
    }
    for (int i = split; i < dims->rank; i++)
        if (!folded[memory[i]])
            input->extent.inner *= dims->dims[input->order[placed++] = memory[i]];
    expression_permute(&input->elements, input->order);
}

bool fold_input_arrange(fold_input *input, const tlf_array *x, const bool *folded, const combiner *fold)
{
    if (!array_expression_over(x, &x->shape, &input->elements))
        return false;
    expression_cast(&input->elements, fold->input);
    fold_input_order(input, &x->layout, folded, COMBINERS[fold->id].result == RESULT_POSITION);
    return true;
}

bool fold_input_open(fold_input *input, const tlf_array *x, const bool *folded, const combiner *fold)
{
    return fold_input_arrange(input, x, folded, fold) &&
           prepare_input(x->context, &input->elements, COMBINERS[fold->id].name);
}

tlf_array *fold_result(const fold_input *input, tlf_context *context, tlf_dtype dtype, const shape *dims)
{
    tlf_array *result = array_new(context, dtype, dims);
    if (result)
        result->layout = layout_ordered(dims, input->order);
    return result;
}

tlf_array *fold_drop_axes(tlf_array *fresh, const bool *dropped)
{
    if (!fresh)
        return NULL;
    int kept = 0;
    for (int axis = 0; axis < fresh->shape.rank; axis++) {
        fresh->shape.dims[kept] = fresh->shape.dims[axis];
        fresh->layout.strides[kept] = fresh->layout.strides[axis];
        kept += !dropped[axis];
    }
    fresh->shape.rank = kept;
    return fresh;
}

tlf_array *fold_input_scan(const fold_input *input, tlf_context *context, const shape *dims, const combiner *fold,
                           scan_form form)
{
    tlf_array *result = fold_result(input, context, fold->result, dims);
    if (result && !array_is_empty(result) &&
        !launch_scan(context, array_buffer(result), &input->elements, input->extent, fold, form))
        return array_discard(result);
    return result;
}

tlf_array *array_rolling(const tlf_array *x, const combiner *fold, int axis, rolling_window reach)
{
    bool rolled[TLF_MAX_RANK] = {false};
    rolled[axis] = true;
    fold_input input;
    if (!fold_input_open(&input, x, rolled, fold))
        return NULL;
    tlf_array *result = fold_result(&input, x->context, fold->result, &x->shape);
    if (result && !array_is_empty(result) &&
        !launch_rolling(x->context, array_buffer(result), &input.elements, input.extent, fold, reach))
        result = array_discard(result);
    expression_release(&input.elements);
    return result;
}
