#include "backend/opencl/runtime/profiler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "platform/clock.h"

static const double LEAST_LATE_BUILD = 5e-3; /* seconds; a shorter wait for a first launch is no compiler's */

/* The caller holds the lock. Work that began before a record did is not its own. NULL stands for some that is lost. */
static void add_to_records(profiler *timing, const timed_work *work)
{
    for (timeline *record = timing->records; record; record = record->next) {
        record->lacks_work |= !work;
        if (work && work->start >= record->start)
            timeline_add(record, work);
    }
}

/* The device's clock is not the host's, but both have a time for when the launch was queued. */
static bool read_times(profiler *timing, timed_launch *ended)
{
    static const cl_profiling_info MOMENTS[] = {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START,
                                                CL_PROFILING_COMMAND_END};
    cl_ulong at[3];
    for (int i = 0; i < 3; i++)
        if (clGetEventProfilingInfo(ended->event, MOMENTS[i], sizeof at[i], &at[i], NULL) != CL_SUCCESS)
            return false;
    timed_work *work = &ended->work;
    double could_start = fmax(work->start, timing->device_time);
    work->start = fmax(work->start + (at[1] > at[0] ? 1e-9 * (double)(at[1] - at[0]) : 0), could_start);
    if (work->is_first && work->start - could_start > LEAST_LATE_BUILD) {
        timed_work wait = {TLF_ACTIVITY_BUILD, .start = could_start, .seconds = work->start - could_start};
        snprintf(wait.name, sizeof wait.name, "first launch of %.100s", work->name);
        add_to_records(timing, &wait);
    }
    work->seconds = at[2] > at[1] ? 1e-9 * (double)(at[2] - at[1]) : 0;
    timing->device_time = work->start + work->seconds;
    return true;
}

static void drop_oldest(profiler *timing)
{
    timed_launch *oldest = timing->oldest;
    timing->oldest = oldest->next;
    clReleaseEvent(oldest->event);
    free(oldest);
}

void profiler_collect(profiler *timing)
{
    pthread_mutex_lock(&timing->lock);
    for (; timing->oldest; drop_oldest(timing)) {
        cl_int state = CL_COMPLETE;
        clGetEventInfo(timing->oldest->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state > CL_COMPLETE)
            break;
        add_to_records(timing, read_times(timing, timing->oldest) ? &timing->oldest->work : NULL);
    }
    pthread_mutex_unlock(&timing->lock);
}

/* Takes a reference of its own to the event. */
static void await(profiler *timing, cl_event event, const timed_work *work, double queued)
{
    timed_launch *added = malloc(sizeof *added);
    pthread_mutex_lock(&timing->lock);
    if (added) {
        *added = (timed_launch){NULL, event, *work};
        added->work.start = queued;
        clRetainEvent(event);
        *(timing->oldest ? &timing->newest->next : &timing->oldest) = added;
        timing->newest = added;
    } else {
        add_to_records(timing, NULL);
    }
    pthread_mutex_unlock(&timing->lock);
}

/* A queue may wait only for what another has flushed. */
cl_int profiler_launch(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                       cl_event *event, const timed_work *work)
{
    profiler *timing = &context->profiler;
    cl_event turn, run;
    cl_int status = clEnqueueMarkerWithWaitList(context->queue, 0, NULL, &turn);
    if (status != CL_SUCCESS)
        return status;
    status = clFlush(context->queue);
    double queued = clock_seconds();
    if (status == CL_SUCCESS)
        status = clEnqueueNDRangeKernel(timing->queue, kernel, (cl_uint)rank, NULL, items, group, 1, &turn, &run);
    clReleaseEvent(turn);
    if (status != CL_SUCCESS)
        return status;

    if (clFlush(timing->queue) != CL_SUCCESS ||
        clEnqueueBarrierWithWaitList(context->queue, 1, &run, NULL) != CL_SUCCESS)
        clWaitForEvents(1, &run); /* which keeps the order too */
    await(timing, run, work, queued);
    if (event)
        *event = run;
    else
        clReleaseEvent(run);
    return CL_SUCCESS;
}

double profiler_clock(const profiler *timing)
{
    return timing->is_on ? clock_seconds() : 0;
}

double profiler_clock_when_idle(tlf_context *context)
{
    if (context->profiler.is_on)
        clFinish(context->queue);
    return profiler_clock(&context->profiler);
}

void profiler_note(profiler *timing, double start, tlf_activity activity, const char *name, int64_t bytes)
{
    if (start == 0)
        return;
    timed_work work = {activity, 0, bytes, start, .seconds = clock_seconds() - start};
    snprintf(work.name, sizeof work.name, "%s", name);
    pthread_mutex_lock(&timing->lock);
    add_to_records(timing, &work);
    pthread_mutex_unlock(&timing->lock);
}

bool profiling_begin(tlf_context *context, timeline *record)
{
    profiler *timing = &context->profiler;
    if (!context_finish(context))
        return false;
    cl_int status = CL_SUCCESS;
    pthread_mutex_lock(&timing->lock);
    if (!timing->queue)
        timing->queue =
            clCreateCommandQueue(context->cl, context->settings.device->id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (timing->queue) {
        *record = (timeline){timing->records, .start = clock_seconds()};
        timing->records = record;
        timing->is_on = true;
    }
    pthread_mutex_unlock(&timing->lock);
    return cl_succeeded(status, "make a queue that times kernels");
}

void profiling_abandon(tlf_context *context, timeline *record)
{
    profiler *timing = &context->profiler;
    if (process_is_forked())
        return;
    pthread_mutex_lock(&timing->lock);
    timeline **link = &timing->records;
    while (*link != record)
        link = &(*link)->next;
    *link = record->next;
    timing->is_on = timing->records != NULL;
    record->end = clock_seconds();
    pthread_mutex_unlock(&timing->lock);
}

bool profiling_end(tlf_context *context, timeline *record)
{
    bool finished = context_finish(context); /* which collects */
    profiling_abandon(context, record);
    return finished;
}

_Atomic double *context_copy_speed(tlf_context *context)
{
    return &context->profiler.copy_speed;
}

const char *context_profile_path(const tlf_context *context)
{
    return context->settings.profile_path;
}

void profiler_close(profiler *timing)
{
    while (timing->oldest)
        drop_oldest(timing);
    if (timing->queue)
        clReleaseCommandQueue(timing->queue);
    pthread_mutex_destroy(&timing->lock);
}
