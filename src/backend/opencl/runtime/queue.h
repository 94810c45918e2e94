/* The work in a context's queue: keeping it short, waiting for it, and learning whether it failed.
 *
 * OpenCL reports a kernel that fails while running only through that launch's event. So the events are kept, and looked
 * at after each wait. Nobody knows which arrays such a failure has spoilt, so it fails every later wait and read. */
#ifndef TILEFIRE_OPENCL_RUNTIME_QUEUE_H
#define TILEFIRE_OPENCL_RUNTIME_QUEUE_H

#include <pthread.h>

#include <CL/cl.h>

#include "backend/profiling.h"

enum { LAUNCHES_AHEAD = 1024 }; /* a queued launch holds host memory until it has run */

typedef struct launch_log {
    pthread_mutex_t lock;                /* over the events */
    cl_event events[2 * LAUNCHES_AHEAD]; /* the oldest first; each thread may pass the limit by one */
    atomic_int count;
    atomic_int failure; /* the state of the first that failed */
    atomic_uint_fast64_t launches;
    atomic_uint_fast64_t lengthy, finished; /* how many were not brief, and how many of those are known to have ended */
    atomic_bool was_interrupted;            /* the latest wait was */
} launch_log;

/* A launch goes between these two. The first waits if too many are ahead of it. */
bool queue_admit(tlf_context *context);
void queue_note(tlf_context *context, cl_event event);

/* What to give OpenCL for the launch's event: `event`, which starts as NULL, or else NULL if none is needed. */
cl_event *queue_wanted_event(tlf_context *context, cl_event *event);

/* Queues and notes a kernel whose arguments are set. Waiting for a brief one is not worth interrupting. `work`
 * describes it, or is NULL if no profile is running. */
cl_int queue_kernel(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                    bool is_brief, const timed_work *work);

/* Waits for one command of the queue, unless that is interrupted. */
bool queue_wait(tlf_context *context, cl_event event);

/* Comes before a wait that cannot be interrupted, and takes on the part of it that can: the work queued so far. */
bool queue_catch_up(tlf_context *context);

/* Fails if a launch that has ended did. */
bool queue_check(tlf_context *context);

/* As context_finish, for work on the caller's memory, which must not be left running whatever happens. */
bool queue_finish_surely(tlf_context *context);

void queue_close(tlf_context *context);

#endif
