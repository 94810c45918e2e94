#include <tilefire/fft.h>

#include "core/integers.h"

static const int ODD_PRIMES[] = {3, 5, 7, 11};

/* The least multiple of `product` from `least` on that adds only twos and the first `count` odd primes. */
static int64_t search(int64_t least, int64_t product, int count, int64_t best) /* NOLINT(misc-no-recursion) */
{
    if (count == 0)
        return min64(best, product * ceil_pow2(ceil_div(least, product)));
    for (;; product *= ODD_PRIMES[count - 1]) {
        best = search(least, product, count - 1, best);
        if (product > best / ODD_PRIMES[count - 1])
            return best;
    }
}

int64_t tlf_fast_length(int64_t least, bool real)
{
    if (least <= 0 || least > INT64_C(1) << 62)
        return least == 0 ? 0 : -1;
    return search(least, 1, real ? 2 : COUNT_OF(ODD_PRIMES), ceil_pow2(least));
}
