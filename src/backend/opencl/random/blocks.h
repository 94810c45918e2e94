/* What the launchers of kernels that make blocks of Philox share. */
#ifndef TILEFIRE_OPENCL_RANDOM_BLOCKS_H
#define TILEFIRE_OPENCL_RANDOM_BLOCKS_H

#include "backend/opencl/launch/launch.h"
#include "backend/random.h"

/* How many of `count` jobs a group takes. A GPU's item takes up to `most_rounds`, which share a key schedule, if that
 * leaves each compute unit enough groups. To a CPU, a job is as much work as moving so many `bytes`. */
static inline int64_t group_span(const launch *call, int64_t count, int64_t most_rounds, int64_t bytes)
{
    enum { LEAST_GROUPS = 32 };
    int64_t rounds = count / call->traits->compute_units / ((int64_t)call->group_size * LEAST_GROUPS);
    return call->traits->gpu_shape ? clamp64(rounds, 1, most_rounds) * call->group_size
                                   : launch_batch(call, count, bytes);
}

static inline void add_generator(launch *call, const tlf_rng *from)
{
    launch_add_bytes(call, &from->seed, sizeof from->seed);
    launch_add_bytes(call, &from->stream, sizeof from->stream);
    launch_add_bytes(call, &from->position, sizeof from->position);
}

#endif
