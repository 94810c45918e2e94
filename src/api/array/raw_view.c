/* Views that say where in the storage their elements are, or what its bytes mean. */
#include <inttypes.h>

#include <tilefire/memory.h>
#include <tilefire/view.h>

#include "core/integers.h"
#include "engine/array.h"

/* The room on each side of the first element is used up axis by axis, so that nothing can overflow. */
static bool stays_within(const layout *placed, const shape *dims, int64_t size)
{
    int64_t before = placed->offset, after = size - 1 - placed->offset;
    if (before < 0 || after < 0)
        return false;
    for (int axis = 0; axis < dims->rank; axis++) {
        int64_t steps = dims->dims[axis] - 1, stride = max64(placed->strides[axis], -INT64_MAX);
        int64_t *room = stride < 0 ? &before : &after;
        if (steps && abs64(stride) > *room / steps)
            return false;
        *room -= steps * abs64(stride);
    }
    return true;
}

static tlf_array *strided(const tlf_array *x, int rank, const int64_t *dims, const int64_t *strides)
{
    shape asked;
    if (!shape_read(&asked, rank, dims) || !shape_check(&asked))
        return NULL;
    if (rank > 0 && !strides)
        return FAIL_NULL(TLF_ERROR_VALUE, "strides is NULL at rank %d", rank);
    if (shape_size(&asked) == 0)
        return array_alias(x, &asked, &(layout){0});

    layout placed = {.offset = x->layout.offset};
    for (int axis = 0; axis < rank; axis++)
        placed.strides[axis] = dims[axis] > 1 ? strides[axis] : 0;
    if (array_is_empty(x) || !stays_within(&placed, &asked, tlf_storage_size(x)))
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "shape %s with these strides, from element %" PRId64 ", reaches outside the %" PRId64
                         " elements of the storage",
                         SHAPE_TEXT(&asked), placed.offset, array_is_empty(x) ? 0 : tlf_storage_size(x));
    return (layout_may_overlap(&placed, &asked) ? array_read_only : array_alias)(x, &asked, &placed);
}

tlf_array *tlf_strided(const tlf_array *x, int rank, const int64_t *dims, const int64_t *strides)
{
    return x ? deliver("strided", strided(x, rank, dims, strides)) : NULL;
}

/* Turns a count of elements of one size into a count of another's, if it is a whole one. */
static bool rescale(int64_t *count, int from, int to)
{
    if (from < to && *count % (to / from) != 0)
        return false;
    if (from >= to)
        return !__builtin_mul_overflow(*count, from / to, count);
    *count /= to / from;
    return true;
}

static bool regroup_bytes(shape *dims, layout *placed, tlf_dtype old_type, tlf_dtype new_type)
{
    int from = DTYPES[old_type].size, to = DTYPES[new_type].size, last = dims->rank - 1;
    const char *name = DTYPES[new_type].name;
    bool is_empty = shape_size(dims) == 0;
    if (last < 0 || (dims->dims[last] > 1 && placed->strides[last] != 1 && !is_empty))
        return FAIL(TLF_ERROR_VALUE, "%s has another size than %s, so it needs a last axis without gaps", name,
                    DTYPES[old_type].name);
    if (!rescale(&dims->dims[last], from, to))
        return FAIL(TLF_ERROR_VALUE, "the last axis is not a whole number of the %d bytes of %s", to, name);
    if (is_empty)
        *placed = (layout){0};

    bool is_aligned = rescale(&placed->offset, from, to);
    for (int axis = 0; axis < last; axis++) {
        placed->strides[axis] *= dims->dims[axis] > 1;
        is_aligned &= rescale(&placed->strides[axis], from, to);
    }
    placed->strides[last] = 1;
    return is_aligned ? shape_check(dims)
                      : FAIL(TLF_ERROR_VALUE, "the elements would not be aligned to the %d bytes of %s; view a copy",
                             to, name);
}

static tlf_array *reinterpret(const tlf_array *x, tlf_dtype dtype)
{
    shape dims = x->shape;
    layout placed = x->layout;
    if (!dtype_check(dtype, array_has_f64(x)) ||
        (DTYPES[dtype].size != DTYPES[x->dtype].size && !regroup_bytes(&dims, &placed, x->dtype, dtype)))
        return NULL;
    tlf_array *alias = array_alias(x, &dims, &placed);
    if (alias)
        alias->dtype = dtype;
    return alias;
}

tlf_array *tlf_reinterpret(const tlf_array *x, tlf_dtype dtype)
{
    return x ? deliver("reinterpret", reinterpret(x, dtype)) : NULL;
}

tlf_array *tlf_read_only(const tlf_array *x)
{
    return x ? deliver("read_only", array_read_only(x, &x->shape, &x->layout)) : NULL;
}
