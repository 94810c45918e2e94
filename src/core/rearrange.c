#include "core/rearrange.h"

#include "core/integers.h"

void expression_merge_axes(expression *e)
{
    expression_merge_axes_beside(e, NULL);
}

void expression_flatten(expression *out, const expression *e)
{
    expression_borrow(out, e);
    expression_merge_axes(out);
}

void expression_merge_axes_beside(expression *e, layout *beside)
{
    layout *layouts[MAX_LEAVES + 1];
    for (int i = 0; i < e->leaf_count; i++)
        layouts[i] = &e->leaves[i].layout;
    layouts[e->leaf_count] = beside;
    axes_merge(&e->shape, layouts, e->leaf_count + (beside != NULL));
}

void expression_broadcast(expression *e, const shape *dims)
{
    for (int i = 0; i < e->leaf_count; i++)
        e->leaves[i].layout = layout_broadcast(&e->leaves[i].layout, &e->shape, dims);
    e->shape = *dims;
}

void expression_permute(expression *e, const int *order)
{
    axes_permute(e->shape.dims, e->shape.rank, order);
    for (int i = 0; i < e->leaf_count; i++)
        axes_permute(e->leaves[i].layout.strides, e->shape.rank, order);
}

static void flip_leaves(expression *e, int axis)
{
    for (int i = 0; i < e->leaf_count; i++)
        layout_flip(&e->leaves[i].layout, &e->shape, axis);
}

void expression_reverse(expression *e)
{
    for (int axis = 0; axis < e->shape.rank; axis++)
        flip_leaves(e, axis);
}

void expression_follow(expression *e, layout *beside)
{
    int order[TLF_MAX_RANK];
    for (int axis = 0; axis < e->shape.rank; axis++) {
        if (beside->strides[axis] < 0) {
            layout_flip(beside, &e->shape, axis);
            flip_leaves(e, axis);
        }
        int place = axis;
        for (; place > 0 && beside->strides[order[place - 1]] < beside->strides[axis]; place--)
            order[place] = order[place - 1];
        order[place] = axis;
    }
    axes_permute(beside->strides, e->shape.rank, order);
    expression_permute(e, order);
}

/* Writes a distance in row-major elements as steps along the axes of `e`, and adds up what those are in a leaf. */
static void unravel(const expression *e, int64_t distance, int64_t *steps, int64_t *leaf_distances)
{
    for (int axis = e->shape.rank - 1; axis >= 0; axis--) {
        steps[axis] = axis ? distance % e->shape.dims[axis] : distance;
        distance /= e->shape.dims[axis];
        for (int i = 0; i < e->leaf_count; i++)
            leaf_distances[i] += steps[axis] * e->leaves[i].layout.strides[axis];
    }
}

bool expression_take_view(expression *e, const shape *dims, const layout *placed)
{
    if (placed->offset == 0 && shape_equal(dims, &e->shape) && layout_is_dense(placed, dims))
        return true;
    expression_merge_axes(e);

    /* The view is affine in the leaves if walking it never carries from one axis of `e` into another. */
    int64_t lowest[TLF_MAX_RANK], highest[TLF_MAX_RANK], offsets[MAX_LEAVES] = {0};
    int64_t strides[TLF_MAX_RANK][MAX_LEAVES] = {{0}};
    unravel(e, placed->offset, lowest, offsets);
    for (int own = 0; own < e->shape.rank; own++)
        highest[own] = lowest[own];

    for (int axis = 0; axis < dims->rank; axis++) {
        int64_t steps[TLF_MAX_RANK];
        unravel(e, dims->dims[axis] > 1 ? placed->strides[axis] : 0, steps, strides[axis]);
        for (int own = 0; own < e->shape.rank; own++) {
            (steps[own] < 0 ? lowest : highest)[own] += steps[own] * (dims->dims[axis] - 1);
            if (lowest[own] < 0 || highest[own] >= e->shape.dims[own])
                return false;
        }
    }

    e->shape = *dims;
    for (int i = 0; i < e->leaf_count; i++) {
        e->leaves[i].layout.offset += offsets[i];
        for (int axis = 0; axis < dims->rank; axis++)
            e->leaves[i].layout.strides[axis] = strides[axis][i];
    }
    return expression_fits(e);
}
