/* Memory with no array in it, and the accounts. */
#include <stdatomic.h>
#include <stdlib.h>

#include "common/loans.h"

static _Atomic size_t step_bytes = 1024; /* what af_alloc_device rounds up to */

static bool check_request(void **memory, dim_t bytes)
{
    return CHECK_PLACE(memory) && check_range(bytes, 0, INT64_MAX / 2, "size");
}

af_err af_alloc_host(void **memory, dim_t bytes)
{
    return CALL(check_request(memory, bytes) && (*memory = allocate((size_t)bytes)));
}

af_err af_free_host(void *memory)
{
    free(memory);
    return AF_SUCCESS;
}

af_err af_alloc_pinned(void **memory, dim_t bytes)
{
    return CALL(check_request(memory, bytes) && (*memory = tlf_pinned_alloc(call_context(), (size_t)bytes)));
}

af_err af_free_pinned(void *memory)
{
    tlf_pinned_free(memory);
    return AF_SUCCESS;
}

/* A buffer that is locked from the start. NULL for no bytes. */
static bool allocate_on_device(void **out, dim_t bytes)
{
    int64_t step = (int64_t)step_bytes, rounded = (bytes + step - 1) / step * step;
    tlf_array *holder = tlf_empty(call_context(), TLF_U8, 1, &rounded);
    cl_mem memory;
    return tlf_opencl_buffer(holder, &memory) == TLF_OK &&
           (!memory || (loan_out(memory) && loan_lock(memory, holder))) && PUT(out, memory);
}

static bool free_on_device(void *memory)
{
    return CHECK(!memory || loan_unlock(memory), AF_ERR_ARG, "%p is not a buffer that was allocated or locked here",
                 memory);
}

af_err af_alloc_device_v2(void **memory, dim_t bytes)
{
    return CALL(check_request(memory, bytes) && allocate_on_device(memory, bytes));
}

af_err af_free_device_v2(void *memory)
{
    return CALL(free_on_device(memory));
}

/* The older pair passes the address of a cl::Buffer, which is laid out as a cl_mem. */
static bool allocate_boxed(void **out, dim_t bytes)
{
    void **box = allocate(sizeof *box);
    if (box && allocate_on_device(box, bytes)) {
        *out = box;
        return true;
    }
    free(box);
    return false;
}

af_err af_alloc_device(void **memory, dim_t bytes)
{
    return CALL(check_request(memory, bytes) && allocate_boxed(memory, bytes));
}

af_err af_free_device(void *memory)
{
    af_err code = CALL(!memory || free_on_device(*(void **)memory));
    if (code == AF_SUCCESS)
        free(memory);
    return code;
}

af_err af_set_mem_step_size(size_t bytes)
{
    return CALL(check_range(bytes, 1, INT64_MAX / 2, "step") && atomic_exchange(&step_bytes, bytes));
}

af_err af_get_mem_step_size(size_t *bytes)
{
    return ANSWER(bytes, step_bytes);
}

af_err af_device_gc(void)
{
    return CALL(tlf_trim(call_context()) == TLF_OK);
}

/* Any place may be NULL. */
af_err af_device_mem_info(size_t *held_bytes, size_t *held_buffers, size_t *used_bytes, size_t *used_buffers)
{
    tlf_stats now = {.size = sizeof now};
    return CALL(tlf_get_stats(call_context(), &now) == TLF_OK &&
                (!held_bytes || PUT(held_bytes, now.bytes_in_use + now.bytes_pooled)) &&
                (!held_buffers || PUT(held_buffers, now.buffers_in_use + now.buffers_pooled)) &&
                (!used_bytes || PUT(used_bytes, now.bytes_in_use)) &&
                (!used_buffers || PUT(used_buffers, now.buffers_in_use)));
}
