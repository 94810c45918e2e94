#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "core/integers.h"
#include "engine/scope.h"

/* Finds the common type, and the first array's dims with `axis` as long as all of theirs together. With no such axis,
 * all the dims must agree. */
static bool plan_join(shape *dims, tlf_dtype *dtype, int count, tlf_array *const *arrays, int axis)
{
    *dims = arrays[0]->shape;
    *dtype = arrays[0]->dtype;
    for (int i = 1; i < count; i++) {
        shape other = arrays[i]->shape;
        if (axis >= 0)
            other.dims[axis] = dims->dims[axis];
        if (!array_check_context(arrays[0], arrays[i], "later arrays"))
            return false;
        if (!shape_equal(&other, dims))
            return FAIL(TLF_ERROR_VALUE, "arrays 1 and %d have shapes %s and %s, which do not match", i + 1,
                        SHAPE_TEXT(&arrays[0]->shape), SHAPE_TEXT(&arrays[i]->shape));
        if (axis >= 0 && __builtin_add_overflow(dims->dims[axis], arrays[i]->shape.dims[axis], &dims->dims[axis]))
            return FAIL(TLF_ERROR_VALUE, "axis %d would be longer than 2^63 - 1", axis);
        *dtype = dtype_available(dtype_promote(*dtype, arrays[i]->dtype), array_has_f64(arrays[0]));
    }
    return true;
}

static tlf_array *join(int count, tlf_array *const *arrays, int axis, bool stacks)
{
    if (!check_list(count, arrays, "arrays"))
        return NULL;
    if (count == 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "0 arrays were given, and at least 1 is needed");
    shape dims;
    tlf_dtype dtype;
    if (!shape_axis(&(shape){.rank = arrays[0]->shape.rank + stacks}, &axis) ||
        !plan_join(&dims, &dtype, count, arrays, stacks ? -1 : axis) ||
        (stacks && !axes_insert(&dims, &(layout){0}, axis, count, 0)))
        return NULL;

    tlf_array *joined = scoped(array_new(arrays[0]->context, dtype, &dims));
    for (int64_t i = 0, start = 0; i < count && joined; i++) {
        int64_t length = stacks ? 1 : arrays[i]->shape.dims[axis];
        tlf_array *part = stacks ? tlf_select(joined, axis, i) : tlf_slice(joined, axis, start, start + length, 1);
        if (tlf_assign(part, arrays[i]) != TLF_OK)
            return NULL;
        tlf_release(part);
        start += length;
    }
    return joined;
}

tlf_array *tlf_concat(int count, tlf_array *const *arrays, int axis)
{
    return any_is_null(count, arrays) ? NULL : COMPOSE("concat", join(count, arrays, axis, false));
}

tlf_array *tlf_stack(int count, tlf_array *const *arrays, int axis)
{
    return any_is_null(count, arrays) ? NULL : COMPOSE("stack", join(count, arrays, axis, true));
}

/* Makes each axis times[axis] as long, by repeating it whole or element by element. */
static tlf_array *stretch(const tlf_array *x, const int64_t *times, bool whole)
{
    shape dims = x->shape;
    for (int axis = 0; axis < dims.rank; axis++) {
        if (times[axis] < 0)
            return FAIL_NULL(TLF_ERROR_VALUE, "%" PRId64 " repeats is below 0", times[axis]);
        if (__builtin_mul_overflow(dims.dims[axis], times[axis], &dims.dims[axis]))
            return FAIL_NULL(TLF_ERROR_VALUE, "axis %d would be longer than 2^63 - 1", axis);
    }
    if (!shape_check(&dims) || !buffer_check_size(x->context, shape_size(&dims), DTYPES[x->dtype].size))
        return NULL;
    if (shape_size(&dims) == 0)
        return scoped(array_new(x->context, x->dtype, &dims));

    /* Each axis gets a broadcast one beside it. With the axes before and after them merged, seven fit in one view. */
    tlf_array *result = (tlf_array *)x;
    int64_t outer = shape_size(&x->shape), inner = 1;
    int end = dims.rank;
    do {
        int first = (int)max64(end - 7, 0);
        shape split = {.rank = 2 * (end - first) + 2};
        split.dims[split.rank - 1] = inner;
        shape wide = split;
        for (int axis = first, at = 1; axis < end; axis++, at += 2) {
            split.dims[at + whole] = wide.dims[at + whole] = x->shape.dims[axis];
            split.dims[at + !whole] = 1;
            wide.dims[at + !whole] = times[axis];
            outer /= x->shape.dims[axis];
            inner *= dims.dims[axis];
        }
        split.dims[0] = wide.dims[0] = outer;
        result = tlf_copy(tlf_broadcast_to(tlf_reshape(result, split.rank, split.dims), wide.rank, wide.dims));
        end = first;
    } while (end > 0);
    return tlf_reshape(result, dims.rank, dims.dims);
}

static tlf_array *tile(const tlf_array *x, int count, const int64_t *repeats)
{
    if (!check_list(count, repeats, "repeats"))
        return NULL;
    while (x && x->shape.rank < count)
        x = tlf_expand_dims(x, 0);
    if (!x)
        return NULL;
    int64_t times[TLF_MAX_RANK];
    for (int back = 1; back <= x->shape.rank; back++)
        times[x->shape.rank - back] = back <= count ? repeats[count - back] : 1;
    return stretch(x, times, true);
}

tlf_array *tlf_tile(const tlf_array *x, int count, const int64_t *repeats)
{
    return x ? COMPOSE("tile", tile(x, count, repeats)) : NULL;
}

static tlf_array *repeat(const tlf_array *x, int axis, int64_t count)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    int64_t times[TLF_MAX_RANK];
    for (int i = 0; i < TLF_MAX_RANK; i++)
        times[i] = i == axis ? count : 1;
    return stretch(x, times, false);
}

tlf_array *tlf_repeat(const tlf_array *x, int axis, int64_t times)
{
    return x ? COMPOSE("repeat", repeat(x, axis, times)) : NULL;
}

/* Each element's number is written where its run starts, the last of any that start together, and carried along it. */
static tlf_array *repeat_each(const tlf_array *x, int axis, const tlf_array *times)
{
    if (!shape_axis(&x->shape, &axis) || !array_check_context(x, times, "repeats") ||
        !check_integers(times, "the repeats"))
        return NULL;
    int64_t length = x->shape.dims[axis], least = 0, total = 0;
    tlf_array *counts = tlf_cast(tlf_broadcast_to(times, 1, &length), TLF_I64);
    if (length == 0)
        return counts ? tlf_copy(x) : NULL;

    tlf_array *ends = tlf_scan(counts, TLF_SUM, 0, NULL); /* one that overflows is below 0 too */
    if (tlf_to_host(tlf_min(tlf_minimum(counts, ends), TLF_ALL_AXES, NULL), &least, sizeof least) != TLF_OK ||
        tlf_to_host(tlf_select(ends, 0, -1), &total, sizeof total) != TLF_OK)
        return NULL;
    bool overflows = least < 0 || total == INT64_MAX;
    if (least < 0 && tlf_to_host(tlf_min(counts, TLF_ALL_AXES, NULL), &least, sizeof least) != TLF_OK)
        return NULL;
    if (least < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "%" PRId64 " repeats is below 0", least);
    if (overflows)
        return FAIL_NULL(TLF_ERROR_VALUE, "axis %d would be longer than 2^63 - 2", axis);

    tlf_array *marks = tlf_zeros(x->context, TLF_I64, 1, (int64_t[]){total + 1});
    tlf_subscript starts = TLF_BY(tlf_sub(ends, counts));
    if (tlf_set(marks, 1, &starts, tlf_arange(x->context, TLF_I64, 0, length, 1)) != TLF_OK)
        return NULL;
    return tlf_take(x, axis, tlf_scan(tlf_slice(marks, 0, 0, total, 1), TLF_MAX, 0, NULL));
}

tlf_array *tlf_repeat_each(const tlf_array *x, int axis, const tlf_array *times)
{
    return x && times ? COMPOSE("repeat_each", repeat_each(x, axis, times)) : NULL;
}

static tlf_array *roll(const tlf_array *x, int axis, int64_t shift)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    int64_t cut = -(shift % max64(x->shape.dims[axis], 1));
    return tlf_concat(2, (tlf_array *[]){tlf_slice(x, axis, cut, TLF_EDGE, 1), tlf_slice(x, axis, 0, cut, 1)}, axis);
}

tlf_array *tlf_roll(const tlf_array *x, int axis, int64_t shift)
{
    return x ? COMPOSE("roll", roll(x, axis, shift)) : NULL;
}

static tlf_array *diff(const tlf_array *x, int axis, int order)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    if (order < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "order %d is below 0", order);
    tlf_array *result = tlf_cast(order < x->shape.dims[axis] ? x : tlf_slice(x, axis, 0, 0, 1), x->dtype);
    for (; order > 0 && result && result->shape.dims[axis] > 0; order--) {
        tlf_array *used[] = {result, tlf_slice(result, axis, 1, TLF_EDGE, 1), tlf_slice(result, axis, 0, -1, 1)};
        result = (x->dtype == TLF_BOOL ? tlf_not_equal : tlf_sub)(used[1], used[2]);
        for (int i = 0; i < COUNT_OF(used); i++)
            tlf_release(used[i]);
    }
    return result;
}

tlf_array *tlf_diff(const tlf_array *x, int axis, int order)
{
    return x ? COMPOSE("diff", diff(x, axis, order)) : NULL;
}
