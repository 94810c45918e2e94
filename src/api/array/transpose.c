#include <inttypes.h>

#include <tilefire/transpose.h>

#include "api/common/options.h"
#include "backend/array.h"
#include "engine/write.h"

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

static tlf_array *transpose(const tlf_array *x, const tlf_transpose_opts *opts)
{
    tlf_transpose_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_check_rank(&x->shape, 2, "matrices"))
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

static bool transpose_in_place(tlf_array *x, const tlf_transpose_opts *opts)
{
    tlf_transpose_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_check_rank(&x->shape, 2, "matrices"))
        return false;
    const int64_t *sides = &x->shape.dims[x->shape.rank - 2];
    if (sides[0] != sides[1])
        return FAIL(TLF_ERROR_VALUE, "a %" PRId64 "x%" PRId64 " matrix is not square", sides[0], sides[1]);
    if (array_is_empty(x))
        return true;
    if (!check_writable(x))
        return false;
    view square = {storage_begin_change(x->storage), x->dtype, x->shape, x->layout};
    return square.buffer && storage_end_write(x->storage, square.buffer,
                                              launch_transpose_in_place(x->context, &square, options.conjugate));
}

tlf_status tlf_transpose_in_place(tlf_array *x, const tlf_transpose_opts *opts)
{
    return x ? conclude("transpose_in_place", transpose_in_place(x, opts))
             : conclude_null("transpose_in_place", "array");
}
