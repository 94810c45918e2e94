#include "backend/opencl/runtime/queue.h"

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "backend/opencl/runtime/wait.h"
#include "core/integers.h"

/* Where a failed kernel fails every later call anyway, events are needed only to keep the queue short. */
static int launches_per_event(const tlf_context *context)
{
    return context->settings.traits.reports_failures ? LAUNCHES_AHEAD / 2 : 1;
}

bool queue_wait(tlf_context *context, cl_event event)
{
    bool ended =
        cl_succeeded(clFlush(context->queue), "start the queued work") && wait_for(event, context_traits(context));
    context->log.was_interrupted = !ended && waits_can_be_interrupted();
    return ended;
}

bool queue_check(tlf_context *context)
{
    launch_log *log = &context->log;
    bool asked = true;
    if (context->profiler.is_on)
        profiler_collect(&context->profiler);
    pthread_mutex_lock(&log->lock);
    int left = 0;
    for (int i = 0, count = log->count; i < count; i++) {
        cl_int state = CL_QUEUED;
        asked = asked && event_state(log->events[i], &state);
        if (state < CL_COMPLETE && !log->failure)
            log->failure = state;
        if (state > CL_COMPLETE)
            log->events[left++] = log->events[i];
        else
            clReleaseEvent(log->events[i]);
    }
    log->count = left;
    pthread_mutex_unlock(&log->lock);
    return log->failure ? FAIL(TLF_ERROR_DEVICE,
                               "a kernel failed on the device (OpenCL error %d), so this context's arrays cannot be "
                               "trusted; open a new one",
                               log->failure)
                        : asked;
}

uint64_t context_launches(const tlf_context *context)
{
    return context->log.launches + context->tape.statements;
}

bool queue_admit(tlf_context *context)
{
    launch_log *log = &context->log;
    int most = LAUNCHES_AHEAD / launches_per_event(context);
    if (log->count < most)
        return true;
    pthread_mutex_lock(&log->lock);
    cl_event halfway = log->count >= most ? log->events[log->count - most / 2 - 1] : NULL;
    if (halfway)
        clRetainEvent(halfway);
    pthread_mutex_unlock(&log->lock);
    if (!halfway)
        return true;
    bool ended = queue_wait(context, halfway);
    clReleaseEvent(halfway);
    return ended && queue_check(context);
}

cl_event *queue_wanted_event(tlf_context *context, cl_event *event)
{
    return (context->log.launches + 1) % (uint64_t)launches_per_event(context) == 0 ? event : NULL;
}

static void note(launch_log *log, cl_event event, bool is_brief)
{
    log->launches++;
    log->lengthy += !is_brief;
    if (!event)
        return;
    pthread_mutex_lock(&log->lock);
    if (log->count < COUNT_OF(log->events))
        log->events[log->count++] = event;
    else
        clReleaseEvent(event);
    pthread_mutex_unlock(&log->lock);
}

void queue_note(tlf_context *context, cl_event event)
{
    note(&context->log, event, false);
}

static cl_int enqueue(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                      cl_event *event, const timed_work *work)
{
    return work ? profiler_launch(context, kernel, rank, items, group, event, work)
                : clEnqueueNDRangeKernel(context->queue, kernel, (cl_uint)rank, NULL, items, group, 0, NULL, event);
}

cl_int queue_kernel(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                    bool is_brief, const timed_work *work)
{
    cl_event event = NULL, *wanted = queue_wanted_event(context, &event);
    cl_int status = enqueue(context, kernel, rank, items, group, wanted, work);
    if (pool_relieve(&context->pool, status))
        status = enqueue(context, kernel, rank, items, group, wanted, work);
    if (status == CL_SUCCESS)
        note(&context->log, event, is_brief);
    return status;
}

bool queue_catch_up(tlf_context *context)
{
    if (!context_flush(context))
        return false;
    uint64_t launches = context->log.lengthy;
    if (!waits_can_be_interrupted() || context->log.finished == launches)
        return true;
    cl_event marker;
    if (!cl_succeeded(clEnqueueMarkerWithWaitList(context->queue, 0, NULL, &marker), "mark the queue"))
        return false;
    bool ended = queue_wait(context, marker);
    clReleaseEvent(marker);
    if (ended)
        context->log.finished = launches;
    return ended;
}

bool queue_finish_surely(tlf_context *context)
{
    uint64_t launches = context->log.lengthy;
    if (!cl_succeeded(clFinish(context->queue), "finish the queued work"))
        return false;
    context->log.finished = launches;
    return queue_check(context);
}

bool context_finish(tlf_context *context)
{
    return backend_usable() && queue_catch_up(context) && queue_finish_surely(context);
}

/* Someone who has interrupted a wait does not want another. The driver keeps what the work still uses. */
void queue_close(tlf_context *context)
{
    launch_log *log = &context->log;
    if (context->queue && !log->was_interrupted)
        clFinish(context->queue);
    while (log->count > 0)
        clReleaseEvent(log->events[--log->count]);
    if (context->queue)
        clReleaseCommandQueue(context->queue);
    pthread_mutex_destroy(&log->lock);
}
