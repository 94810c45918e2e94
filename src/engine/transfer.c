#include "engine/transfer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

static bool check_pointee(tlf_dtype dtype, tlf_dtype pointee)
{
    if (!dtype_check(pointee, true))
        return false;
    bool are_bits = !dtype_is_inexact(pointee) && (!dtype_is_inexact(dtype) || dtype == TLF_F16);
    return pointee == dtype || pointee == DTYPES[dtype].real ||
           (are_bits && DTYPES[pointee].size == DTYPES[dtype].size) ||
           FAIL(TLF_ERROR_TYPE,
                "the array is %s, and the pointer is to %s; convert with tlf_cast, or one element with tlf_read_real "
                "or tlf_read_int",
                DTYPES[dtype].name, DTYPES[pointee].name);
}

tlf_status tlf_to_host_typed(const tlf_array *x, tlf_dtype pointee, void *data, size_t capacity)
{
    return x ? conclude("to_host", (!pointee || check_pointee(x->dtype, pointee)) && to_host(x, data, capacity))
             : conclude_null("to_host", "array");
}

tlf_status(tlf_to_host)(const tlf_array *x, void *data, size_t capacity)
{
    return tlf_to_host_typed(x, TLF_DTYPE_AUTO, data, capacity);
}

static bool read_number(const tlf_array *x, weak_number *value)
{
    element stored;
    if (shape_size(&x->shape) != 1)
        return FAIL(TLF_ERROR_VALUE, "shape %s does not have exactly 1 element", SHAPE_TEXT(&x->shape));
    if (!to_host(x, &stored, sizeof stored))
        return false;
    *value = number_of_stored(&stored, x->dtype);
    return true;
}

static bool read_converted(const tlf_array *x, tlf_dtype dtype, void *out)
{
    weak_number value;
    element converted;
    if (!out)
        return FAIL(TLF_ERROR_VALUE, "the place for the value is NULL");
    if (DTYPES[x->dtype].kind == KIND_COMPLEX && dtype != TLF_C128)
        return FAIL(TLF_ERROR_TYPE, "%s would lose its imaginary part; use tlf_read_complex", DTYPES[x->dtype].name);
    return read_number(x, &value) && number_convert(&value, dtype, &converted) &&
           memcpy(out, &converted, (size_t)DTYPES[dtype].size);
}

static tlf_status read_as(const char *operation, const tlf_array *x, tlf_dtype dtype, void *out)
{
    return x ? conclude(operation, read_converted(x, dtype, out)) : conclude_null(operation, "array");
}

tlf_status tlf_read_int(const tlf_array *x, int64_t *value)
{
    return read_as("read_int", x, TLF_I64, value);
}

tlf_status tlf_read_uint(const tlf_array *x, uint64_t *value)
{
    return read_as("read_uint", x, TLF_U64, value);
}

tlf_status tlf_read_real(const tlf_array *x, double *value)
{
    return read_as("read_real", x, TLF_F64, value);
}

tlf_status tlf_read_complex(const tlf_array *x, double *parts)
{
    return read_as("read_complex", x, TLF_C128, parts);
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
    weak_number number;
    if (!x || !read_number(x, &number))
        return false;
    *value = number.integer;
    return true;
}
