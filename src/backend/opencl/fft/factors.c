#include "backend/opencl/fft/factors.h"

#include "backend/fft.h"
#include "core/integers.h"

/* Fills `primes`, the smallest first, and gives what is left when they have been divided out. */
static int64_t find_primes(int64_t length, factors *primes)
{
    for (primes->count = 0; length % 2 == 0; length /= 2)
        primes->of[primes->count++] = 2;
    for (int odd = 3; odd <= min64(length, LARGEST_PRIME); odd += 2)
        for (; length % odd == 0; length /= odd)
            primes->of[primes->count++] = odd;
    return length;
}

int64_t fft_rough_part(int64_t length)
{
    return find_primes(length, &(factors){0});
}

/* Gives each prime in turn, from the largest, to the smallest factor so far. */
static bool deal(const factors *primes, int64_t most, factors *out)
{
    for (int i = 0; i < out->count; i++)
        out->of[i] = 1;
    for (int p = primes->count - 1; p >= 0; p--) {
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
