/* Seeded random numbers: the same on every machine, unless TILEFIRE_TEST_SEED asks for others. */
#ifndef TEST_HARNESS_RANDOM_H
#define TEST_HARNESS_RANDOM_H

#include "harness/number.h"

/* Restarts the sequence at a point that depends on `stream` and the seed alone. */
void random_restart(uint64_t stream);

uint64_t random_bits(void);
int64_t random_below(int64_t bound);
bool random_one_in(int64_t count);
double random_between(double low, double high);

/* Integers take their whole range. Floats have either sign and a size in [0.5, 2), so that each one matters to a
 * sum. */
number random_number(tlf_dtype type);

#endif
