/* The axes of an array that a kernel only repeats its work over. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_KPARAM_H
#define TILEFIRE_KERNELS_KPARAM_H

#ifdef __OPENCL_VERSION__
typedef long kparam_int;
#else
#include <stdint.h>
typedef int64_t kparam_int;
#endif

typedef struct KParam {
    kparam_int offset;
    kparam_int dims[16];
    kparam_int strides[16];
} KParam;

#endif
