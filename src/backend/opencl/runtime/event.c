#include <stdlib.h>

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "backend/opencl/runtime/wait.h"

struct tlf_event {
    tlf_context *context;
    cl_event marker;
};

tlf_event *event_new(tlf_context *context)
{
    tlf_event *event = backend_usable() && context_flush(context) ? host_alloc(sizeof *event) : NULL;
    if (!event)
        return NULL;
    *event = (tlf_event){context_retain(context), NULL};
    /* Another queue may wait only for what has been flushed. */
    if (cl_succeeded(clEnqueueMarkerWithWaitList(context->queue, 0, NULL, &event->marker), "mark the queue") &&
        cl_succeeded(clFlush(context->queue), "start the queued work"))
        return event;
    event_release(event);
    return NULL;
}

bool event_wait(const tlf_event *event)
{
    return backend_usable() && wait_for(event->marker, context_traits(event->context)) && queue_check(event->context);
}

bool event_precede(const tlf_event *event, tlf_context *context)
{
    if (context->cl != event->context->cl)
        return event_wait(event);
    return backend_usable() &&
           cl_succeeded(clEnqueueBarrierWithWaitList(context->queue, 1, &event->marker, NULL), "queue a wait");
}

void event_release(tlf_event *event)
{
    if (!event || process_is_forked())
        return;
    if (event->marker)
        clReleaseEvent(event->marker);
    context_release(event->context);
    free(event);
}
