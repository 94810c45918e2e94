#include "engine/transfer.h"

#include <inttypes.h>
#include <stdlib.h>

#include <tilefire/elementwise.h>

#include "core/integers.h"

enum { PIECE_BYTES = 32 << 20 };

static bool read_host_shape(shape *given, tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims,
                            const void *data)
{
    if (!dtype_check(dtype, context_traits(context)->has_f64) || !array_plan(given, &dtype, context, dtype, rank, dims))
        return false;
    return data || shape_size(given) == 0 ||
           FAIL(TLF_ERROR_VALUE, "data is NULL, for %" PRId64 " elements", shape_size(given));
}

static int64_t bytes_of(const tlf_array *x)
{
    return shape_size(&x->shape) * DTYPES[x->dtype].size;
}

static tlf_array *from_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, const void *data)
{
    shape given;
    tlf_array *x = read_host_shape(&given, context, dtype, rank, dims, data) ? array_new(context, dtype, &given) : NULL;
    if (x && !array_is_empty(x) && !buffer_write(context, array_buffer(x), 0, data, bytes_of(x)))
        return array_discard(x);
    return x;
}

tlf_array *tlf_from_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, const void *data)
{
    return context ? deliver("from_host", from_host(context, dtype, rank, dims, data))
                   : refuse_null_context("from_host");
}

static tlf_array *share_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, void *data)
{
    view elements = {.dtype = dtype};
    if (!read_host_shape(&elements.shape, context, dtype, rank, dims, data))
        return NULL;
    int64_t count = shape_size(&elements.shape), size = DTYPES[dtype].size, lead = 0;
    if (count == 0)
        return array_new(context, dtype, &elements.shape);
    if ((uintptr_t)data % (uintptr_t)size != 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "data at %p is not aligned to the %" PRId64 " bytes of %s", data, size,
                         DTYPES[dtype].name);
    elements.buffer = buffer_of_host(context, data, count * size, &lead);
    elements.layout = layout_dense(&elements.shape);
    elements.layout.offset = lead / size;
    return elements.buffer ? array_of_view(context, &elements) : NULL;
}

tlf_array *tlf_share_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, void *data)
{
    return context ? deliver("share_host", share_host(context, dtype, rank, dims, data))
                   : refuse_null_context("share_host");
}

/* The elements, of which there is at least one, in row-major order. The caller releases the view's buffer. */
static bool dense_view(const tlf_array *x, view *out)
{
    tlf_array *copy = NULL;
    if (!layout_is_dense(&x->layout, &x->shape))
        x = copy = array_copy(x);
    bool found = x && array_view(x, out);
    tlf_release(copy);
    return found;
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
    view dense = {0};
    bool copied = dense_view(x, &dense) &&
                  buffer_read(x->context, dense.buffer, dense.layout.offset * (int64_t)size, data, bytes_of(x));
    buffer_release(dense.buffer);
    return copied;
}

tlf_status tlf_to_host(const tlf_array *x, void *data, size_t capacity)
{
    return x ? conclude("to_host", to_host(x, data, capacity)) : conclude_null("to_host", "array");
}

bool array_drain(const tlf_array *x, piece_handler *take, void *state)
{
    if (array_is_empty(x))
        return true;
    view dense = {0};
    void *piece = dense_view(x, &dense) ? host_alloc((size_t)min64(bytes_of(x), PIECE_BYTES)) : NULL;
    bool moved = piece != NULL;
    for (int64_t done = 0; moved && done < bytes_of(x); done += PIECE_BYTES) {
        int64_t bytes = min64(bytes_of(x) - done, PIECE_BYTES), start = dense.layout.offset * DTYPES[x->dtype].size;
        moved = buffer_read(x->context, dense.buffer, start + done, piece, bytes) && take(state, done, piece, bytes);
    }
    free(piece);
    buffer_release(dense.buffer);
    return moved;
}

static bool write_piece(void *fresh, int64_t offset, void *data, int64_t bytes)
{
    return buffer_write(tlf_context_of(fresh), array_buffer(fresh), offset, data, bytes);
}

bool array_fill(tlf_array *fresh, piece_handler *supply, void *state)
{
    if (array_is_empty(fresh))
        return true;
    void *piece = host_alloc((size_t)min64(bytes_of(fresh), PIECE_BYTES));
    bool moved = piece != NULL;
    for (int64_t done = 0; moved && done < bytes_of(fresh); done += PIECE_BYTES) {
        int64_t bytes = min64(bytes_of(fresh) - done, PIECE_BYTES);
        moved = supply(state, done, piece, bytes) && write_piece(fresh, done, piece, bytes);
    }
    free(piece);
    return moved;
}

static tlf_array *to_context(const tlf_array *x, tlf_context *context)
{
    if (context == x->context)
        return array_copy(x);
    tlf_array *copy =
        dtype_check(x->dtype, context_traits(context)->has_f64) ? array_new(context, x->dtype, &x->shape) : NULL;
    return copy && array_drain(x, write_piece, copy) ? copy : array_discard(copy);
}

tlf_array *tlf_to_context(const tlf_array *x, tlf_context *context)
{
    if (!x)
        return NULL;
    return context ? deliver("to_context", to_context(x, context)) : refuse_null_context("to_context");
}

bool read_integer(const tlf_array *x, uint64_t *value)
{
    element stored = {0};
    if (tlf_to_host(x, &stored, sizeof stored) != TLF_OK)
        return false;
    *value = element_integer(stored, tlf_dtype_of(x));
    return true;
}

bool read_real(const tlf_array *x, double *value)
{
    element stored = {0};
    bool is_wide = x && array_has_f64(x);
    if (tlf_to_host(tlf_cast(x, is_wide ? TLF_F64 : TLF_F32), &stored, sizeof stored) != TLF_OK)
        return false;
    *value = is_wide ? stored.f64[0] : stored.f32[0];
    return true;
}
