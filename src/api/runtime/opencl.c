#include <inttypes.h>

#include "api/common/options.h"
#include "api/runtime/profile.h"
#include "backend/foreign.h"
#include "core/integers.h"
#include "engine/array.h"

tlf_context *tlf_opencl_open(cl_command_queue queue, const tlf_open_opts *opts)
{
    tlf_open_opts options;
    tlf_context *context =
        options_read(&options, sizeof options, opts) ? profile_by_setting(context_of_queue(queue, &options)) : NULL;
    conclude("opencl_open", context);
    return context;
}

static bool check_inside(const view *elements)
{
    int64_t size = elements->buffer->bytes / DTYPES[elements->dtype].size;
    bool inside = elements->layout.offset >= 0 && elements->layout.offset < size;
    for (int axis = 0; axis < elements->shape.rank && inside; axis++) { /* so that the bounds cannot overflow */
        int64_t longest = size / max64(elements->shape.dims[axis] - 1, 1), stride = elements->layout.strides[axis];
        inside = stride >= -longest && stride <= longest;
    }
    interval bounds = inside ? layout_bounds(&elements->layout, &elements->shape) : (interval){-1, -1};
    return (bounds.first >= 0 && bounds.last < size) ||
           FAIL(TLF_ERROR_VALUE,
                "shape %s at offset %" PRId64 ", with its strides, reaches outside the buffer's %" PRId64 " elements",
                SHAPE_TEXT(&elements->shape), elements->layout.offset, size);
}

static tlf_array *share(tlf_context *context, cl_mem memory, tlf_dtype dtype, int rank, const int64_t *dims,
                        const int64_t *strides, int64_t offset)
{
    view elements = {.dtype = dtype};
    if (!dtype_check(dtype, context_traits(context)->has_f64) || !shape_read(&elements.shape, rank, dims) ||
        !shape_check(&elements.shape))
        return NULL;
    if (shape_size(&elements.shape) == 0)
        return array_new(context, dtype, &elements.shape);
    elements.layout = layout_dense(&elements.shape);
    elements.layout.offset = offset;
    for (int axis = 0; strides && axis < rank; axis++)
        if (dims[axis] > 1)
            elements.layout.strides[axis] = strides[axis];

    elements.buffer = buffer_of_handle(context, memory);
    if (elements.buffer && check_inside(&elements))
        return array_of_view(context, &elements);
    buffer_release(elements.buffer);
    return NULL;
}

tlf_array *tlf_opencl_share(tlf_context *context, cl_mem memory, tlf_dtype dtype, int rank, const int64_t *dims,
                            const int64_t *strides, int64_t offset)
{
    return context ? deliver("opencl_share", share(context, memory, dtype, rank, dims, strides, offset))
                   : refuse_null_context("opencl_share");
}

static bool expose(const tlf_array *x, cl_mem *handle)
{
    if (!handle)
        return FAIL(TLF_ERROR_VALUE, "the place for the buffer is NULL");
    *handle = NULL;
    if (array_is_empty(x))
        return true;
    buffer *memory = storage_expose(x->storage);
    if (!memory || !context_finish(x->context))
        return false;
    *handle = buffer_handle(memory);
    return true;
}

tlf_status tlf_opencl_buffer(const tlf_array *x, cl_mem *memory)
{
    return x ? conclude("opencl_buffer", expose(x, memory)) : conclude_null("opencl_buffer", "array");
}

tlf_status tlf_opencl_reclaim(const tlf_array *x)
{
    return x ? conclude("opencl_reclaim", storage_reclaim(x->storage)) : conclude_null("opencl_reclaim", "array");
}
