/* Queues, buffers and host memory that belong to the caller. */
#include <tilefire/opencl.h>

#include "backend/traits.h"
#include "harness/expect.h"

static cl_mem new_buffer(cl_context owner, cl_mem_flags flags)
{
    float values[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    cl_mem memory = clCreateBuffer(owner, flags | CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cr_assert(memory);
    return memory;
}

static float read_float(cl_command_queue queue, cl_mem memory, int64_t at)
{
    float value = NAN;
    cr_assert_eq(clEnqueueReadBuffer(queue, memory, CL_TRUE, (size_t)at * 4, 4, &value, 0, NULL, NULL), CL_SUCCESS);
    return value;
}

static void write_float(cl_command_queue queue, cl_mem memory, int64_t at, float value)
{
    cr_assert_eq(clEnqueueWriteBuffer(queue, memory, CL_TRUE, (size_t)at * 4, 4, &value, 0, NULL, NULL), CL_SUCCESS);
}

static tlf_array *share_vector(cl_mem memory, int64_t length, int64_t stride, int64_t offset)
{
    return tlf_opencl_share(fixture, memory, TLF_F32, 1, &length, &stride, offset);
}

FULL_TEST(foreign, adopts_a_queue_and_outlives_the_callers_handles)
{
    cl_device_id id = tlf_opencl_device(fixture);
    cl_context own = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(own, id, 0, NULL);
    cl_mem memory = new_buffer(own, CL_MEM_READ_WRITE);
    tlf_context *adopted = tlf_opencl_open(queue, TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    cr_assert(adopted, "%s", tlf_error_message());
    cr_expect(tlf_opencl_queue(adopted) == queue && tlf_opencl_context(adopted) == own);
    EXPECT_REFUSED(share_vector(memory, 3, 1, 0), TLF_ERROR_VALUE, "opencl_share", "another OpenCL context");

    tlf_array *x = tlf_opencl_share(adopted, memory, TLF_F32, 2, (int64_t[]){2, 2}, (int64_t[]){-1, 4}, 3);
    clReleaseMemObject(memory);
    clReleaseCommandQueue(queue);
    clReleaseContext(own);
    tlf_close(adopted);
    EXPECT_ARRAY(tlf_neg(x), TLF_F32, DIMS(2, 2), -3, -7, -2, -6);
}

DEVICE_TEST(foreign, refuses_a_queue_that_is_missing_or_out_of_order)
{
    cr_expect_null(tlf_opencl_open(NULL, NULL));
    EXPECT_ERROR(TLF_ERROR_VALUE, "opencl_open", "NULL");
    cl_command_queue loose = clCreateCommandQueue(tlf_opencl_context(fixture), tlf_opencl_device(fixture),
                                                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    if (!loose)
        return;
    cr_expect_null(tlf_opencl_open(loose, NULL));
    EXPECT_ERROR(TLF_ERROR_VALUE, "opencl_open", "out of order");
    clReleaseCommandQueue(loose);
}

FULL_TEST(foreign, a_wrapped_buffer_is_written_in_place_and_read_at_the_call)
{
    cl_command_queue queue = tlf_opencl_queue(fixture);
    cl_mem memory = new_buffer(tlf_opencl_context(fixture), CL_MEM_READ_WRITE);
    tlf_array *x = share_vector(memory, 12, 1, 0), *before = tlf_neg(tlf_slice(x, 0, 1, 3, 1));
    write_float(queue, memory, 1, 100);
    EXPECT_ARRAY(before, TLF_F32, DIMS(2), -1, -2);

    cr_assert_eq(tlf_assign(x, share_vector(memory, 12, -1, 11)), TLF_OK, "%s", tlf_error_message());
    cr_expect_eq(read_float(queue, memory, 0), 11);
    cr_expect_eq(read_float(queue, memory, 10), 100);
    clReleaseMemObject(memory);
}

DEVICE_TEST(foreign, refuses_what_does_not_fit_a_buffer)
{
    cl_mem memory = new_buffer(tlf_opencl_context(fixture), CL_MEM_READ_ONLY);
    const int64_t outside[][3] = {{13, 1, 0}, {12, 1, 1},        {2, -1, 0},
                                  {1, 1, -1}, {5, INT64_MIN, 0}, {5, INT64_MAX / 2, 0}};
    for (int i = 0; i < COUNT_OF(outside); i++)
        EXPECT_REFUSED(share_vector(memory, outside[i][0], outside[i][1], outside[i][2]), TLF_ERROR_VALUE,
                       "opencl_share", "12 elements");
    EXPECT_REFUSED(share_vector(NULL, 1, 1, 0), TLF_ERROR_VALUE, "opencl_share", "NULL");
    tlf_array *x = share_vector(memory, 12, 1, 0);
    EXPECT_REFUSED(tlf_assign(x, tlf_int(x, 1)), TLF_ERROR_VALUE, "assign", "read-only");
    clReleaseMemObject(memory);
}

DEVICE_TEST(foreign, gives_a_buffer_that_stays_the_arrays)
{
    cl_command_queue queue = tlf_opencl_queue(fixture);
    tlf_array *x = to_device(tensor_counting(TLF_F32, DIMS(6))), *earlier = tlf_add(x, x);
    tlf_array *view = tlf_slice(x, 0, 4, 0, -2);
    cl_mem memory, again;
    cr_assert_eq(tlf_opencl_buffer(view, &memory), TLF_OK, "%s", tlf_error_message());
    int64_t second = tlf_offset(view) + tlf_strides(view)[0];
    cr_expect_eq(read_float(queue, memory, second), 2);
    write_float(queue, memory, second, 50);
    EXPECT_ARRAY(x, TLF_F32, DIMS(6), 0, 1, 50, 3, 4, 5);
    EXPECT_ARRAY(earlier, TLF_F32, DIMS(6), 0, 2, 4, 6, 8, 10);

    cr_assert_eq(tlf_assign(x, tlf_add(x, x)), TLF_OK, "%s", tlf_error_message());
    cr_assert_eq(tlf_opencl_buffer(x, &again), TLF_OK);
    cr_expect_eq(again, memory);

    clRetainMemObject(memory);
    tlf_release(view);
    tlf_release(x);
    poison_pool(tensor_zeros(TLF_F32, DIMS(6)));
    cr_expect_eq(read_float(queue, memory, second), 100);
    clReleaseMemObject(memory);
}

FULL_TEST(foreign, shares_host_memory_on_a_cpu)
{
    static _Alignas(128) int32_t host[203];
    for (int i = 0; i < 203; i++)
        host[i] = i;
    tlf_array *x = tlf_share_host(fixture, TLF_I32, 1, (int64_t[]){201}, host + 1);
    if (!context_traits(fixture)->is_cpu) {
        EXPECT_ERROR(TLF_ERROR_DEVICE, "share_host", "not a CPU");
        return;
    }
    cr_expect_eq(stats_of(fixture).peak_bytes, 0);
    EXPECT_OK(tlf_opencl_reclaim(x)); /* which cannot take the memory from its owner */
    tlf_array *doubled = tlf_add(x, x);
    host[1] = -5;
    EXPECT_ARRAY(tlf_slice(doubled, 0, 0, 2, 1), TLF_I32, DIMS(2), 2, 4);
    EXPECT_ARRAY(tlf_slice(x, 0, 0, 2, 1), TLF_I32, DIMS(2), -5, 2);
    cr_assert_eq(tlf_assign(x, doubled), TLF_OK, "%s", tlf_error_message());
    for (int i = 0; i < 203; i++)
        cr_expect_eq(host[i], i < 202 ? 2 * i : i);
    EXPECT_REFUSED(tlf_share_host(fixture, TLF_I32, 0, NULL, (char *)host + 1), TLF_ERROR_VALUE, "share_host",
                   "aligned");
}

DEVICE_TEST(foreign, a_reclaimed_array_is_lazy_again_and_sees_what_the_caller_queued)
{
    cl_mem memory, theirs = new_buffer(tlf_opencl_context(fixture), CL_MEM_READ_WRITE);
    tlf_array *x = ARRAY(TLF_F32, DIMS(2), 1, 2), *shared = share_vector(theirs, 2, 1, 3);
    EXPECT_OK(tlf_opencl_buffer(x, &memory));
    write_float(tlf_opencl_queue(fixture), memory, 1, 7);
    EXPECT_OK(tlf_opencl_reclaim(x));
    EXPECT_OK(tlf_opencl_reclaim(shared));
    clReleaseMemObject(theirs);

    uint64_t launches = stats_of(fixture).launches;
    tlf_array *sum = tlf_add(x, shared);
    cr_expect_eq(stats_of(fixture).launches, launches);
    EXPECT_OK(tlf_assign(x, shared));
    EXPECT_ARRAY(sum, TLF_F32, DIMS(2), 4, 11);
    EXPECT_ARRAY(x, TLF_F32, DIMS(2), 3, 4);
}
