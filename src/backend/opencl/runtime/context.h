/* One device's queue and memory. */
#ifndef TILEFIRE_OPENCL_RUNTIME_CONTEXT_H
#define TILEFIRE_OPENCL_RUNTIME_CONTEXT_H

#include <tilefire/tune.h>

#include "backend/opencl/runtime/pool.h"
#include "backend/opencl/runtime/profiler.h"
#include "backend/opencl/runtime/queue.h"
#include "backend/opencl/runtime/settings.h"
#include "backend/opencl/runtime/tape.h"
#include "backend/opencl/runtime/transfer.h"

struct tlf_context {
    atomic_int references;
    settings settings;
    cl_context cl;
    cl_command_queue queue; /* in order, which is what lets a buffer be reused as soon as its last launch is queued */
    launch_log log;
    tape tape;
    pool pool;
    profiler profiler;
    staging stage, mailbox; /* for large transfers, and for small reads */

    /* The layers above keep these here, and opencl/open.c sets them up. */
    struct program_cache *programs;
    _Atomic tlf_tuning_state tuning_state;
    _Atomic int64_t bytes_requested;
    bool has_used_clblast;        /* under the lock in linalg/clblast.c */
    pthread_mutex_t mapping_lock; /* for linalg/openblas.c */
    atomic_int wgmma_verdict;
    struct table_cache *tables; /* these two are for fft/ */
    atomic_bool refuses_roomy_groups;
    atomic_uint_fast64_t last_tile;
    void (*on_close)(tlf_context *context); /* frees what they hold, once the queue has finished */
};

/* While a launcher tries again with smaller groups, these stand in for its context's traits on that thread. */
typedef struct narrowing {
    struct narrowing *outer;
    device_traits traits;
} narrowing;

extern _Thread_local narrowing *thread_narrowing;

/* On the caller's queue, or on a new one if that is NULL. */
tlf_context *context_new(const device *chosen, cl_command_queue queue, const tlf_open_opts *opts);

#endif
