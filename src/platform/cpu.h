/* What the host's processor says of itself. */
#ifndef TILEFIRE_PLATFORM_CPU_H
#define TILEFIRE_PLATFORM_CPU_H

#include <stdbool.h>

typedef struct cpu_features {
    bool is_amd, has_avx2, has_avx512;
} cpu_features;

static inline cpu_features host_cpu(void)
{
#ifdef __x86_64__
    return (cpu_features){__builtin_cpu_is("amd"), __builtin_cpu_supports("avx2"), __builtin_cpu_supports("avx512vl")};
#else
    return (cpu_features){false, false, false};
#endif
}

#endif
