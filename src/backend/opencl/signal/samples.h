/* The defines of kernels/signal/samples.cl. */
#ifndef TILEFIRE_OPENCL_SIGNAL_SAMPLES_H
#define TILEFIRE_OPENCL_SIGNAL_SAMPLES_H

#include "backend/opencl/launch/load.h"

static inline void real_name_define(launch *call, tlf_dtype dtype)
{
    launch_define_text(call, "REAL_NAME", DTYPES[dtype].real == TLF_F64 ? "double" : "float");
}

static inline void samples_define(launch *call, tlf_dtype dtype, bool as_vectors)
{
    kind_define(call, dtype);
    real_name_define(call, dtype);
    launch_define(call, "VECTORS", as_vectors);
}

#endif
