#include "backend/opencl/runtime/pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "backend/opencl/runtime/status.h"
#include "core/integers.h"

#define HUGE_PAGE ((size_t)2 << 20)

typedef struct device_buffer {
    buffer head;
    cl_mem handle;
    pool *home; /* NULL for the caller's */
} device_buffer;

static void destroy(device_buffer *unused)
{
    clReleaseMemObject(unused->handle);
    free(unused);
}

void pool_init(pool *memory, cl_context cl, cl_command_queue queue, const settings *chosen)
{
    memory->cl = cl;
    memory->queue = queue;
    memory->limit = chosen->memory_limit;
    memory->on_host = chosen->traits.is_cpu;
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
    if (!cl_out_of_memory(status))
        return false;
    pool_empty(memory);
    clFinish(memory->queue); /* queued work holds on to released buffers */
    return true;
}

static void recycle(buffer *released)
{
    if (process_is_forked())
        return;
    device_buffer *spare = (device_buffer *)released;
    pool *memory = spare->home;
    bool reusable = memory && !released->exposed; /* the caller may have retained it */
    if (memory) {
        pthread_mutex_lock(&memory->lock);
        memory->in_use -= released->bytes;
        memory->used_count--;
        if (reusable) {
            trim(memory, memory->limit / 2 - released->bytes, POOL_SLOTS - 1);
            memory->spares[memory->spare_count++] = spare;
            memory->pooled += released->bytes;
        }
        pthread_mutex_unlock(&memory->lock);
    }
    if (!reusable)
        destroy(spare);
}

/* Counts `bytes` as in use, through a spare if there is one. It may be an eighth larger while half the limit is free.
 */
static bool reserve(pool *memory, int64_t bytes, device_buffer **spare)
{
    pthread_mutex_lock(&memory->lock);
    int64_t in_use = memory->in_use;
    bool fits = bytes <= memory->limit - in_use;
    int64_t slack = fits ? clamp64(memory->limit / 2 - in_use - bytes, 0, bytes / 8) : 0;
    for (int slot = memory->spare_count - 1; fits && slot >= 0 && !*spare; slot--) {
        int64_t excess = memory->spares[slot]->head.bytes - bytes;
        if (excess >= 0 && excess <= slack)
            *spare = remove_spare(memory, slot);
    }
    if (fits) {
        memory->in_use += *spare ? (*spare)->head.bytes : bytes;
        memory->used_count++;
        memory->peak = max64(memory->peak, memory->in_use);
        trim(memory, memory->limit - memory->in_use, POOL_SLOTS);
    }
    pthread_mutex_unlock(&memory->lock);
    return fits || FAIL(TLF_ERROR_MEMORY,
                        "%" PRId64 " bytes, beside the %" PRId64 " in use, pass the memory limit of "
                        "%" PRId64,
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
    void *pages;
    if (!memory->on_host || bytes < 2 * HUGE_PAGE)
        return clCreateBuffer(memory->cl, CL_MEM_READ_WRITE, bytes, NULL, status);
    if (posix_memalign(&pages, HUGE_PAGE, bytes) != 0) {
        *status = CL_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    madvise(pages, bytes, MADV_HUGEPAGE);
    cl_mem handle = clCreateBuffer(memory->cl, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, pages, status);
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
    if (!cl_succeeded(status, "allocate an array")) {
        free(fresh);
        return NULL;
    }
    *fresh = (device_buffer){{.bytes = bytes, .recycle = recycle}, handle, memory};
    return fresh;
}

buffer *pool_take(pool *memory, int64_t bytes)
{
    device_buffer *taken = NULL;
    if (!reserve(memory, bytes, &taken))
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
    atomic_init(&taken->head.references, 1);
    atomic_init(&taken->head.orphaned, false);
    return &taken->head;
}

buffer *pool_adopt(cl_mem handle, int64_t bytes, bool read_only)
{
    device_buffer *adopted = host_alloc(sizeof *adopted);
    if (!adopted) {
        clReleaseMemObject(handle);
        return NULL;
    }
    *adopted =
        (device_buffer){{1, .exposed = true, .read_only = read_only, .bytes = bytes, .recycle = recycle}, handle, NULL};
    return &adopted->head;
}

cl_mem buffer_handle(const buffer *memory)
{
    return memory ? ((const device_buffer *)memory)->handle : NULL;
}

bool buffer_clear(buffer *memory, int64_t bytes)
{
    device_buffer *to = (device_buffer *)memory;
    const cl_uint zero = 0;
    cl_int status = clEnqueueFillBuffer(to->home->queue, to->handle, &zero, 4, 0, (size_t)bytes, 0, NULL, NULL);
    if (pool_relieve(to->home, status))
        status = clEnqueueFillBuffer(to->home->queue, to->handle, &zero, 4, 0, (size_t)bytes, 0, NULL, NULL);
    return cl_succeeded(status, "clear a buffer");
}
