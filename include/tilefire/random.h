/* Random numbers from Philox 4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). Bits, uniform values and integers are the
 * same on every device and with any settings; normal values differ by the rounding of the device's functions.
 * TLF_DTYPE_AUTO is the default float, or i64. */
#ifndef TILEFIRE_RANDOM_H
#define TILEFIRE_RANDOM_H

#include <tilefire/array.h>

/* The whole state, to copy or store as it is:  tlf_rng rng = {.seed = 42};
 *
 * Block n is Philox of the counter (position + n, stream) under the key `seed`, low words first. A call takes whole
 * blocks and moves `position` past them, atomically, so threads may share one generator. */
typedef struct tlf_rng {
    uint64_t seed, stream, position;
} tlf_rng;

/* For integer types: the blocks' bytes as they are. */
TLF_API tlf_array *tlf_random_bits(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims);

/* For floats, in [0, 1): the top 11, 24 or 53 bits of an element's worth of bytes. */
TLF_API tlf_array *tlf_random_uniform(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank,
                                      const int64_t *dims);

/* For floats, with mean 0 and variance 1, by Box and Muller's method. */
TLF_API tlf_array *tlf_random_normal(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank,
                                     const int64_t *dims);

/* For bool and integer types, from `least` to `most`, both included; u64 reads them as unsigned. Each value scales
 * 64 bits (128 for a 64-bit type) to the range, so no two differ in chance by more than a part in 2^32. */
TLF_API tlf_array *tlf_random_integers(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank,
                                       const int64_t *dims, int64_t least, int64_t most);

#endif
