#include <inttypes.h>

#include "api/array.h"

static tlf_array *from_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, const void *data)
{
    shape given;
    if (!dtype_check(dtype, context_traits(context)->has_f64) || !shape_read(&given, rank, dims) ||
        !shape_check(&given))
        return NULL;
    int64_t size = shape_size(&given);
    if (size && !data)
        return FAIL_NULL(TLF_ERROR_VALUE, "data is NULL, for %" PRId64 " elements", size);

    tlf_array *x = array_new(context, dtype, &given);
    if (x && size && !buffer_write(array_buffer(x), data, size * DTYPES[dtype].size))
        return array_discard(x);
    return x;
}

tlf_array *tlf_from_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, const void *data)
{
    if (context)
        return deliver("from_host", from_host(context, dtype, rank, dims, data));
    conclude_null("from_host", "context");
    return NULL;
}

static bool read_dense(const tlf_array *x, void *data)
{
    int size = DTYPES[x->dtype].size;
    view elements;
    bool copied = array_view(x, &elements) &&
                  buffer_read(elements.buffer, elements.layout.offset * size, data, shape_size(&x->shape) * size);
    buffer_release(elements.buffer);
    return copied;
}

static bool to_host(const tlf_array *x, void *data, size_t capacity)
{
    uint64_t count = (uint64_t)shape_size(&x->shape), size = (uint64_t)DTYPES[x->dtype].size;
    if (count == 0)
        return true;
    if (count > capacity / size)
        return FAIL(TLF_ERROR_VALUE, "%" PRIu64 " elements of %s take %.0f bytes, and the capacity is %zu", count,
                    DTYPES[x->dtype].name, (double)count * (double)size, capacity);
    if (!data)
        return FAIL(TLF_ERROR_VALUE, "data is NULL, for %" PRIu64 " elements", count);
    if (layout_is_dense(&x->layout, &x->shape))
        return read_dense(x, data);

    tlf_array *copy = array_copy(x);
    bool copied = copy && read_dense(copy, data);
    tlf_release(copy);
    return copied;
}

tlf_status tlf_to_host(const tlf_array *x, void *data, size_t capacity)
{
    return x ? conclude("to_host", to_host(x, data, capacity)) : conclude_null("to_host", "array");
}
