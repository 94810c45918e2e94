#include <inttypes.h>

#include <tilefire/view.h>

#include "core/integers.h"
#include "engine/array.h"

static tlf_array *slice(const tlf_array *x, int axis, int64_t start, int64_t stop, int64_t step)
{
    shape dims = x->shape;
    layout placed = x->layout;
    if (!shape_axis(&dims, &axis) || !axes_slice(&dims, &placed, axis, start, stop, step))
        return NULL;
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_flip(const tlf_array *x, int axis)
{
    return x ? deliver("flip", slice(x, axis, TLF_EDGE, TLF_EDGE, -1)) : NULL;
}

tlf_array *tlf_slice(const tlf_array *x, int axis, int64_t start, int64_t stop, int64_t step)
{
    return x ? deliver("slice", slice(x, axis, start, stop, step)) : NULL;
}

static tlf_array *select_index(const tlf_array *x, int axis, int64_t index)
{
    shape dims = x->shape;
    layout placed = x->layout;
    if (!shape_axis(&dims, &axis) || !axes_select(&dims, &placed, axis, index))
        return NULL;
    axes_remove(&dims, &placed, axis);
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_select(const tlf_array *x, int axis, int64_t index)
{
    return x ? deliver("select", select_index(x, axis, index)) : NULL;
}

static tlf_array *squeeze(const tlf_array *x, int axis)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    if (x->shape.dims[axis] != 1)
        return FAIL_NULL(TLF_ERROR_VALUE, "axis %d of shape %s does not have length 1", axis, SHAPE_TEXT(&x->shape));
    return select_index(x, axis, 0);
}

tlf_array *tlf_squeeze(const tlf_array *x, int axis)
{
    return x ? deliver("squeeze", squeeze(x, axis)) : NULL;
}

static tlf_array *expand_dims(const tlf_array *x, int axis)
{
    shape dims = x->shape;
    layout placed = x->layout;
    if (!shape_axis(&(shape){.rank = dims.rank + 1}, &axis) || !axes_insert(&dims, &placed, axis, 1, 0))
        return NULL;
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_expand_dims(const tlf_array *x, int axis)
{
    return x ? deliver("expand_dims", expand_dims(x, axis)) : NULL;
}

static tlf_array *diagonal(const tlf_array *x, int64_t offset)
{
    shape dims = x->shape;
    layout placed = x->layout;
    int down = dims.rank - 2, across = dims.rank - 1;
    if (!shape_check_rank(&dims, 2, "matrices"))
        return NULL;
    axes_slice(&dims, &placed, offset < 0 ? down : across, abs64(max64(offset, -INT64_MAX)), TLF_EDGE, 1);
    dims.dims[down] = min64(dims.dims[down], dims.dims[across]);
    placed.strides[down] += placed.strides[across];
    dims.rank--;
    return array_alias(x, &dims, &placed);
}

tlf_array *tlf_diagonal(const tlf_array *x, int64_t offset)
{
    return x ? deliver("diagonal", diagonal(x, offset)) : NULL;
}

static tlf_array *sliding_windows(const tlf_array *x, int axis, int64_t length, int64_t step)
{
    shape dims = x->shape;
    layout placed = x->layout;
    if (!shape_axis(&dims, &axis))
        return NULL;
    if (length < 1 || length > dims.dims[axis])
        return FAIL_NULL(TLF_ERROR_VALUE, "length %" PRId64 " is outside 1 to %" PRId64 ", the length of axis %d",
                         length, dims.dims[axis], axis);
    if (step < 1)
        return FAIL_NULL(TLF_ERROR_VALUE, "step %" PRId64 " is below 1", step);
    if (!axes_insert(&dims, &placed, dims.rank, length, placed.strides[axis]) ||
        !axes_slice(&dims, &placed, axis, 0, dims.dims[axis] - length + 1, step) || !shape_check(&dims))
        return NULL;
    return array_read_only(x, &dims, &placed);
}

tlf_array *tlf_sliding_windows(const tlf_array *x, int axis, int64_t length, int64_t step)
{
    return x ? deliver("sliding_windows", sliding_windows(x, axis, length, step)) : NULL;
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
    if (!shape_read(&wide, rank, dims) || !shape_check(&wide) || !shape_check_broadcast(&x->shape, &wide))
        return NULL;
    layout placed = layout_broadcast(&x->layout, &x->shape, &wide);
    return array_read_only(x, &wide, &placed);
}

tlf_array *tlf_broadcast_to(const tlf_array *x, int rank, const int64_t *dims)
{
    return x ? deliver("broadcast_to", broadcast_to(x, rank, dims)) : NULL;
}
