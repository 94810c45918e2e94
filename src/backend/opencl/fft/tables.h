/* The roots of unity that the kernels look up. They are worked out on the host, and a context keeps the tables that it
 * used last. A table is small beside the transform that needs it, and counts against no limit. */
#ifndef TILEFIRE_OPENCL_FFT_TABLES_H
#define TILEFIRE_OPENCL_FFT_TABLES_H

#include "backend/opencl/fft/factors.h"
#include "backend/runtime.h"

typedef struct exact_root {
    long double x, y;
} exact_root;

/* exp(-2 pi i exponent / order), for an exponent from 0 to the order. */
exact_root root_of_unity(int64_t exponent, int64_t order);

/* Each of these gives a buffer of the complex `dtype`, which the caller releases. */

/* For `root` in point.cl. The shift is 0 up to twice the length of any pass. */
buffer *table_of_roots(tlf_context *context, tlf_dtype dtype, int64_t order);
int roots_shift(int64_t order);

/* For fft_gpu.cl, and for stages.cl. */
buffer *table_by_stage(tlf_context *context, tlf_dtype dtype, const factors *radices);
buffer *table_in_place(tlf_context *context, tlf_dtype dtype, const factors *radices);

enum { LONGEST_PASS = 8192 };

typedef struct table_cache table_cache;
table_cache *table_cache_new(void);
void table_cache_free(table_cache *cache);

#endif
