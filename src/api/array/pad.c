#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/options.h"
#include "core/integers.h"
#include "core/stencil.h"
#include "engine/scope.h"
#include "engine/write.h"

static bool plan(shape *dims, const tlf_array *x, int rank, const int64_t *before, const int64_t *after,
                 tlf_border border)
{
    if (rank != x->shape.rank)
        return FAIL(TLF_ERROR_VALUE, "widths for %d axes were given for rank %d", rank, x->shape.rank);
    if (!check_list(rank, before, "widths") || !check_list(rank, after, "widths") || !border_check(border))
        return false;
    *dims = x->shape;
    for (int axis = 0; axis < rank; axis++) {
        int64_t *dim = &dims->dims[axis];
        if (before[axis] < 0 || after[axis] < 0)
            return FAIL(TLF_ERROR_VALUE, "width %" PRId64 " is below 0", min64(before[axis], after[axis]));
        if (*dim == 0 && border != TLF_BORDER_CONSTANT && (before[axis] || after[axis]))
            return FAIL(TLF_ERROR_VALUE, "axis %d is empty, so only a constant can extend it", axis);
        if (__builtin_add_overflow(*dim, before[axis], dim) || __builtin_add_overflow(*dim, after[axis], dim))
            return FAIL(TLF_ERROR_VALUE, "axis %d would be longer than 2^63 - 1", axis);
    }
    return true;
}

static bool copy_along(tlf_array *x, int axis, int64_t to, int64_t from, int64_t count, int64_t step)
{
    tlf_array *source = tlf_slice(tlf_slice(x, axis, from, TLF_EDGE, step), axis, 0, count, 1);
    return tlf_assign(tlf_slice(x, axis, to, to + count, 1), source) == TLF_OK;
}

/* Fills the axis of `x` beyond its first `length` elements. */
static bool extend(tlf_array *x, int axis, int64_t length, tlf_border border, const tlf_array *constant)
{
    int64_t end = x->shape.dims[axis], filled = length, period = length;
    if (filled == end)
        return true;
    if (constant || border == TLF_BORDER_EDGE || length == 1)
        return tlf_assign(tlf_slice(x, axis, length, end, 1),
                          constant ? constant : tlf_slice(x, axis, length - 1, length, 1)) == TLF_OK;

    if (border != TLF_BORDER_WRAP) {
        int64_t mirrored = length - (border == TLF_BORDER_REFLECT), count = min64(mirrored, end - length);
        if (!copy_along(x, axis, length, mirrored - 1, count, -1))
            return false;
        filled += count;
        period = 2 * mirrored;
    }
    /* The rest repeats what is there, which about doubles each time. */
    for (int64_t count; filled < end; filled += count) {
        count = min64(filled / period * period, end - filled);
        if (!copy_along(x, axis, filled, filled % period, count, 1))
            return false;
    }
    return true;
}

static tlf_array *pad(const tlf_array *x, int rank, const int64_t *before, const int64_t *after, tlf_border border,
                      const tlf_array *constant)
{
    shape dims;
    if (!plan(&dims, x, rank, before, after, border))
        return NULL;
    if (border == TLF_BORDER_CONSTANT) {
        constant = values_to_write(x, &(shape){0}, constant);
        if (!constant)
            return NULL;
    }

    /* parts[axis] spans the axes before that one, and has only the middle of the others. */
    tlf_array *parts[TLF_MAX_RANK + 1];
    parts[rank] = scoped(array_new(x->context, x->dtype, &dims));
    for (int axis = rank - 1; axis >= 0; axis--)
        parts[axis] = tlf_slice(parts[axis + 1], axis, before[axis], dims.dims[axis] - after[axis], 1);
    if (tlf_assign(parts[0], x) != TLF_OK)
        return NULL;
    for (int axis = 0; axis < rank; axis++) {
        tlf_array *forward = tlf_slice(parts[axis + 1], axis, before[axis], TLF_EDGE, 1);
        tlf_array *backward = tlf_flip(tlf_slice(parts[axis + 1], axis, 0, dims.dims[axis] - after[axis], 1), axis);
        if (!forward || !backward || !extend(forward, axis, x->shape.dims[axis], border, constant) ||
            !extend(backward, axis, x->shape.dims[axis], border, constant))
            return NULL;
    }
    return parts[rank];
}

tlf_array *tlf_pad(const tlf_array *x, int rank, const int64_t *before, const int64_t *after, tlf_border border)
{
    return x ? COMPOSE("pad", pad(x, rank, before, after, border, border == TLF_BORDER_CONSTANT ? tlf_int(x, 0) : NULL))
             : NULL;
}

tlf_array *tlf_pad_with(const tlf_array *x, int rank, const int64_t *before, const int64_t *after,
                        const tlf_array *value)
{
    return x && value ? COMPOSE("pad_with", pad(x, rank, before, after, TLF_BORDER_CONSTANT, value)) : NULL;
}
