/* One device's queue and memory. */
#ifndef TILEFIRE_OPENCL_RUNTIME_CONTEXT_H
#define TILEFIRE_OPENCL_RUNTIME_CONTEXT_H

#include <tilefire/tune.h>

#include "backend/opencl/runtime/pool.h"
#include "backend/opencl/runtime/settings.h"
#include "backend/opencl/runtime/transfer.h"

struct tlf_context {
    atomic_int references;
    settings settings;
    cl_context cl;
    cl_command_queue queue; /* in order, which is what lets a buffer be reused as soon as its last launch is queued */
    pool pool;
    staging stage;

    /* The layers above keep these here, and opencl/open.c sets them up. */
    struct program_cache *programs;
    _Atomic tlf_tuning_state tuning_state;
    bool uses_blas; /* under the lock in linalg/blas.c */
    atomic_uint_fast64_t launches, last_tile;
    _Atomic(cl_event) marker;               /* a recent launch, to wait for before queueing too many more */
    void (*on_close)(tlf_context *context); /* frees what they hold, once the queue has finished */
};

/* On the caller's queue, or on a new one if that is NULL. */
tlf_context *context_new(const device *chosen, cl_command_queue queue, const tlf_open_opts *opts);

#endif
