/* Systems whose equations and unknowns are each counted by several axes. */
#include "api/factor/stacks.h"

/* The dims of `a` from `first` up to `stop`, after those of `dims`. */
static shape with_dims(shape dims, const tlf_array *a, int first, int stop)
{
    for (int axis = first; axis < stop; axis++)
        dims.dims[dims.rank++] = a->shape.dims[axis];
    return dims;
}

static shape column_dims(const tlf_array *a, int row_axes)
{
    return with_dims((shape){0}, a, row_axes, a->shape.rank);
}

static tlf_array *as_square(const tlf_array *a, int row_axes)
{
    if (row_axes > a->shape.rank)
        return FAIL_NULL(TLF_ERROR_VALUE, "shape %s does not have %d axes to count rows", SHAPE_TEXT(&a->shape),
                         row_axes);
    shape rows = with_dims((shape){0}, a, 0, row_axes), columns = column_dims(a, row_axes);
    shape sides = {2, {shape_size(&rows), shape_size(&columns)}};
    if (sides.dims[0] != sides.dims[1])
        return FAIL_NULL(TLF_ERROR_VALUE, "shape %s, split after %d axes, is a matrix of %s, which is not square",
                         SHAPE_TEXT(&a->shape), row_axes, SHAPE_TEXT(&sides));
    return reshaped(a, sides);
}

static tlf_array *tensorsolve(const tlf_array *a, const tlf_array *b)
{
    tlf_array *square = as_square(a, b->shape.rank);
    return square ? reshaped(tlf_solve(square, flattened(b)), column_dims(a, b->shape.rank)) : NULL;
}

tlf_array *tlf_tensorsolve(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("tensorsolve", tensorsolve(a, b)) : NULL;
}

static tlf_array *tensorinv(const tlf_array *a, int row_axes)
{
    if (row_axes < 1)
        return FAIL_NULL(TLF_ERROR_VALUE, "%d axes count rows, and at least 1 must", row_axes);
    tlf_array *square = as_square(a, row_axes);
    return square ? reshaped(tlf_inv(square), with_dims(column_dims(a, row_axes), a, 0, row_axes)) : NULL;
}

tlf_array *tlf_tensorinv(const tlf_array *a, int row_axes)
{
    return a ? COMPOSE("tensorinv", tensorinv(a, row_axes)) : NULL;
}
