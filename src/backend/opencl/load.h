/* The host's half of kernels/load.cl, store.cl and combiners.cl: their defines and their arguments. */
#ifndef TILEFIRE_BACKEND_LOAD_H
#define TILEFIRE_BACKEND_LOAD_H

#include "backend/opencl/launch.h"

#define LOAD_FILES embedded_types_cl, embedded_operators_cl, embedded_load_cl, embedded_store_cl
#define FOLD_FILES LOAD_FILES, embedded_combiners_cl

/* The lanes in a pack of elements this wide: 16 bytes on a GPU, and a cache line, up to 16 lanes, on a CPU. */
int pack_lanes(const device_traits *traits, int64_t element_bytes);

int64_t load_reach(const expression *in);

/* `in` has had its axes merged. `aligned` promises that the kernel starts packs only at multiples of `lanes`. */
void load_define(launch *call, const expression *in, int lanes, bool aligned);
void load_add_arguments(launch *call, const expression *in);

/* `aligned` as above; `mirrored` stores from the far end. Follows load_define, whose lanes it uses. */
void store_define(launch *call, tlf_dtype dtype, int64_t size, bool aligned, bool mirrored);

void fold_define(launch *call, const combiner *fold);
void fold_add_arguments(launch *call, const combiner *fold, fold_extent extent);

#endif
