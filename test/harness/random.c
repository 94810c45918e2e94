#include "harness/random.h"

#include <stdlib.h>

static uint64_t state;

void random_restart(uint64_t stream)
{
    const char *seed = getenv("TILEFIRE_TEST_SEED");
    state = (seed ? strtoull(seed, NULL, 10) << 32 : 0) + stream;
}

/* SplitMix64, whose neighbouring seeds give unrelated sequences. */
uint64_t random_bits(void)
{
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

int64_t random_below(int64_t bound)
{
    return bound > 1 ? (int64_t)(random_bits() % (uint64_t)bound) : 0;
}

bool random_one_in(int64_t count)
{
    return random_below(count) == 0;
}

double random_between(double low, double high)
{
    return low + (high - low) * (double)(random_bits() >> 11) * 0x1p-53;
}

static double random_float(void)
{
    double size = random_between(0.5, 2);
    return random_one_in(2) ? size : -size;
}

number random_number(tlf_dtype type)
{
    if (type == TLF_BOOL)
        return random_one_in(2);
    if (!is_inexact(type))
        return number_wrap(random_bits(), type);
    double real = random_float();
    return number_round(complex_of(real, is_complex(type) ? random_float() : 0), type);
}
