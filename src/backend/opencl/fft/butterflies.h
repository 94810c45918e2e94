/* The text of short transforms in registers, for any radix. */
#ifndef TILEFIRE_OPENCL_FFT_BUTTERFLIES_H
#define TILEFIRE_OPENCL_FFT_BUTTERFLIES_H

#include "backend/opencl/launch/launch.h"

enum { LARGEST_RADIX = 32 };

/* Asks for the radices that have a bit in `set`. */
void butterflies_define(launch *call, uint64_t set);

/* Writes `butterfly(Point *v, uint radix)`, which transforms v in place, and RADICES(X), which lists them. */
void write_butterflies(FILE *out, const variant *wanted);

#endif
