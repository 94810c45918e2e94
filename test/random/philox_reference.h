/* Philox 4x32-10 as its paper gives it, and the values that random.h draws from its bytes. */
#ifndef TEST_RANDOM_PHILOX_REFERENCE_H
#define TEST_RANDOM_PHILOX_REFERENCE_H

#include "harness/fixture.h"

/* Each moves the position past the blocks that it takes. */
tensor reference_bits(tlf_rng *rng, tlf_dtype type, extent shape);
tensor reference_uniform(tlf_rng *rng, tlf_dtype type, extent shape);
tensor reference_normal(tlf_rng *rng, tlf_dtype type, extent shape);
tensor reference_integers(tlf_rng *rng, tlf_dtype type, extent shape, int64_t least, int64_t most);

#endif
