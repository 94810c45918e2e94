#include "backend/opencl/runtime/pinned.h"

#include <stdlib.h>

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"

typedef struct pinned_block {
    mapping memory;
    size_t bytes;
    tlf_context *context;
    struct pinned_block *next;
} pinned_block;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pinned_block *blocks; /* the newest first */

cl_int mapping_open(mapping *out, const tlf_context *context, size_t bytes)
{
    cl_int status;
    *out = (mapping){clCreateBuffer(context->cl, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status), NULL};
    if (!out->handle)
        return status;
    out->start = clEnqueueMapBuffer(context->queue, out->handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL,
                                    NULL, &status);
    if (!out->start)
        clReleaseMemObject(out->handle);
    return status;
}

void mapping_close(const mapping *open, const tlf_context *context)
{
    if (!open->start)
        return;
    clEnqueueUnmapMemObject(context->queue, open->handle, open->start, 0, NULL, NULL);
    clReleaseMemObject(open->handle);
}

/* What points to the block that holds the address, or to NULL. */
static pinned_block **find(const void *address)
{
    pinned_block **link = &blocks;
    while (*link && (uintptr_t)address - (uintptr_t)(*link)->memory.start >= (*link)->bytes)
        link = &(*link)->next;
    return link;
}

static void destroy(pinned_block *unlisted)
{
    mapping_close(&unlisted->memory, unlisted->context);
    context_release(unlisted->context);
    free(unlisted);
}

void *pinned_new(tlf_context *context, size_t bytes)
{
    bool fits = backend_usable() && buffer_check_size(context, bytes > INT64_MAX ? INT64_MAX : (int64_t)bytes, 1);
    pinned_block *fresh = fits ? host_alloc(sizeof *fresh) : NULL;
    if (!fresh)
        return NULL;
    *fresh = (pinned_block){.bytes = bytes ? bytes : 1, .context = context_retain(context)};
    if (!cl_succeeded(mapping_open(&fresh->memory, context, fresh->bytes), "pin host memory")) {
        destroy(fresh);
        return NULL;
    }
    pthread_mutex_lock(&lock);
    fresh->next = blocks;
    blocks = fresh;
    pthread_mutex_unlock(&lock);
    return fresh->memory.start;
}

void pinned_release(void *memory)
{
    if (process_is_forked())
        return;
    pthread_mutex_lock(&lock);
    pinned_block **link = find(memory), *found = *link;
    if (found)
        *link = found->next;
    pthread_mutex_unlock(&lock);
    if (found)
        destroy(found);
}

bool is_pinned(const tlf_context *context, const void *address)
{
    pthread_mutex_lock(&lock);
    const pinned_block *found = *find(address);
    bool pinned = found && found->context->cl == context->cl;
    pthread_mutex_unlock(&lock);
    return pinned;
}
