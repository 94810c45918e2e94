#include "backend/opencl/compiler/program.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "backend/opencl/compiler/compile.h"
#include "backend/opencl/runtime/status.h"

program_cache *program_cache_new(cl_context cl, const settings *chosen, profiler *timing)
{
    program_cache *cache = host_alloc(sizeof *cache);
    if (cache)
        *cache = (program_cache){cl,
                                 chosen,
                                 timing,
                                 PTHREAD_MUTEX_INITIALIZER,
                                 .build_ended = PTHREAD_COND_INITIALIZER,
                                 .rents.lock = PTHREAD_MUTEX_INITIALIZER};
    return cache;
}

static void program_free(program *entry)
{
    for (program_kernel *kernel = entry->kernels, *next; kernel; kernel = next) {
        next = kernel->next;
        clReleaseKernel(kernel->handle);
        free(kernel);
    }
    if (entry->handle)
        clReleaseProgram(entry->handle);
    free(entry->signatures);
    pthread_mutex_destroy(&entry->lock);
    free(entry);
}

void program_cache_free(program_cache *cache)
{
    for (int bucket = 0; bucket < PROGRAM_BUCKETS; bucket++) {
        for (program *entry = cache->buckets[bucket], *next; entry; entry = next) {
            next = entry->next;
            program_free(entry);
        }
    }
    pthread_mutex_destroy(&cache->rents.lock);
    pthread_cond_destroy(&cache->build_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static size_t key_bytes(const variant *wanted)
{
    return offsetof(variant, defines) - offsetof(variant, files) + (size_t)wanted->define_count * sizeof(define);
}

static char *key_of(const variant *wanted)
{
    return (char *)wanted + offsetof(variant, files);
}

/* False if every program is in use. */
static bool drop_idlest(program_cache *cache)
{
    program **idlest = NULL;
    for (int bucket = 0; bucket < PROGRAM_BUCKETS; bucket++)
        for (program **link = &cache->buckets[bucket]; *link; link = &(*link)->next)
            if (!(*link)->users && (!idlest || (*link)->last_use < (*idlest)->last_use))
                idlest = link;
    if (!idlest)
        return false;
    program *dropped = *idlest;
    *idlest = dropped->next;
    program_free(dropped);
    cache->count--;
    return true;
}

static program *find_or_add(program_cache *cache, const variant *wanted)
{
    program **bucket = &cache->buckets[XXH3_64bits(key_of(wanted), key_bytes(wanted)) % PROGRAM_BUCKETS];
    for (program *entry = *bucket; entry; entry = entry->next)
        if (memcmp(key_of(&entry->key), key_of(wanted), key_bytes(wanted)) == 0)
            return entry;

    while (cache->count >= cache->settings->traits.most_programs)
        if (!drop_idlest(cache))
            break;
    program *entry = host_alloc(sizeof *entry);
    if (!entry)
        return NULL;
    *entry = (program){.next = *bucket, .lock = PTHREAD_MUTEX_INITIALIZER};
    memcpy(key_of(&entry->key), key_of(wanted), key_bytes(wanted));
    cache->count++;
    return *bucket = entry;
}

static compiled compile_timed(program_cache *cache, const variant *wanted)
{
    double start = profiler_clock(cache->timing);
    compiled result = compile(cache->cl, cache->settings, wanted);
    char name[WORK_NAME_BYTES], whole[WORK_NAME_BYTES + 16];
    variant_name(name, wanted, NULL);
    snprintf(whole, sizeof whole, "%s %s", result.from_disk ? "load" : "compile", name);
    profiler_note(cache->timing, start, TLF_ACTIVITY_BUILD, whole, 0);
    return result;
}

program *program_require(program_cache *cache, const variant *wanted)
{
    pthread_mutex_lock(&cache->lock);
    program *entry = find_or_add(cache, wanted);
    if (entry) {
        entry->users++;
        entry->last_use = ++cache->uses;
    }
    while (entry && entry->building)
        pthread_cond_wait(&cache->build_ended, &cache->lock);

    if (entry && !entry->handle) {
        entry->building = true;
        pthread_mutex_unlock(&cache->lock);
        compiled result = compile_timed(cache, wanted);
        pthread_mutex_lock(&cache->lock);

        atomic_fetch_add(result.from_disk ? &cache->loads : &cache->builds, result.handle != NULL);
        entry->handle = result.handle;
        entry->signatures = result.signatures;
        entry->building = false;
        pthread_cond_broadcast(&cache->build_ended);
    }
    program *built = entry && entry->handle ? entry : NULL;
    if (entry && !built)
        entry->users--;
    pthread_mutex_unlock(&cache->lock);
    return built;
}

void program_release(program_cache *cache, program *built)
{
    pthread_mutex_lock(&cache->lock);
    built->users--;
    pthread_mutex_unlock(&cache->lock);
}

program_kernel *program_find_kernel(program *built, cl_device_id id, const char *name)
{
    for (program_kernel *kernel = built->kernels; kernel; kernel = kernel->next)
        if (strcmp(kernel->name, name) == 0)
            return kernel;

    program_kernel *kernel = host_alloc(sizeof *kernel);
    if (!kernel)
        return NULL;
    cl_int status;
    *kernel = (program_kernel){built->kernels, name, clCreateKernel(built->handle, name, &status), .launched = {false}};
    if (status == CL_SUCCESS)
        status = clGetKernelWorkGroupInfo(kernel->handle, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof kernel->largest_group,
                                          &kernel->largest_group, NULL);
    if (cl_succeeded(status, "create a kernel"))
        return built->kernels = kernel;
    if (kernel->handle)
        clReleaseKernel(kernel->handle);
    free(kernel);
    return NULL;
}
