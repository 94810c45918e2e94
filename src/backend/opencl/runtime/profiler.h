/* Timing a context's work, for the profiles that are running.
 *
 * Only a queue that was made for profiling can time a kernel, and its launches take a tenth longer even when nobody
 * asks. So while a profile runs, each kernel goes to a second queue, with a wait on either side that keeps its place:
 *
 *     the context's queue    ... marker          barrier ...
 *                                    \           /
 *     the profiler's                   kernel
 */
#ifndef TILEFIRE_OPENCL_RUNTIME_PROFILER_H
#define TILEFIRE_OPENCL_RUNTIME_PROFILER_H

#include <pthread.h>

#include <CL/cl.h>

#include "backend/profiling.h"

typedef struct timed_launch {
    struct timed_launch *next;
    cl_event event;
    timed_work work; /* its start is when it was queued */
} timed_launch;

typedef struct profiler {
    atomic_bool is_on;
    pthread_mutex_t lock; /* over all but the two atomics */
    cl_command_queue queue;
    timeline *records;
    timed_launch *oldest, *newest; /* that have yet to be added to them */
    double device_time;            /* when the last kernel that was added ended */
    _Atomic double copy_speed;
} profiler;

/* As clEnqueueNDRangeKernel on the context's queue. `work` has all but its times. */
cl_int profiler_launch(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                       cl_event *event, const timed_work *work);

/* Adds the launches that have ended. */
void profiler_collect(profiler *timing);

/* For work that the host times. The first gives its start, or 0 if no profile is running, and the second then does
 * nothing. The third is the first for work that would otherwise be charged for its wait in the queue. */
double profiler_clock(const profiler *timing);
void profiler_note(profiler *timing, double start, tlf_activity activity, const char *name, int64_t bytes);
double profiler_clock_when_idle(tlf_context *context);

void profiler_close(profiler *timing);

#endif
