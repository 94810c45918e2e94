/* The host's half of kernels/common/load.cl, store.cl and combiners.cl: their defines and their arguments. */
#ifndef TILEFIRE_OPENCL_LAUNCH_LOAD_H
#define TILEFIRE_OPENCL_LAUNCH_LOAD_H

#include "backend/opencl/launch/launch.h"
#include "core/combiners.h"

#define COMBINER_FILES embedded_store_cl, embedded_combiners_cl

/* The lanes in a pack of elements this wide: 16 bytes on a GPU, and a cache line, up to 16 lanes, on a CPU. */
int pack_lanes(const device_traits *traits, int64_t element_bytes);

/* The largest index that it takes. A buffer's size has no say, since that depends on what the pool held. */
int64_t load_reach(const expression *in);

/* How neighbours on the last axis lie in a leaf, whatever their alignment. */
leaf_access load_access(const leaf *input, const shape *dims);

/* `in` has had its axes merged. `aligned` promises that the kernel starts packs only at multiples of `lanes`. */
void load_define(launch *call, const expression *in, int lanes, bool aligned);
void load_add_arguments(launch *call, const expression *in);

/* The same with one more layout of that shape, in which the kernel can look up places. It may be NULL. */
void load_define_beside(launch *call, const expression *in, int lanes, bool aligned, const layout *beside);
void load_add_arguments_beside(launch *call, const expression *in, const layout *beside);

/* Whether a layout's place is a multiple of `lanes` wherever the row-major one is. */
bool layout_keeps_alignment(const layout *placed, const shape *dims, int lanes);

/* `aligned` as above; `mirrored` stores from the far end. Follows load_define, whose lanes it uses. */
void store_define(launch *call, tlf_dtype dtype, int64_t size, bool aligned, bool mirrored);

/* All the defines and the first arguments of a kernel that stores `in` through map_store.cl. `out` has its shape. */
#define MAP_STORE_FILES embedded_store_cl, embedded_map_store_cl
void map_store_begin(launch *call, const view *out, const expression *in, int lanes);

/* IN_FLOAT and IN_COMPLEX, which fold_define includes. */
void kind_define(launch *call, tlf_dtype dtype);

void fold_define(launch *call, const combiner *fold);
void fold_add_arguments(launch *call, const combiner *fold, fold_extent extent);

#endif
