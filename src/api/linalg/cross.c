#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "engine/scope.h"

/* A vector's components, each without the axis that they lay along. */
typedef struct vector_components {
    int count;
    tlf_array *at[3];
} vector_components;

static bool read_components(vector_components *out, const tlf_array *x, int axis)
{
    if (!shape_check_rank(&x->shape, 1, "vectors") || !shape_axis(&x->shape, &axis))
        return false;
    if (x->shape.dims[axis] != 2 && x->shape.dims[axis] != 3)
        return FAIL(TLF_ERROR_VALUE, "axis %d of shape %s must have length 2 or 3", axis, SHAPE_TEXT(&x->shape));
    *out = (vector_components){.count = (int)x->shape.dims[axis]};
    for (int i = 0; i < out->count; i++)
        out->at[i] = tlf_select(x, axis, i);
    return out->at[0] != NULL; /* any other NULL is passed along */
}

/* a[i] * b[j] - a[j] * b[i]. A missing component drops its term, where a 0 would turn an infinity into NaN. */
static tlf_array *determinant(const vector_components *a, const vector_components *b, int i, int j)
{
    if (i >= a->count || j >= b->count)
        return tlf_neg(tlf_mul(a->at[j], b->at[i]));
    tlf_array *first = tlf_mul(a->at[i], b->at[j]);
    return j >= a->count || i >= b->count ? first : tlf_sub(first, tlf_mul(a->at[j], b->at[i]));
}

static tlf_array *cross(const tlf_array *a, const tlf_array *b, int axis)
{
    vector_components u, v;
    if (!read_components(&u, a, axis) || !read_components(&v, b, axis))
        return NULL;
    if (common_type(a, b) == TLF_BOOL)
        return FAIL_NULL(TLF_ERROR_TYPE, "both operands are bool, which cannot be subtracted");
    shape dims = u.at[0]->shape;
    if (!shape_broadcast(&dims, &v.at[0]->shape))
        return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s do not broadcast beside axis %d", SHAPE_TEXT(&a->shape),
                         SHAPE_TEXT(&b->shape), axis);
    tlf_array *z = determinant(&u, &v, 0, 1);
    if (u.count == 2 && v.count == 2)
        return z;

    /* Each element picks its component by its position, which keeps the whole one lazy expression. */
    int rank = dims.rank + 1;
    axis = axis < 0 ? axis + rank : axis;
    tlf_array *position = lay_along(tlf_arange(a->context, TLF_I32, 0, 3, 1), rank, axis);
    tlf_array *x = determinant(&u, &v, 1, 2), *y = determinant(&u, &v, 2, 0);
    return tlf_where(
        tlf_equal(position, tlf_int(position, 0)), tlf_expand_dims(x, axis),
        tlf_where(tlf_equal(position, tlf_int(position, 1)), tlf_expand_dims(y, axis), tlf_expand_dims(z, axis)));
}

tlf_array *tlf_cross(const tlf_array *a, const tlf_array *b, int axis)
{
    return a && b ? COMPOSE("cross", cross(a, b, axis)) : NULL;
}
