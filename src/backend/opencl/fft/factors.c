#include "backend/opencl/fft/factors.h"

#include "backend/fft.h"
#include "core/integers.h"

/* Fills `primes`, and gives what is left when they have been divided out. */
static int64_t find_primes(int64_t length, factors *primes)
{
    static const int PRIMES[] = {LARGEST_PRIME, 29, 23, 19, 17, 13, 11, 7, 5, 3};
    int twos = __builtin_ctzll((uint64_t)length);
    length >>= twos;
    primes->count = 0;
    for (int i = 0; i < COUNT_OF(PRIMES) && length > 1; i++)
        for (; length % PRIMES[i] == 0; length /= PRIMES[i])
            primes->of[primes->count++] = PRIMES[i];
    while (twos--)
        primes->of[primes->count++] = 2;
    return length;
}

bool fft_is_smooth(int64_t length)
{
    return find_primes(length, &(factors){0}) == 1;
}

/* Gives each prime in turn to the smallest factor so far. */
static bool deal(const factors *primes, int64_t most, factors *out)
{
    for (int i = 0; i < out->count; i++)
        out->of[i] = 1;
    for (int p = 0; p < primes->count; p++) {
        int place = out->count - 1;
        int64_t grown = out->of[place] * primes->of[p];
        if (grown > max64(most, primes->of[p]))
            return false;
        for (; place > 0 && out->of[place - 1] < grown; place--)
            out->of[place] = out->of[place - 1];
        out->of[place] = grown;
    }
    return true;
}

factors split_evenly(int64_t length, int64_t most)
{
    factors primes, out = {.count = 1};
    find_primes(length, &primes);
    while (!deal(&primes, most, &out))
        out.count++;
    return out;
}

uint64_t packed_radices(const factors *radices)
{
    uint64_t packed = 0;
    for (int i = radices->count - 1; i >= 0 && radices->of[i] > 1; i--)
        packed = packed << 8 | (uint64_t)radices->of[i];
    return packed;
}
