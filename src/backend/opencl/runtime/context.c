#include "backend/opencl/runtime/context.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "backend/opencl/runtime/status.h"

static bool connect_device(tlf_context *context)
{
    const device *chosen = context->settings.device;
    cl_int status;
    context->cl = clCreateContext(NULL, 1, &chosen->id, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        context->queue = clCreateCommandQueue(context->cl, chosen->id, 0, &status);
    return cl_succeeded(status, "start the device");
}

static bool adopt_queue(tlf_context *context, cl_command_queue queue)
{
    cl_int status = clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context->cl, NULL);
    if (status == CL_SUCCESS) {
        clRetainContext(context->cl);
        clRetainCommandQueue(context->queue = queue);
    }
    return cl_succeeded(status, "query the queue");
}

tlf_context *context_new(const device *chosen, cl_command_queue queue, const tlf_open_opts *opts)
{
    tlf_context *context = host_alloc(sizeof *context);
    if (!context)
        return NULL;
    *context = (tlf_context){.references = 1,
                             .log.lock = PTHREAD_MUTEX_INITIALIZER,
                             .tape.lock = PTHREAD_MUTEX_INITIALIZER,
                             .profiler.lock = PTHREAD_MUTEX_INITIALIZER,
                             .stage.lock = PTHREAD_MUTEX_INITIALIZER,
                             .mailbox.lock = PTHREAD_MUTEX_INITIALIZER,
                             .mapping_lock = PTHREAD_MUTEX_INITIALIZER};
    bool opened = settings_resolve(&context->settings, chosen, opts) &&
                  (queue ? adopt_queue(context, queue) : connect_device(context));
    pool_init(&context->pool, context);
    if (opened)
        return context;
    context_release(context);
    return NULL;
}

tlf_context *context_retain(tlf_context *context)
{
    atomic_fetch_add(&context->references, 1);
    return context;
}

void context_release(tlf_context *context)
{
    if (!context || atomic_fetch_sub(&context->references, 1) > 1 || (context->cl && process_is_forked()))
        return;
    mapping_close(&context->stage.memory, context);
    pthread_mutex_destroy(&context->stage.lock);
    mapping_close(&context->mailbox.memory, context);
    pthread_mutex_destroy(&context->mailbox.lock);
    pthread_mutex_destroy(&context->mapping_lock);
    tape_close(&context->tape);
    queue_close(context);
    profiler_close(&context->profiler);
    if (context->on_close)
        context->on_close(context);
    pool_destroy(&context->pool);
    if (context->cl)
        clReleaseContext(context->cl);
    free(context);
}

_Thread_local narrowing *thread_narrowing;

device_traits *context_traits(tlf_context *context)
{
    return thread_narrowing ? &thread_narrowing->traits : &context->settings.traits;
}

const tlf_device_info *context_device(const tlf_context *context)
{
    return &context->settings.device->info;
}

int64_t context_memory_limit(const tlf_context *context)
{
    return context->settings.memory_limit;
}

int64_t context_memory_used(const tlf_context *context)
{
    return context->pool.in_use;
}

_Atomic int64_t *context_bytes_requested(tlf_context *context)
{
    return &context->bytes_requested;
}

bool context_trim(tlf_context *context)
{
    if (!backend_usable() || !context_flush(context))
        return false;
    pool_empty(&context->pool);
    return true;
}

char *context_cache_dir(const tlf_context *context)
{
    char *folder = host_alloc(PATH_BYTES);
    if (folder && !settings_cache_dir(&context->settings, folder))
        strcpy(folder, "off");
    return folder;
}

bool context_move_cache(tlf_context *context, const char *folder)
{
    return settings_set_cache_dir(&context->settings, folder);
}

bool buffer_check_size(const tlf_context *context, int64_t count, int size)
{
    int64_t largest = (int64_t)context_device(context)->max_array_bytes;
    return count <= largest / size ||
           FAIL(TLF_ERROR_MEMORY,
                "%" PRId64 " elements of %d bytes pass the device's largest allocation, %" PRId64 " bytes", count, size,
                largest);
}

buffer *buffer_new(tlf_context *context, int64_t count, int size)
{
    return backend_usable() && buffer_check_size(context, count, size) ? pool_take(&context->pool, count * size) : NULL;
}
