#include <tilefire/opencl.h>

#include "harness/expect.h"

static cl_int status_of(cl_event event)
{
    cl_int status = -1;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status;
}

/* The fixture's queue is held up by a gate, and a second queue must not pass it. */
DEVICE_TEST(event, holds_back_another_queue_without_holding_back_the_host)
{
    skip_if_small();
    cl_context shared = tlf_opencl_context(fixture);
    cl_command_queue queue = clCreateCommandQueue(shared, tlf_opencl_device(fixture), 0, NULL);
    tlf_context *second = tlf_opencl_open(queue, TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    cl_event gate = clCreateUserEvent(shared, NULL), later;
    cr_assert_eq(clEnqueueBarrierWithWaitList(tlf_opencl_queue(fixture), 1, &gate, NULL), CL_SUCCESS);

    tlf_event *behind_gate = tlf_event_record(fixture);
    EXPECT_OK(tlf_event_precede(behind_gate, second));
    cr_assert_eq(clEnqueueMarkerWithWaitList(queue, 0, NULL, &later), CL_SUCCESS);
    tlf_event *last = tlf_event_record(second);
    cr_expect_gt(status_of(later), CL_COMPLETE);

    clSetUserEventStatus(gate, CL_COMPLETE);
    tlf_close(second);
    EXPECT_OK(tlf_event_wait(last));
    cr_expect_eq(status_of(later), CL_COMPLETE);
    tlf_event_release(last);
    tlf_event_release(behind_gate);
    clReleaseEvent(later);
    clReleaseEvent(gate);
    clReleaseCommandQueue(queue);
}

DEVICE_TEST(event, precedes_an_unrelated_context_by_waiting)
{
    tlf_context *other = open_uncached();
    cl_event earlier;
    cr_assert_eq(clEnqueueMarkerWithWaitList(tlf_opencl_queue(fixture), 0, NULL, &earlier), CL_SUCCESS);
    tlf_event *event = tlf_event_record(fixture);
    EXPECT_OK(tlf_event_precede(event, other));
    cr_expect_eq(status_of(earlier), CL_COMPLETE);

    EXPECT_REFUSED(tlf_event_wait(NULL), TLF_ERROR_VALUE, "event_wait", "NULL");
    EXPECT_REFUSED(tlf_event_precede(event, NULL), TLF_ERROR_VALUE, "event_precede", "context");
    clReleaseEvent(earlier);
    tlf_event_release(event);
    tlf_close(other);
}
