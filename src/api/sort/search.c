#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/sort.h"
#include "engine/scope.h"

/* Along the last axis, of one type. Either may be NULL. */
static tlf_array *search_lines(const tlf_array *sorted, const tlf_array *values, bool right)
{
    if (!sorted || !values)
        return NULL;
    if (array_is_empty(sorted) || array_is_empty(values))
        return tlf_zeros(values->context, TLF_I64, values->shape.rank, values->shape.dims);
    tlf_array *counts = scoped(array_new(values->context, TLF_I64, &values->shape));
    expression sought;
    if (!counts || !array_expression(values, &sought))
        return NULL;
    buffer *table = array_packed(sorted);
    bool queued = table && launch_search(values->context, array_buffer(counts), &sought, table,
                                         tlf_size(sorted) / last_dim(sorted), last_dim(sorted), right);
    buffer_release(table);
    expression_release(&sought);
    return queued ? counts : NULL;
}

static tlf_array *searchsorted(const tlf_array *sorted, const tlf_array *values, int axis,
                               const tlf_searchsorted_opts *opts)
{
    tlf_searchsorted_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&sorted->shape, &axis) ||
        !array_check_context(sorted, values, "values") || !check_ordered(sorted) || !check_ordered(values))
        return NULL;
    tlf_dtype dtype = common_type(sorted, values);
    if (sorted->shape.rank == 1)
        return search_lines(as_type(sorted, dtype), as_type(values, dtype), options.right);

    shape expected = sorted->shape;
    expected.dims[axis] = axis < values->shape.rank ? values->shape.dims[axis] : 0;
    if (!shape_equal(&values->shape, &expected))
        return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s differ beside axis %d", SHAPE_TEXT(&sorted->shape),
                         SHAPE_TEXT(&values->shape), axis);
    tlf_array *counts = search_lines(tlf_swap_axes(as_type(sorted, dtype), axis, -1),
                                     tlf_swap_axes(as_type(values, dtype), axis, -1), options.right);
    return tlf_swap_axes(counts, axis, -1);
}

tlf_array *tlf_searchsorted(const tlf_array *sorted, const tlf_array *values, int axis,
                            const tlf_searchsorted_opts *opts)
{
    return sorted && values ? COMPOSE("searchsorted", searchsorted(sorted, values, axis, opts)) : NULL;
}
