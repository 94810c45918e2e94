#include <inttypes.h>

#include <tilefire/view.h>

#include "api/array.h"
#include "core/integers.h"

static int64_t clip_bound(int64_t bound, int64_t edge, int64_t length, int64_t step)
{
    if (bound == TLF_EDGE)
        return edge;
    return step > 0 ? clamp64(bound < 0 ? bound + length : bound, 0, length)
                    : clamp64(bound < 0 ? bound + length : bound, -1, length - 1);
}

static tlf_array *slice(const tlf_array *x, int axis, int64_t start, int64_t stop, int64_t step)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    if (step == 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "step 0 goes nowhere; it must be above or below 0");
    int64_t length = x->shape.dims[axis];
    step = max64(step, -INT64_MAX);
    start = clip_bound(start, step > 0 ? 0 : length - 1, length, step);
    stop = clip_bound(stop, step > 0 ? length : -1, length, step);

    shape dims = x->shape;
    layout placed = x->layout;
    dims.dims[axis] = ceil_div(max64(step > 0 ? stop - start : start - stop, 0), abs64(step));
    placed.offset += dims.dims[axis] > 0 ? start * placed.strides[axis] : 0;
    placed.strides[axis] *= dims.dims[axis] > 1 ? step : 1;
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_slice(const tlf_array *x, int axis, int64_t start, int64_t stop, int64_t step)
{
    return x ? deliver("slice", slice(x, axis, start, stop, step)) : NULL;
}

static tlf_array *select_index(const tlf_array *x, int axis, int64_t index)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    int64_t length = x->shape.dims[axis];
    if (index < -length || index >= length)
        return FAIL_NULL(TLF_ERROR_INDEX, "index %" PRId64 " is out of range for axis %d, of length %" PRId64, index,
                         axis, length);

    shape dims = x->shape;
    layout placed = x->layout;
    placed.offset += (index < 0 ? index + length : index) * placed.strides[axis];
    for (dims.rank--; axis < dims.rank; axis++) {
        dims.dims[axis] = dims.dims[axis + 1];
        placed.strides[axis] = placed.strides[axis + 1];
    }
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_select(const tlf_array *x, int axis, int64_t index)
{
    return x ? deliver("select", select_index(x, axis, index)) : NULL;
}

static tlf_array *permute(const tlf_array *x, int rank, const int *axes)
{
    if (rank != x->shape.rank)
        return FAIL_NULL(TLF_ERROR_VALUE, "%d axes were given for rank %d", rank, x->shape.rank);
    if (rank > 0 && !axes)
        return FAIL_NULL(TLF_ERROR_VALUE, "axes is NULL at rank %d", rank);
    int order[TLF_MAX_RANK];
    bool seen[TLF_MAX_RANK] = {false};
    for (int i = 0; i < rank; i++) {
        order[i] = axes[i];
        if (!shape_axis(&x->shape, &order[i]))
            return NULL;
        if (seen[order[i]])
            return FAIL_NULL(TLF_ERROR_VALUE, "axis %d is given twice", order[i]);
        seen[order[i]] = true;
    }

    shape dims = x->shape;
    layout placed = x->layout;
    axes_permute(dims.dims, rank, order);
    axes_permute(placed.strides, rank, order);
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_permute(const tlf_array *x, int rank, const int *axes)
{
    return x ? deliver("permute", permute(x, rank, axes)) : NULL;
}

static tlf_array *swap_axes(const tlf_array *x, int first, int second)
{
    if (!shape_axis(&x->shape, &first) || !shape_axis(&x->shape, &second))
        return NULL;
    shape dims = x->shape;
    layout placed = x->layout;
    axes_swap(&dims, &placed, first, second);
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_swap_axes(const tlf_array *x, int first, int second)
{
    return x ? deliver("swap_axes", swap_axes(x, first, second)) : NULL;
}

static tlf_array *reshape(const tlf_array *x, int rank, const int64_t *dims)
{
    shape asked;
    if (!shape_read(&asked, rank, dims))
        return NULL;
    shape whole = asked;
    int open = -1;
    for (int axis = 0; axis < rank; axis++) {
        if (dims[axis] != -1)
            continue;
        if (open >= 0)
            return FAIL_NULL(TLF_ERROR_VALUE, "shape %s has more than one -1", SHAPE_TEXT(&asked));
        whole.dims[open = axis] = 1;
    }
    if (!shape_check(&whole))
        return NULL;

    int64_t size = shape_size(&x->shape), given = shape_size(&whole);
    if (open < 0 ? given != size : given == 0 || size % given != 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "the %" PRId64 " elements of shape %s do not make shape %s", size,
                         SHAPE_TEXT(&x->shape), SHAPE_TEXT(&asked));
    if (open >= 0)
        whole.dims[open] = size / given;
    return array_reshape(x, &whole);
}

tlf_array *tlf_reshape(const tlf_array *x, int rank, const int64_t *dims)
{
    return x ? deliver("reshape", reshape(x, rank, dims)) : NULL;
}

static tlf_array *broadcast_to(const tlf_array *x, int rank, const int64_t *dims)
{
    shape wide;
    if (!shape_read(&wide, rank, dims) || !shape_check(&wide))
        return NULL;
    shape joint = wide;
    if (!shape_broadcast(&joint, &x->shape) || !shape_equal(&joint, &wide))
        return FAIL_NULL(TLF_ERROR_VALUE, "shape %s does not broadcast to %s", SHAPE_TEXT(&x->shape),
                         SHAPE_TEXT(&wide));
    layout placed = layout_broadcast(&x->layout, &x->shape, &wide);
    return array_alias(x, &wide, &placed);
}

tlf_array *tlf_broadcast_to(const tlf_array *x, int rank, const int64_t *dims)
{
    return x ? deliver("broadcast_to", broadcast_to(x, rank, dims)) : NULL;
}
