#include "backend/opencl/runtime/transfer.h"

#include <string.h>

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "backend/opencl/runtime/wait.h"
#include "core/integers.h"

enum { COPY_THREADS = 8, LEAST_PIECES = 4, MAILBOX_BYTES = 16 << 10 };

typedef struct transfer {
    tlf_context *context;
    cl_mem memory;
    int64_t offset, bytes;
    char *host;
    bool to_device;
} transfer;

/* A thread with a slot of pinned memory, which takes every COPY_THREADS-th piece. */
typedef struct copy_thread {
    const transfer *job;
    int number;
    pthread_t thread;
    bool has_thread;
    cl_int status;
} copy_thread;

static cl_int move(const transfer *job, int64_t start, int64_t bytes, void *host)
{
    cl_command_queue queue = job->context->queue;
    size_t offset = (size_t)(job->offset + start);
    cl_event moved;
    cl_int status =
        job->to_device
            ? clEnqueueWriteBuffer(queue, job->memory, CL_FALSE, offset, (size_t)bytes, host, 0, NULL, &moved)
            : clEnqueueReadBuffer(queue, job->memory, CL_FALSE, offset, (size_t)bytes, host, 0, NULL, &moved);
    if (status != CL_SUCCESS)
        return status;
    status = clWaitForEvents(1, &moved);
    clReleaseEvent(moved);
    return status;
}

static void *copy_pieces(void *argument)
{
    copy_thread *self = argument;
    const transfer *job = self->job;
    int64_t piece = context_traits(job->context)->staged_bytes;
    char *slot = job->context->stage.memory.start + self->number * piece;
    for (int64_t start = self->number * piece; start < job->bytes && !self->status; start += COPY_THREADS * piece) {
        int64_t bytes = min64(piece, job->bytes - start);
        if (job->to_device)
            memcpy(slot, job->host + start, (size_t)bytes);
        self->status = move(job, start, bytes, slot);
        if (!job->to_device && !self->status)
            memcpy(job->host + start, slot, (size_t)bytes);
    }
    return NULL;
}

static cl_int move_staged(const transfer *job)
{
    copy_thread threads[COPY_THREADS];
    for (int i = 0; i < COPY_THREADS; i++) {
        threads[i] = (copy_thread){job, .number = i};
        threads[i].has_thread = i > 0 && pthread_create(&threads[i].thread, NULL, copy_pieces, &threads[i]) == 0;
    }
    cl_int status = CL_SUCCESS;
    for (copy_thread *next = threads; next < threads + COPY_THREADS; next++) {
        if (next->has_thread)
            pthread_join(next->thread, NULL);
        else
            copy_pieces(next);
        status = status ? status : next->status;
    }
    return status;
}

static bool pin(tlf_context *context)
{
    mapping *memory = &context->stage.memory;
    size_t bytes = COPY_THREADS * (size_t)context_traits(context)->staged_bytes;
    return memory->start || mapping_open(memory, context, bytes) == CL_SUCCESS;
}

static cl_int move_all(const transfer *job)
{
    int64_t piece = context_traits(job->context)->staged_bytes;
    if (piece == 0 || job->bytes < LEAST_PIECES * piece || is_pinned(job->context, job->host))
        return move(job, 0, job->bytes, job->host);
    pthread_mutex_lock(&job->context->stage.lock);
    cl_int status = pin(job->context) ? move_staged(job) : move(job, 0, job->bytes, job->host);
    pthread_mutex_unlock(&job->context->stage.lock);
    return status;
}

static bool run(transfer job)
{
    if (!backend_usable() || !queue_catch_up(job.context))
        return false;
    double start = profiler_clock_when_idle(job.context);
    cl_int status = move_all(&job);
    if (pool_relieve(&job.context->pool, status))
        status = move_all(&job);
    profiler_note(&job.context->profiler, start, TLF_ACTIVITY_TRANSFER, job.to_device ? "to the device" : "to the host",
                  job.bytes);
    return queue_check(job.context) &&
           cl_succeeded(status, job.to_device ? "copy to the device" : "copy from the device");
}

/* The mailbox is the context's own, so a wait for it can be interrupted. That saves first waiting for the queue. */
static bool read_through_mailbox(const transfer *job)
{
    tlf_context *context = job->context;
    uint64_t launches = context->log.lengthy;
    char *mailbox = context->mailbox.memory.start;
    cl_event read;
    cl_int status = clEnqueueReadBuffer(context->queue, job->memory, CL_FALSE, (size_t)job->offset, (size_t)job->bytes,
                                        mailbox, 0, NULL, &read);
    if (status != CL_SUCCESS)
        return pool_relieve(&context->pool, status) ? run(*job) : cl_succeeded(status, "copy from the device");
    bool arrived = queue_wait(context, read) && queue_check(context) && event_state(read, &status) &&
                   cl_succeeded(status, "copy from the device");
    clReleaseEvent(read);
    if (arrived) {
        memcpy(job->host, mailbox, (size_t)job->bytes);
        context->log.finished = launches;
    }
    return arrived;
}

static bool read_small(const transfer *job)
{
    staging *mailbox = &job->context->mailbox;
    if (!backend_usable() || !context_flush(job->context))
        return false;
    if (job->context->profiler.is_on || pthread_mutex_trylock(&mailbox->lock) != 0)
        return run(*job);
    bool arrived = mailbox->memory.start ? read_through_mailbox(job) : run(*job);
    if (arrived && !mailbox->memory.start) /* only now, since mapping waits for the queue */
        mapping_open(&mailbox->memory, job->context, MAILBOX_BYTES);
    pthread_mutex_unlock(&mailbox->lock);
    return arrived;
}

bool buffer_write(tlf_context *context, buffer *memory, int64_t offset, const void *data, int64_t bytes)
{
    return run((transfer){context, buffer_handle(memory), offset, bytes, (char *)data, true});
}

bool buffer_read(tlf_context *context, buffer *memory, int64_t offset, void *data, int64_t bytes)
{
    transfer job = {context, buffer_handle(memory), offset, bytes, data, false};
    return context_traits(context)->staged_bytes && bytes <= MAILBOX_BYTES ? read_small(&job) : run(job);
}
