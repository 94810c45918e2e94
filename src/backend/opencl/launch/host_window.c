/* Work that the host does on mapped buffers takes its turn as a launch would. */
#include "backend/opencl/launch/launch.h"
#include "backend/opencl/runtime/status.h"

/* Two mappings of a buffer have one address, so PoCL may end either at an unmap, even one that another thread is still
 * making. The lock keeps unmaps out until these are whole. The queue is in order, so only the last need wait. */
bool window_open(tlf_context *context, host_window *window)
{
    if (!backend_usable() || !launch_prepare(context, true))
        return false;
    cl_int status = CL_SUCCESS;
    pthread_mutex_lock(&context->mapping_lock);
    for (int i = 0; i < window->count && status == CL_SUCCESS; i++)
        window->data[i] = clEnqueueMapBuffer(context->queue, buffer_handle(window->buffers[i]), i == window->count - 1,
                                             i < window->read_only ? CL_MAP_READ : CL_MAP_READ | CL_MAP_WRITE, 0,
                                             (size_t)window->buffers[i]->bytes, 0, NULL, NULL, &status);
    pthread_mutex_unlock(&context->mapping_lock);
    window->start = profiler_clock(&context->profiler);
    return cl_succeeded(status, "map a buffer") && queue_check(context);
}

bool window_close(tlf_context *context, host_window *window)
{
    if (!window->data[0])
        return true;
    profiler_note(&context->profiler, window->start, TLF_ACTIVITY_LIBRARY, window->routine, 0);
    cl_int status = CL_SUCCESS;
    bool touches_exposed = false;
    pthread_mutex_lock(&context->mapping_lock);
    for (int i = 0; i < window->count && window->data[i]; i++) {
        const buffer *memory = window->buffers[i];
        cl_note(&status,
                clEnqueueUnmapMemObject(context->queue, buffer_handle(memory), window->data[i], 0, NULL, NULL));
        touches_exposed |= memory->exposed;
    }
    pthread_mutex_unlock(&context->mapping_lock);
    queue_note(context, NULL);
    return launch_settle(context, touches_exposed, false) && cl_succeeded(status, "unmap a buffer");
}
