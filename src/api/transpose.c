#include <inttypes.h>

#include <tilefire/transpose.h>

#include "api/array.h"
#include "api/options.h"

tlf_array *tlf_copy(const tlf_array *x)
{
    return x ? deliver("copy", array_copy(x)) : NULL;
}

tlf_array *tlf_contiguous(const tlf_array *x)
{
    if (!x)
        return NULL;
    bool is_dense = layout_is_dense(&x->layout, &x->shape);
    return deliver("contiguous", is_dense ? array_alias(x, &x->shape, &x->layout) : array_copy(x));
}

static bool check_matrices(const tlf_array *x)
{
    return x->shape.rank >= 2 || FAIL(TLF_ERROR_VALUE, "shape %s has rank %d, and matrices need at least 2",
                                      SHAPE_TEXT(&x->shape), x->shape.rank);
}

static tlf_array *transpose(const tlf_array *x, const tlf_transpose_opts *opts)
{
    tlf_transpose_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_matrices(x))
        return NULL;
    view turned;
    if (!array_view(x, &turned))
        return NULL;
    axes_swap(&turned.shape, &turned.layout, x->shape.rank - 2, x->shape.rank - 1);

    tlf_array *result = array_new(x->context, x->dtype, &turned.shape);
    if (result && !array_is_empty(x) && !launch_copy(x->context, array_buffer(result), &turned, options.conjugate))
        result = array_discard(result);
    buffer_release(turned.buffer);
    return result;
}

tlf_array *tlf_transpose(const tlf_array *x, const tlf_transpose_opts *opts)
{
    return x ? deliver("transpose", transpose(x, opts)) : NULL;
}

static bool check_writable(const tlf_array *x)
{
    for (int axis = 0; axis < x->shape.rank; axis++)
        if (x->shape.dims[axis] > 1 && x->layout.strides[axis] == 0)
            return FAIL(TLF_ERROR_VALUE, "axis %d of shape %s is broadcast, and cannot be written to", axis,
                        SHAPE_TEXT(&x->shape));
    return true;
}

static bool transpose_in_place(tlf_array *x, const tlf_transpose_opts *opts)
{
    tlf_transpose_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_matrices(x))
        return false;
    const int64_t *sides = &x->shape.dims[x->shape.rank - 2];
    if (sides[0] != sides[1])
        return FAIL(TLF_ERROR_VALUE, "a %" PRId64 "x%" PRId64 " matrix is not square", sides[0], sides[1]);
    if (array_is_empty(x))
        return true;
    if (!check_writable(x) || !storage_begin_write(x->storage))
        return false;

    view square = {x->storage->buffer, x->dtype, x->shape, x->layout};
    bool queued = launch_transpose_in_place(x->context, &square, options.conjugate);
    storage_end_write(x->storage);
    return queued;
}

tlf_status tlf_transpose_in_place(tlf_array *x, const tlf_transpose_opts *opts)
{
    return x ? conclude("transpose_in_place", transpose_in_place(x, opts))
             : conclude_null("transpose_in_place", "array");
}
