/* Where an array's elements lie in its buffer: for the axes that a kernel only repeats its work over, and for users'
 * kernels. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_COMMON_KPARAM_H
#define TILEFIRE_KERNELS_COMMON_KPARAM_H

#ifdef __OPENCL_VERSION__
typedef long kparam_int;
#else
#include <stdint.h>
typedef int64_t kparam_int;
#endif

#ifndef KPARAM_AXES
#define KPARAM_AXES 16
#endif

typedef struct KParam {
    kparam_int offset;
    kparam_int rank;
    kparam_int dims[KPARAM_AXES];
    kparam_int strides[KPARAM_AXES];
} KParam;

#endif
