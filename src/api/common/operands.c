#include "api/common/operands.h"

#include <math.h>

#include <tilefire/elementwise.h>
#include <tilefire/transpose.h>
#include <tilefire/view.h>

#include "engine/apply.h"
#include "engine/scope.h"

bool check_real(const tlf_array *x)
{
    return DTYPES[x->dtype].kind != KIND_COMPLEX ||
           FAIL(TLF_ERROR_TYPE, "%s is complex, and must be real", DTYPES[x->dtype].name);
}

bool check_integers(const tlf_array *x, const char *what)
{
    return (x->dtype != TLF_BOOL && !dtype_is_inexact(x->dtype)) ||
           FAIL(TLF_ERROR_TYPE, "%s are %s, and must be integers", what, DTYPES[x->dtype].name);
}

bool check_ddof(double ddof)
{
    return isfinite(ddof) || FAIL(TLF_ERROR_VALUE, "ddof %g is not finite", ddof);
}

bool check_lines(const tlf_array *x, const char *what, const tlf_array *like, int axis)
{
    return array_check_context(like, x, what) &&
           (shape_equal(&x->shape, &like->shape) || shape_equal(&x->shape, &(shape){1, {like->shape.dims[axis]}}) ||
            FAIL(TLF_ERROR_VALUE, "%s of shape %s match neither shape %s nor its axis %d", what, SHAPE_TEXT(&x->shape),
                 SHAPE_TEXT(&like->shape), axis));
}

tlf_dtype common_type(const tlf_array *a, const tlf_array *b)
{
    return dtype_available(dtype_promote(a->dtype, b->dtype), array_has_f64(a));
}

bool common_type_rounds(const tlf_array *a, const tlf_array *b)
{
    return !dtype_is_inexact(a->dtype) && !dtype_is_inexact(b->dtype) && dtype_is_inexact(common_type(a, b));
}

tlf_array *same_keys(const tlf_array *a, const tlf_array *b)
{
    return a && b ? scoped(apply(OP_SAME, (const tlf_array *[]){a, b})) : NULL;
}

tlf_dtype statistic_type(const tlf_array *like, tlf_dtype dtype)
{
    return dtype_available(dtype_is_inexact(dtype) ? dtype : TLF_F64, array_has_f64(like));
}

tlf_array *as_type(const tlf_array *x, tlf_dtype dtype)
{
    return x && x->dtype == dtype ? scoped(array_alias(x, &x->shape, &x->layout)) : tlf_cast(x, dtype);
}

const tlf_array *readable_later(const tlf_array *x)
{
    return x && storage_is_exposed(x->storage) ? tlf_copy(x) : x;
}

bool table_of(const tlf_array *x, tlf_dtype dtype, buffer **table)
{
    bool is_one = x && x->dtype == dtype && x->layout.offset == 0 && layout_is_dense(&x->layout, &x->shape) &&
                  !storage_is_exposed(x->storage);
    x = is_one ? x : tlf_copy(tlf_cast(x, dtype));
    view elements;
    if (!x || !array_view(x, &elements))
        return false;
    *table = elements.buffer;
    /* A storage of its own keeps the buffer, which that of `x` would not do through a write. */
    return !*table || scoped(array_of_view(x->context, &elements));
}

tlf_array *reshaped(const tlf_array *x, shape dims)
{
    return tlf_reshape(x, dims.rank, dims.dims);
}

tlf_array *flattened(const tlf_array *x)
{
    return reshaped(x, (shape){1, {tlf_size(x)}});
}

tlf_array *lay_along(const tlf_array *vector, int rank, int axis)
{
    shape dims = {.rank = rank};
    for (int i = 0; i < rank; i++)
        dims.dims[i] = i == axis ? tlf_size(vector) : 1;
    return reshaped(vector, dims);
}

tlf_array *slice_last(const tlf_array *x, int64_t start, int64_t stop)
{
    return tlf_slice(x, -1, start, stop, 1);
}
