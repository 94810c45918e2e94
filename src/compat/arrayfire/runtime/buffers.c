/* Arrays over the program's memory, and their own buffers lent to it. A device pointer is a cl_mem. */
#include <inttypes.h>

#include "common/loans.h"
#include "common/types.h"

static bool check_source(af_source source)
{
    return check_range(source, afDevice, afHost, "source");
}

static bool give_over(af_array *out, void *memory, dim4 dims, const dim4 *strides, int64_t offset, tlf_dtype type)
{
    tlf_array *x = tlf_opencl_share(call_context(), memory, byte_type(type), RANK, dims.axes,
                                    strides ? strides->axes : NULL, offset);
    if (!give(out, x))
        return false;
    if (tlf_size(x) == 0)
        return true;
    ((handle *)*out)->lent = memory;
    return loan_take_over(memory);
}

af_err af_device_array(af_array *out, void *memory, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return CALL(give_over(out, memory, read_dims(ndims, dims), NULL, 0, read_type(type)));
}

/* Uploads the elements up to the last that the strides reach, and lays the view over that buffer. */
static tlf_array *upload_strided(const void *data, dim4 dims, dim4 strides, int64_t offset, tlf_dtype type)
{
    tlf_array *dense = filled(dims, type, 0);
    if (tlf_size(dense) == 0)
        return dense;
    int64_t count, step;
    bool overflows = __builtin_add_overflow(offset, 1, &count);
    for (int axis = 0; axis < RANK; axis++)
        overflows |= __builtin_mul_overflow(dims.axes[axis] - 1, strides.axes[axis], &step) ||
                     __builtin_add_overflow(count, step, &count);
    cl_mem memory;
    if (!CHECK(!overflows, AF_ERR_SIZE, "strides %s reach past 2^63 elements", DIMS_TEXT(strides)) ||
        tlf_opencl_buffer(tlf_from_host(call_context(), type, 1, &count, data), &memory) != TLF_OK)
        return NULL;
    tlf_array *x = tlf_opencl_share(call_context(), memory, type, RANK, dims.axes, strides.axes, offset);
    return tlf_opencl_reclaim(x) == TLF_OK ? x : NULL;
}

static bool give_strided(af_array *out, const void *data, int64_t offset, dim4 dims, dim4 strides, tlf_dtype type,
                         af_source source)
{
    if (!check_source(source) || !check_range(offset, 0, INT64_MAX, "offset"))
        return false;
    return source == afHost ? give(out, upload_strided(data, dims, strides, offset, byte_type(type)))
                            : give_over(out, (void *)data, dims, &strides, offset, type);
}

af_err af_create_strided_array(af_array *out, const void *data, dim_t offset, unsigned ndims, const dim_t *dims,
                               const dim_t *strides, af_dtype type, af_source source)
{
    return CALL(give_strided(out, data, offset, read_dims(ndims, dims), read_list(ndims, strides, 0, "strides"),
                             read_type(type), source));
}

static bool write_start(af_array target, const void *data, size_t bytes, af_source source)
{
    tlf_array *x = operand(target);
    tlf_dtype type = byte_type(tlf_dtype_of(x));
    size_t size = tlf_dtype_size(type);
    if (!x || !check_source(source) ||
        !CHECK(bytes % size == 0 && bytes / size <= (size_t)tlf_size(x), AF_ERR_SIZE,
               "%zu bytes are not a whole number of the array's %" PRId64 " elements of %s", bytes, tlf_size(x),
               type_of(x)->name))
        return false;
    int64_t count = (int64_t)(bytes / size);
    tlf_array *values = source == afHost ? tlf_from_host(call_context(), type, 1, &count, data)
                                         : tlf_opencl_share(call_context(), (cl_mem)data, type, 1, &count, NULL, 0);
    if (source == afHost && count == tlf_size(x))
        return overwrite(target, reshaped(values, shape_of(x)));
    x = widened_for(writable(target), type);
    return tlf_assign(tlf_slice(vector_of(x), 0, 0, count, 1), values) == TLF_OK && rebind(target, x);
}

af_err af_write_array(af_array array, const void *data, size_t bytes, af_source source)
{
    return CALL(write_start(array, data, bytes, source));
}

/* After this the handle's `lent` is its buffer, or NULL if it has no elements. */
static bool expose(af_array array)
{
    cl_mem memory;
    if (tlf_opencl_buffer(operand(array), &memory) != TLF_OK)
        return false;
    ((handle *)array)->lent = memory;
    return true;
}

static bool lend(af_array array)
{
    return expose(array) && (!((handle *)array)->lent || loan_out(((handle *)array)->lent));
}

static bool lock(const handle *exposed)
{
    return !exposed->lent || loan_lock(exposed->lent, NULL);
}

af_err af_get_raw_ptr(void **memory, af_array in)
{
    return CALL(CHECK_PLACE(memory) && lend(in) && PUT(memory, ((handle *)in)->lent));
}

/* The program may write any bytes to the buffer, and expects the elements to start it. */
static bool make_plain(af_array array)
{
    tlf_array *x = operand(array);
    return rebind(array, widened_for(tlf_offset(x) == 0 ? writable(array) : tlf_copy(x), TLF_I8));
}

af_err af_get_device_ptr(void **memory, af_array in)
{
    return CALL(CHECK_PLACE(memory) && make_plain(in) && lend(in) && lock(in) && PUT(memory, ((handle *)in)->lent));
}

af_err af_lock_array(af_array in)
{
    return CALL(expose(in) && lock(in));
}

/* The lock may have been taken through another handle, so the buffer is asked for. Afterwards a write may move the
 * array, and the pool may give that buffer to another. */
static bool unlock(af_array array)
{
    if (!expose(array))
        return false;
    handle *held = array;
    loan_unlock(held->lent);
    loan_unlock(held->left);
    held->lent = NULL;
    drop_left(held);
    return tlf_opencl_reclaim(operand(array)) == TLF_OK;
}

af_err af_unlock_array(af_array in)
{
    return CALL(unlock(in));
}

af_err af_is_locked_array(bool *out, af_array in)
{
    return CALL(operand(in) && PUT(out, loan_is_locked(((handle *)in)->lent)));
}

af_err af_lock_device_ptr(af_array in)
{
    return CALL(expose(in) && lock(in));
}

af_err af_unlock_device_ptr(af_array in)
{
    return CALL(unlock(in));
}
