#include <tilefire/tilefire.h>

#include "api/array/selection.h"
#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "engine/scope.h"
#include "engine/write.h"

typedef struct subscript_list {
    int count;
    const tlf_subscript *entries;
    int arrays;
    bool has_null;
} subscript_list;

static subscript_list list_of(int count, const tlf_subscript *entries)
{
    subscript_list list = {count, entries, 0, false};
    for (int i = 0; entries && i < count; i++) {
        list.arrays += entries[i].kind == TLF_SUBSCRIPT_ARRAY;
        list.has_null |= entries[i].kind == TLF_SUBSCRIPT_ARRAY && !entries[i].array;
    }
    return list;
}

static bool select_from(selection *part, const tlf_array *x, const layout *from, subscript_list list)
{
    return check_list(list.count, list.entries, "subscripts") &&
           select_by_subscripts(part, x, from, list.count, list.entries);
}

static tlf_array *get(const tlf_array *x, subscript_list list)
{
    selection part;
    view table;
    if (list.arrays == 0)
        return select_from(&part, x, &x->layout, list) ? scoped(array_alias(x, &part.shape, &part.layout)) : NULL;
    if (!array_view(x, &table))
        return NULL;
    tlf_array *result = select_from(&part, x, &table.layout, list) ? gather(&table, &part) : NULL;
    buffer_release(table.buffer);
    return result;
}

tlf_array *tlf_get(const tlf_array *x, int count, const tlf_subscript *subscripts)
{
    subscript_list list = list_of(count, subscripts);
    return x && !list.has_null ? COMPOSE("get", get(x, list)) : NULL;
}

tlf_array *tlf_get_value(const tlf_array *x, int count, const tlf_subscript *subscripts)
{
    subscript_list list = list_of(count, subscripts);
    return x && !list.has_null ? COMPOSE("get", tlf_cast(get(x, list), x->dtype)) : NULL;
}

static tlf_array *places(const tlf_array *x, subscript_list list)
{
    selection part;
    layout counted = layout_dense(&x->shape);
    if (!select_from(&part, x, &counted, list))
        return NULL;
    tlf_array *plain = scoped(array_positions(x->context, &part.shape, &part.layout));
    return part.offsets ? tlf_add(plain, part.offsets) : plain;
}

tlf_array *tlf_places(const tlf_array *x, int count, const tlf_subscript *subscripts)
{
    subscript_list list = list_of(count, subscripts);
    return x && !list.has_null ? COMPOSE("places", places(x, list)) : NULL;
}

/* x[mask] = one value, which needs neither a list of places nor a wait. */
static bool fills_by_mask(const tlf_array *x, subscript_list list, const tlf_array *values)
{
    const tlf_array *mask = list.count == 1 && list.arrays == 1 ? list.entries[0].array : NULL;
    return mask && mask->dtype == TLF_BOOL && shape_equal(&mask->shape, &x->shape) && shape_size(&values->shape) == 1;
}

static bool set(tlf_array *x, subscript_list list, const tlf_array *values)
{
    if (fills_by_mask(x, list, values))
        return tlf_assign(x, tlf_where(list.entries[0].array, values_to_write(x, &(shape){0}, values), x)) == TLF_OK;
    selection part;
    if (!check_writable(x) || !select_from(&part, x, &x->layout, list))
        return false;
    return part.offsets ? scatter(x, &part, values)
                        : tlf_assign(scoped(array_alias(x, &part.shape, &part.layout)), values) == TLF_OK;
}

tlf_status tlf_set(tlf_array *x, int count, const tlf_subscript *subscripts, const tlf_array *values)
{
    subscript_list list = list_of(count, subscripts);
    return x && values && !list.has_null ? COMPOSE_STATUS("set", set(x, list, values)) : conclude_null("set", "array");
}

static tlf_array *take(const tlf_array *x, int axis, const tlf_array *indices)
{
    if (!shape_axis(&x->shape, &axis) || !check_integers(indices, "the indices"))
        return NULL;
    tlf_subscript subscripts[TLF_MAX_RANK];
    for (int i = 0; i < axis; i++)
        subscripts[i] = (tlf_subscript)TLF_WHOLE;
    subscripts[axis] = (tlf_subscript)TLF_BY(indices);
    return tlf_get(x, axis + 1, subscripts);
}

tlf_array *tlf_take(const tlf_array *x, int axis, const tlf_array *indices)
{
    return x && indices ? COMPOSE("take", take(x, axis, indices)) : NULL;
}

static tlf_array *take_along_axis(const tlf_array *x, int axis, const tlf_array *indices)
{
    selection part;
    view table;
    if (!array_view(x, &table))
        return NULL;
    tlf_array *result = select_along_axis(&part, x, &table.layout, axis, indices) ? gather(&table, &part) : NULL;
    buffer_release(table.buffer);
    return result;
}

tlf_array *tlf_take_along_axis(const tlf_array *x, int axis, const tlf_array *indices)
{
    return x && indices ? COMPOSE("take_along_axis", take_along_axis(x, axis, indices)) : NULL;
}

static bool put_along_axis(tlf_array *x, int axis, const tlf_array *indices, const tlf_array *values)
{
    selection part;
    return check_writable(x) && select_along_axis(&part, x, &x->layout, axis, indices) && scatter(x, &part, values);
}

tlf_status tlf_put_along_axis(tlf_array *x, int axis, const tlf_array *indices, const tlf_array *values)
{
    return x && indices && values ? COMPOSE_STATUS("put_along_axis", put_along_axis(x, axis, indices, values))
                                  : conclude_null("put_along_axis", "array");
}

static tlf_array *nonzero(const tlf_array *x)
{
    if (!shape_check_rank(&x->shape, 1, "coordinates"))
        return NULL;
    tlf_array *positions = nonzero_positions(x), *rows[TLF_MAX_RANK];
    for (int axis = 0; axis < x->shape.rank; axis++)
        rows[axis] = coordinates_of(positions, &x->shape, axis);
    return x->shape.rank == 1 ? tlf_expand_dims(positions, 0) : tlf_stack(x->shape.rank, rows, 0);
}

tlf_array *tlf_nonzero(const tlf_array *x)
{
    return x ? COMPOSE("nonzero", nonzero(x)) : NULL;
}
