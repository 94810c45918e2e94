/* What every draw does with its generator. */
#ifndef TILEFIRE_API_RANDOM_GENERATOR_H
#define TILEFIRE_API_RANDOM_GENERATOR_H

#include <tilefire/random.h>

#include "core/error.h"

static inline bool check_generator(const tlf_rng *rng)
{
    return rng || FAIL(TLF_ERROR_VALUE, "the generator is NULL");
}

/* Moves the generator past so many blocks, and gives its state at the first. */
static inline tlf_rng take_blocks(tlf_rng *rng, int64_t count)
{
    return (tlf_rng){rng->seed, rng->stream, __atomic_fetch_add(&rng->position, (uint64_t)count, __ATOMIC_RELAXED)};
}

#endif
