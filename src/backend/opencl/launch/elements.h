/* The defines of the kernels that only move elements, and so are templated by size. */
#ifndef TILEFIRE_OPENCL_LAUNCH_ELEMENTS_H
#define TILEFIRE_OPENCL_LAUNCH_ELEMENTS_H

#include "backend/opencl/launch/launch.h"

static inline void elements_define(launch *call, tlf_dtype dtype)
{
    static const char *const NAMES[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong", [16] = "uint4"};
    launch_define_text(call, "ELEMENT", NAMES[DTYPES[dtype].size]);
    launch_define(call, "ELEMENT_BYTES", DTYPES[dtype].size);
}

#endif
