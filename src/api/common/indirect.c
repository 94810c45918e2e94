#include "api/common/indirect.h"

#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "backend/array.h"
#include "backend/elementwise.h"
#include "engine/scope.h"
#include "engine/write.h"

static tlf_array *places_of(const selection *part, const tlf_array *offsets)
{
    return offsets ? tlf_add(scoped(array_positions(offsets->context, &part->shape, &part->layout)), offsets) : NULL;
}

/* The logarithm of how many neighbours, up to 16 bytes, always move together and start aligned. */
static int bundling(const view *table, const selection *part)
{
    int last = part->shape.rank - 1;
    const shape *indexed = &part->offsets->shape;
    if (last < 0 || part->layout.strides[last] != 1 || (indexed->rank && indexed->dims[indexed->rank - 1] != 1))
        return 0;
    int64_t sizes = part->shape.dims[last] | part->layout.offset;
    int unit_strides = 0;
    for (int axis = 0; axis < table->shape.rank; axis++)
        if (table->layout.strides[axis] != 1 || unit_strides++)
            sizes |= table->layout.strides[axis];
    for (int axis = 0; axis < last; axis++)
        sizes |= part->layout.strides[axis];
    return __builtin_ctzll((uint64_t)(sizes | (array_has_f64(part->offsets) ? 16 : 8) / DTYPES[table->dtype].size));
}

tlf_array *gather(const view *table, const selection *part)
{
    tlf_array *result = scoped(array_new(part->offsets->context, table->dtype, &part->shape));
    if (!result || array_is_empty(result))
        return result;
    int shift = bundling(table, part);
    tlf_array *places = places_of(part, part->offsets);
    if (shift)
        places = tlf_right_shift(tlf_slice(places, -1, 0, TLF_EDGE, 1 << shift), tlf_int(places, shift));

    expression where;
    if (!places || !array_expression(places, &where))
        return NULL;
    bool queued =
        launch_gather(result->context, array_buffer(result), table->buffer, DTYPES[table->dtype].size << shift, &where);
    expression_release(&where);
    return queued ? result : NULL;
}

static tlf_array *without_repeats(const tlf_array *offsets)
{
    int64_t count = shape_size(&offsets->shape);
    if (count > MOST_KEYS)
        return FAIL_NULL(TLF_ERROR_VALUE, "%" PRId64 " indices are more than the %d that one write takes", count,
                         MOST_KEYS);
    tlf_array *keys = tlf_copy(offsets);
    return keys && launch_drop_repeats(keys->context, array_buffer(keys), count) ? keys : NULL;
}

static bool write_places(tlf_array *x, const tlf_array *places, const view *values, bool in_order)
{
    expression where;
    const storage_write anywhere = {0};
    if (!storage_settle_readers(x->storage, &anywhere) || !array_input(places, TLF_I64, "scatter", &where))
        return false;
    buffer *out = storage_begin_write(x->storage, &anywhere);
    bool written = out && storage_end_write(x->storage, out, launch_scatter(x->context, out, &where, values, in_order));
    expression_release(&where);
    return written;
}

/* Whether two indices that name one place could bring it different values. */
static bool may_conflict(const selection *part, const tlf_array *values)
{
    layout indices = layout_broadcast(&part->offsets->layout, &part->offsets->shape, &part->shape);
    layout written = layout_broadcast(&values->layout, &values->shape, &part->shape);
    for (int axis = 0; axis < part->shape.rank; axis++)
        if (part->shape.dims[axis] > 1 && indices.strides[axis] && written.strides[axis])
            return part->may_repeat;
    return false;
}

bool scatter(tlf_array *x, const selection *part, const tlf_array *values)
{
    values = values_to_write(x, &part->shape, values);
    if (!values)
        return false;
    if (shape_size(&part->shape) == 0)
        return true;
    bool repeats = may_conflict(part, values);
    if (values->storage == x->storage || storage_is_exposed(x->storage))
        values = tlf_copy(values);

    /* For the last of repeated indices to win, a CPU writes in order, and a GPU drops the others first. */
    bool in_order = repeats && !context_traits(x->context)->gpu_shape;
    tlf_array *places = places_of(part, repeats && !in_order ? without_repeats(part->offsets) : part->offsets);
    view source;
    if (!values || !places || !array_view(values, &source))
        return false;
    source.layout = layout_broadcast(&source.layout, &source.shape, &part->shape);
    source.shape = part->shape;
    bool written = write_places(x, places, &source, in_order);
    buffer_release(source.buffer);
    return written;
}

tlf_array *gather_along(const tlf_array *x, int axis, const tlf_array *positions)
{
    view table;
    if (positions && x && positions->shape.rank == 1)
        positions = lay_along(positions, x->shape.rank, axis);
    if (!x || !positions || !array_view(x, &table))
        return NULL;
    selection part = {x->shape, table.layout, tlf_mul(positions, tlf_int(x, table.layout.strides[axis])), true};
    part.shape.dims[axis] = positions->shape.dims[axis];
    part.layout.strides[axis] = 0;
    tlf_array *result = part.offsets ? gather(&table, &part) : NULL;
    buffer_release(table.buffer);
    return result;
}

tlf_array *scatter_into(tlf_array *vector, const tlf_array *positions, const tlf_array *values)
{
    if (!vector || !positions || !values)
        return NULL;
    tlf_array *offsets = tlf_mul(positions, tlf_int(vector, vector->layout.strides[0]));
    selection part = {positions->shape, {vector->layout.offset, {0}}, offsets, false};
    return offsets && scatter(vector, &part, values) ? vector : NULL;
}
