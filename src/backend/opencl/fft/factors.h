/* Cutting a length into the lengths of passes, and those into the radices of stages. */
#ifndef TILEFIRE_OPENCL_FFT_FACTORS_H
#define TILEFIRE_OPENCL_FFT_FACTORS_H

#include <stdint.h>

enum { LARGEST_PRIME = 251, MAX_FACTORS = 40 };

/* The largest first. */
typedef struct factors {
    int count;
    int64_t of[MAX_FACTORS];
} factors;

/* As few factors of a smooth `length` as it readily can, and about equal. None passes `most` unless it is prime. */
factors split_evenly(int64_t length, int64_t most);

/* The radices of one pass as a kernel takes them: a byte for each, the first lowest. 1 has none. */
uint64_t packed_radices(const factors *radices);

#endif
