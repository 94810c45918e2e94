/* The integer arithmetic of sizes. */
#ifndef TILEFIRE_CORE_INTEGERS_H
#define TILEFIRE_CORE_INTEGERS_H

#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t abs64(int64_t a)
{
    return a < 0 ? -a : a;
}

static inline int64_t clamp64(int64_t a, int64_t low, int64_t high)
{
    return max64(low, min64(a, high));
}

/* Says what a caller has made sure of. UBSan checks it, and the static analyzer relies on it. */
static inline int64_t positive(int64_t a)
{
    if (a <= 0)
        __builtin_unreachable();
    return a;
}

static inline int64_t ceil_div(int64_t a, int64_t b)
{
    b = positive(b);
    return a / b + (a % b != 0);
}

static inline int64_t round_up(int64_t a, int64_t multiple)
{
    return ceil_div(a, multiple) * multiple;
}

static inline int64_t gcd64(int64_t a, int64_t b)
{
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The fewest blocks of `size` that make a multiple of `alignment`. */
static inline int64_t repeats_to_align(int64_t size, int64_t alignment)
{
    return alignment / gcd64(size, alignment);
}

/* The powers of two on either side of `a`; 1 if `a` is less than that. */
static inline int64_t floor_pow2(int64_t a)
{
    return a <= 1 ? 1 : INT64_C(1) << (63 - __builtin_clzll((uint64_t)a));
}

static inline int64_t ceil_pow2(int64_t a)
{
    return a <= 1 ? 1 : 2 * floor_pow2(min64(a - 1, INT64_MAX / 2));
}

#endif
