#include "backend/opencl/runtime/pool.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "core/integers.h"
#include "platform/clock.h"
#include "platform/huge_pages.h"

#define RECENT_SECONDS 5.0
#define NEVER (-INFINITY)

enum { SMALL_POOL_BYTES = 32 << 20 }; /* so little is kept whether or not it is being reused */

typedef struct device_buffer {
    buffer head;
    cl_mem handle;
    pool *home; /* NULL for the caller's */
    double reused_at, released_at;
} device_buffer;

static void destroy(device_buffer *unused)
{
    clReleaseMemObject(unused->handle);
    free(unused);
}

void pool_init(pool *memory, tlf_context *context)
{
    memory->context = context;
    memory->limit = context->settings.memory_limit;
    memory->on_host = context->settings.traits.is_cpu;
    pthread_mutex_init(&memory->lock, NULL);
}

static device_buffer *remove_spare(pool *memory, int slot)
{
    device_buffer *spare = memory->spares[slot];
    memory->spare_count--;
    memmove(&memory->spares[slot], &memory->spares[slot + 1], (size_t)(memory->spare_count - slot) * sizeof(void *));
    memory->pooled -= spare->head.bytes;
    return spare;
}

/* Frees the oldest spares until at most so many bytes and buffers are left. */
static void trim(pool *memory, int64_t bytes, int count)
{
    while (memory->spare_count > 0 && (memory->pooled > bytes || memory->spare_count > count))
        destroy(remove_spare(memory, 0));
}

void pool_destroy(pool *memory)
{
    trim(memory, 0, 0);
    pthread_mutex_destroy(&memory->lock);
}

void pool_empty(pool *memory)
{
    pthread_mutex_lock(&memory->lock);
    trim(memory, 0, 0);
    pthread_mutex_unlock(&memory->lock);
}

bool pool_relieve(pool *memory, cl_int status)
{
    if (!cl_may_be_out_of_memory(status))
        return false;
    pool_empty(memory);
    clFinish(memory->context->queue); /* queued work holds on to released buffers */
    return true;
}

/* An idle process runs none of this, so a buffer is kept only if its own last use was a reuse. */
static bool keep_or_note(pool *memory, device_buffer *spare)
{
    int64_t bytes = spare->head.bytes;
    spare->released_at = clock_seconds();
    if (spare->released_at - spare->reused_at > RECENT_SECONDS && memory->pooled + bytes > SMALL_POOL_BYTES) {
        memory->freed[memory->freed_count++ % POOL_SLOTS] = (freed_buffer){bytes, spare->released_at};
        return false;
    }
    trim(memory, memory->limit / 2 - bytes, POOL_SLOTS - 1);
    memory->spares[memory->spare_count++] = spare;
    memory->pooled += bytes;
    return true;
}

static void recycle(buffer *released)
{
    if (process_is_forked())
        return;
    device_buffer *spare = (device_buffer *)released;
    pool *memory = spare->home;
    bool is_kept = false;
    if (memory) {
        pthread_mutex_lock(&memory->lock);
        memory->in_use -= released->bytes;
        memory->used_count--;
        is_kept = !released->exposed && keep_or_note(memory, spare); /* the caller may have retained an exposed one */
        pthread_mutex_unlock(&memory->lock);
    }
    if (memory && !is_kept)
        tape_launch(memory->context); /* which might otherwise hold on to it for as long as the process is idle */
    if (!is_kept)
        destroy(spare);
}

static device_buffer *take_spare(pool *memory, int64_t least, int64_t most)
{
    for (int slot = memory->spare_count - 1; slot >= 0; slot--)
        if (memory->spares[slot]->head.bytes >= least && memory->spares[slot]->head.bytes <= most)
            return remove_spare(memory, slot);
    return NULL;
}

/* Whether a buffer that was freed lately would have served. Each counts once. */
static bool take_freed(pool *memory, int64_t bytes, double now)
{
    for (freed_buffer *gone = memory->freed; gone < memory->freed + POOL_SLOTS; gone++) {
        if (gone->bytes >= bytes && gone->bytes - bytes <= bytes / 8 && now - gone->at <= RECENT_SECONDS) {
            gone->bytes = 0;
            return true;
        }
    }
    return false;
}

/* Counts `bytes` as in use, through a spare if there is one. It may be an eighth larger while half the limit is free.
 */
static bool reserve(pool *memory, int64_t bytes, device_buffer **spare, double *reused_at)
{
    pthread_mutex_lock(&memory->lock);
    int64_t in_use = memory->in_use;
    bool fits = bytes <= memory->limit - in_use;
    if (fits) {
        double now = clock_seconds();
        *spare = take_spare(memory, bytes, bytes + clamp64(memory->limit / 2 - in_use - bytes, 0, bytes / 8));
        *reused_at = *spare || take_freed(memory, bytes, now) ? now : NEVER;
        memory->in_use += *spare ? (*spare)->head.bytes : bytes;
        memory->used_count++;
        memory->peak = max64(memory->peak, memory->in_use);
        trim(memory, memory->limit - memory->in_use, POOL_SLOTS);
        while (memory->pooled > SMALL_POOL_BYTES && now - memory->spares[0]->released_at > RECENT_SECONDS)
            destroy(remove_spare(memory, 0));
    }
    pthread_mutex_unlock(&memory->lock);
    return fits ||
           FAIL(TLF_ERROR_MEMORY, "%" PRId64 " bytes, beside the %" PRId64 " in use, pass the memory limit of %" PRId64,
                bytes, in_use, memory->limit);
}

static void CL_CALLBACK free_pages(cl_mem handle, void *pages)
{
    (void)handle;
    free(pages);
}

/* A CPU's large buffers lie on huge pages: they fault in several times faster, and a walk across rows does not miss
 * the TLB at every step. */
static cl_mem create(const pool *memory, size_t bytes, cl_int *status)
{
    if (!HAS_HUGE_PAGES || !memory->on_host || bytes < 2 * HUGE_PAGE)
        return clCreateBuffer(memory->context->cl, CL_MEM_READ_WRITE, bytes, NULL, status);
    void *pages = huge_pages_new(bytes);
    if (!pages) {
        *status = CL_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    cl_mem handle = clCreateBuffer(memory->context->cl, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, pages, status);
    if (handle && (*status = clSetMemObjectDestructorCallback(handle, free_pages, pages)) == CL_SUCCESS)
        return handle;
    if (handle)
        clReleaseMemObject(handle);
    free(pages);
    return NULL;
}

static device_buffer *allocate(pool *memory, int64_t bytes)
{
    device_buffer *fresh = host_alloc(sizeof *fresh);
    if (!fresh)
        return NULL;
    cl_int status;
    cl_mem handle = create(memory, (size_t)bytes, &status);
    if (pool_relieve(memory, status))
        handle = create(memory, (size_t)bytes, &status);
    if (!cl_succeeded(status == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : status, "allocate an array")) {
        free(fresh);
        return NULL;
    }
    *fresh = (device_buffer){{.bytes = bytes, .recycle = recycle}, handle, .home = memory};
    return fresh;
}

buffer *pool_take(pool *memory, int64_t bytes)
{
    device_buffer *taken = NULL;
    double reused_at = NEVER;
    if (!reserve(memory, bytes, &taken, &reused_at))
        return NULL;
    if (!taken)
        taken = allocate(memory, bytes);
    if (!taken) {
        pthread_mutex_lock(&memory->lock);
        memory->in_use -= bytes;
        memory->used_count--;
        pthread_mutex_unlock(&memory->lock);
        return NULL;
    }
    taken->reused_at = reused_at;
    taken->head.used_bytes = bytes;
    atomic_init(&taken->head.references, 1);
    atomic_init(&taken->head.orphaned, false);
    atomic_init(&taken->head.awaits_fold, false);
    return &taken->head;
}

buffer *pool_adopt(cl_mem handle, int64_t bytes)
{
    device_buffer *adopted = host_alloc(sizeof *adopted);
    if (!adopted) {
        clReleaseMemObject(handle);
        return NULL;
    }
    *adopted = (device_buffer){
        {1, .exposed = true, .bytes = bytes, .used_bytes = bytes, .recycle = recycle}, handle, .home = NULL};
    return &adopted->head;
}

cl_mem buffer_handle(const buffer *memory)
{
    return memory ? ((const device_buffer *)memory)->handle : NULL;
}

bool buffer_clear(buffer *memory, int64_t bytes)
{
    device_buffer *to = (device_buffer *)memory;
    tlf_context *context = to->home->context;
    if (!context_flush(context))
        return false;
    const cl_uint zero = 0;
    cl_int status = clEnqueueFillBuffer(context->queue, to->handle, &zero, 4, 0, (size_t)bytes, 0, NULL, NULL);
    if (pool_relieve(to->home, status))
        status = clEnqueueFillBuffer(context->queue, to->handle, &zero, 4, 0, (size_t)bytes, 0, NULL, NULL);
    return cl_succeeded(status, "clear a buffer");
}
