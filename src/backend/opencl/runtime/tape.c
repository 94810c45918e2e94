#include "backend/opencl/runtime/tape.h"

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"

static const timed_work STATEMENTS = {TLF_ACTIVITY_KERNEL, .name = "general, for several small statements"};

static void clear(tape *waiting)
{
    while (waiting->retained > 0) {
        clReleaseMemObject(waiting->held.buffers[--waiting->retained]);
        waiting->held.buffers[waiting->retained] = NULL;
    }
    waiting->held.word_count = waiting->held.buffer_count = 0;
    waiting->is_waiting = false;
}

static cl_int launch_locked(tlf_context *context)
{
    tape *waiting = &context->tape;
    const recording *held = &waiting->held;
    if (!waiting->is_waiting)
        return CL_SUCCESS;
    const uint32_t span = INT32_MAX;
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; i < TAPE_BUFFERS; i++)
        cl_note(&status, clSetKernelArg(waiting->kernel, i, sizeof(cl_mem), &held->buffers[i]));
    cl_note(&status, clSetKernelArg(waiting->kernel, TAPE_BUFFERS, sizeof held->words, held->words));
    cl_note(&status, clSetKernelArg(waiting->kernel, TAPE_BUFFERS + 1, sizeof held->word_count, &held->word_count));
    cl_note(&status, clSetKernelArg(waiting->kernel, TAPE_BUFFERS + 2, sizeof span, &span));
    if (status == CL_SUCCESS)
        status = queue_kernel(context, waiting->kernel, 1, &waiting->group_size, &waiting->group_size, true,
                              context->profiler.is_on ? &STATEMENTS : NULL);
    if (status == CL_SUCCESS)
        clear(waiting);
    return status;
}

cl_int tape_launch(tlf_context *context)
{
    if (!context->tape.is_waiting || process_is_forked())
        return CL_SUCCESS;
    pthread_mutex_lock(&context->tape.lock);
    cl_int status = launch_locked(context);
    pthread_mutex_unlock(&context->tape.lock);
    return status;
}

bool context_flush(tlf_context *context)
{
    return cl_succeeded(tape_launch(context), "launch a kernel");
}

void tape_use(tlf_context *context, cl_program program, size_t group_size, uint64_t abilities)
{
    tape *waiting = &context->tape;
    pthread_mutex_lock(&waiting->lock);
    bool is_new = (abilities & ~waiting->abilities) && launch_locked(context) == CL_SUCCESS;
    cl_kernel kernel = is_new ? clCreateKernel(program, "general", NULL) : NULL;
    if (kernel) {
        if (waiting->kernel)
            clReleaseKernel(waiting->kernel);
        waiting->kernel = kernel;
        waiting->group_size = group_size;
        waiting->abilities = abilities;
    }
    pthread_mutex_unlock(&waiting->lock);
}

recording *tape_begin(tlf_context *context, uint64_t abilities, int words, int buffers)
{
    tape *waiting = &context->tape;
    pthread_mutex_lock(&waiting->lock);
    bool has_room =
        (int)waiting->held.word_count + words <= TAPE_WORDS && waiting->held.buffer_count + buffers <= TAPE_BUFFERS;
    if (!(abilities & ~waiting->abilities) && (has_room || launch_locked(context) == CL_SUCCESS))
        return &waiting->held;
    pthread_mutex_unlock(&waiting->lock);
    return NULL;
}

void tape_end(tlf_context *context)
{
    tape *waiting = &context->tape;
    while (waiting->retained < waiting->held.buffer_count)
        clRetainMemObject(waiting->held.buffers[waiting->retained++]);
    waiting->is_waiting = true;
    waiting->statements++;
    pthread_mutex_unlock(&waiting->lock);
}

/* No array is left to read what the statements would have written. */
void tape_close(tape *waiting)
{
    clear(waiting);
    if (waiting->kernel)
        clReleaseKernel(waiting->kernel);
    pthread_mutex_destroy(&waiting->lock);
}
