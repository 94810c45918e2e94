/* Random numbers from Philox 4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). Bits, uniform values, integers and
 * permutations are the same on every device and with any settings; other values differ by the rounding of the device's
 * functions. TLF_DTYPE_AUTO is the default float, or i64. */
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

/* As i64, between two arrays of integers that broadcast to the dims. Both ends are included, and the arithmetic is
 * modulo 2^64, so a cast of the result serves any integer type. Where `most` is below `least`, the range wraps round.
 */
TLF_API tlf_array *tlf_random_between(tlf_rng *rng, int rank, const int64_t *dims, const tlf_array *least,
                                      const tlf_array *most);

/* As i64, with a rank of at least 1. Each line of the last axis is the start of a random order of the numbers below
 * `count`, so it is a sample without replacement. Time and memory follow the dims, however large `count` is. */
TLF_API tlf_array *tlf_random_permutation(tlf_context *context, tlf_rng *rng, int rank, const int64_t *dims,
                                          int64_t count);

/* Distributions whose parameters are real arrays, which broadcast to the dims. They are computed in `dtype`, which is
 * f32 or f64. A call takes one block for each element, and never waits for the device. So a parameter that is out of
 * range, or NaN, is no error: its element is NaN, or -1 for a count.
 *
 *     tlf_array *waits = tlf_random_gamma(&rng, TLF_F32, 1, &n, tlf_real(like, 2.5));
 *     tlf_array *calls = tlf_random_poisson(&rng, TLF_F32, 1, &n, waits);
 *
 * Counts are i64, and the other results have `dtype`. */

/* Gamma values with a scale of 1, for a shape alpha >= 0. The second gives the logarithms of the same values, even of
 * those that underflow, as most do for a tiny shape. */
TLF_API tlf_array *tlf_random_gamma(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                    const tlf_array *alpha);
TLF_API tlf_array *tlf_random_log_gamma(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                        const tlf_array *alpha);

/* Angles from -pi to pi that gather about 0, for concentration >= 0. */
TLF_API tlf_array *tlf_random_von_mises(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                        const tlf_array *concentration);

/* Poisson counts, for 0 <= mean < 2^63. */
TLF_API tlf_array *tlf_random_poisson(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                      const tlf_array *mean);

/* The count of successes, for integer trials >= 0 and 0 <= chance <= 1. */
TLF_API tlf_array *tlf_random_binomial(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                       const tlf_array *trials, const tlf_array *chance);

/* The count of good items among those taken without replacement. All three are integers >= 0, and
 * taken <= good + bad < 2^63. */
TLF_API tlf_array *tlf_random_hypergeometric(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                             const tlf_array *good, const tlf_array *bad, const tlf_array *taken);

/* Counts k from 1 to below 2^63, with a chance in proportion to k^-(1 + excess), for excess > 0. The exponent is given
 * by its excess over 1 so that a small one keeps its digits. */
TLF_API tlf_array *tlf_random_zipf(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                   const tlf_array *excess);

/* Counts k >= 1, with a chance in proportion to ratio^k / k, for 0 <= ratio < 1. */
TLF_API tlf_array *tlf_random_log_series(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                         const tlf_array *ratio);

#endif
