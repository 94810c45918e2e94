/* A context's programs, each built once. Threads that need a variant wait for the one that is building it, other
 * variants build alongside, and a build that failed is tried again by the next caller. */
#ifndef TILEFIRE_OPENCL_COMPILER_PROGRAM_H
#define TILEFIRE_OPENCL_COMPILER_PROGRAM_H

#include <pthread.h>

#include "backend/opencl/compiler/signatures.h"
#include "backend/opencl/compiler/variant.h"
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
    bool building;                /* these three are under the cache's lock */
    cl_program handle;            /* NULL until it has been built */
    kernel_parameter *signatures; /* if the variant is described */
    pthread_mutex_t lock;         /* over the kernels, from setting the first argument until the launch is queued */
    program_kernel *kernels;
} program;

typedef struct ration {
    int debts[2];
    uint64_t last_refused; /* a variant's hash */
} ration;

typedef struct program_cache {
    cl_context cl;
    const settings *settings;
    pthread_mutex_t lock;
    pthread_cond_t build_ended;
    program *buckets[PROGRAM_BUCKETS];
    atomic_uint_fast64_t builds, loads;
    ration maps, folds;
} program_cache;

program_cache *program_cache_new(cl_context cl, const settings *chosen);
void program_cache_free(program_cache *cache);

/* The built program, which lives as long as the cache. */
program *program_require(program_cache *cache, const variant *wanted);

/* For the variant of an expression that could be computed in steps instead. A program that keeps making new ones, and
 * never uses them again, would spend all its time compiling. So past a short expression there is a ration: 32 at once,
 * or 8 of long ones, and one more for every 128 requests. A variant that is asked for twice
 * running is always worth having, as is one that has been. */
bool program_is_worth_having(program_cache *cache, const variant *wanted, ration *allowance, int operations);
enum { SHORT_EXPRESSION = 4, LONG_EXPRESSION = 8 };

/* The caller holds the program's lock. */
program_kernel *program_find_kernel(program *built, cl_device_id id, const char *name);

#endif
