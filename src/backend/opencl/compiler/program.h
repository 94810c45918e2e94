/* A context's programs, each built once. Threads that need a variant wait for the one that is building it, other
 * variants build alongside, and a build that failed is tried again by the next caller. Past the traits'
 * limit, the program that has been idle for longest makes room for a new one. */
#ifndef TILEFIRE_OPENCL_COMPILER_PROGRAM_H
#define TILEFIRE_OPENCL_COMPILER_PROGRAM_H

#include <pthread.h>

#include "backend/opencl/compiler/ledger.h"
#include "backend/opencl/compiler/signatures.h"
#include "backend/opencl/compiler/variant.h"
#include "backend/opencl/runtime/profiler.h"
#include "backend/opencl/runtime/settings.h"

enum { PROGRAM_BUCKETS = 512 };

typedef struct program_kernel {
    struct program_kernel *next;
    const char *name;
    cl_kernel handle;
    size_t largest_group;
    bool launched[2]; /* on a small grid, and on a large one */
} program_kernel;

typedef struct program {
    struct program *next;
    variant key;
    int users; /* these five are under the cache's lock */
    uint64_t last_use;
    bool building;
    cl_program handle;            /* NULL until it has been built */
    kernel_parameter *signatures; /* if the variant is described */
    pthread_mutex_t lock;         /* over the kernels, from setting the first argument until the launch is queued */
    program_kernel *kernels;
} program;

typedef struct program_cache {
    cl_context cl;
    const settings *settings;
    profiler *timing;
    pthread_mutex_t lock;
    pthread_cond_t build_ended;
    program *buckets[PROGRAM_BUCKETS];
    int count;
    uint64_t uses;
    atomic_uint_fast64_t builds, loads;
    ledger rents;
} program_cache;

program_cache *program_cache_new(cl_context cl, const settings *chosen, profiler *timing);
void program_cache_free(program_cache *cache);

/* The built program, which stays until it is released. */
program *program_require(program_cache *cache, const variant *wanted);
void program_release(program_cache *cache, program *built);

/* The caller holds the program's lock. */
program_kernel *program_find_kernel(program *built, cl_device_id id, const char *name);

#endif
