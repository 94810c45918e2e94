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
    if (!counts || !array_input(values, values->dtype, "searchsorted", &sought))
        return NULL;
    buffer *table = array_packed(sorted);
    bool queued = table && launch_search(values->context, array_buffer(counts), &sought, table,
                                         tlf_size(sorted) / last_dim(sorted), last_dim(sorted), right);
    buffer_release(table);
    expression_release(&sought);
    return queued ? counts : NULL;
}

/* No type holds both a signed integer and a u64. So the values take the type of the lines, and those that it cannot
 * hold go before or after all. */
static tlf_array *search_any_types(const tlf_array *sorted, const tlf_array *values, bool right)
{
    if (!sorted || !values)
        return NULL;
    if (!common_type_rounds(sorted, values))
        return search_lines(as_type(sorted, common_type(sorted, values)), as_type(values, common_type(sorted, values)),
                            right);
    bool is_signed = DTYPES[sorted->dtype].kind == KIND_SIGNED;
    tlf_dtype dtype = is_signed ? TLF_I64 : TLF_U64;
    tlf_array *counts = search_lines(as_type(sorted, dtype), tlf_cast(values, dtype), right);
    return tlf_copy(
        tlf_where(tlf_signbit(as_type(values, TLF_I64)), tlf_int(sorted, is_signed ? last_dim(sorted) : 0), counts));
}

static tlf_array *searchsorted(const tlf_array *sorted, const tlf_array *values, int axis,
                               const tlf_searchsorted_opts *opts)
{
    tlf_searchsorted_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&sorted->shape, &axis) ||
        !array_check_context(sorted, values, "values"))
        return NULL;
    if (sorted->shape.rank == 1)
        return search_any_types(sorted, values, options.right);

    shape expected = sorted->shape;
    expected.dims[axis] = axis < values->shape.rank ? values->shape.dims[axis] : 0;
    if (!shape_equal(&values->shape, &expected))
        return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s differ beside axis %d", SHAPE_TEXT(&sorted->shape),
                         SHAPE_TEXT(&values->shape), axis);
    tlf_array *counts =
        search_any_types(tlf_swap_axes(sorted, axis, -1), tlf_swap_axes(values, axis, -1), options.right);
    return tlf_swap_axes(counts, axis, -1);
}

tlf_array *tlf_searchsorted(const tlf_array *sorted, const tlf_array *values, int axis,
                            const tlf_searchsorted_opts *opts)
{
    return sorted && values ? COMPOSE("searchsorted", searchsorted(sorted, values, axis, opts)) : NULL;
}
