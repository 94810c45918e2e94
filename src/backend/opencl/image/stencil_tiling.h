/* How a stencil's results are cut into tiles. kernels/image/stencil.cl says what each number is. */
#ifndef TILEFIRE_OPENCL_IMAGE_STENCIL_TILING_H
#define TILEFIRE_OPENCL_IMAGE_STENCIL_TILING_H

#include "backend/traits.h"
#include "core/stencil.h"

enum { Z, Y, X };
enum {
    FEW_TAPS = 49,   /* on a GPU, the loops over so many are unrolled */
    FEW_RANKED = 81, /* a rank among so many is found by selection, which a GPU unrolls too */
};

typedef struct tiling {
    int64_t spans[STENCIL_AXES], sides[STENCIL_AXES];
    bool exact, staged;
    int width; /* TX */
    int64_t batch, batch_step;
    int batch_axis;
} tiling;

static inline int64_t tap_count(const stencil *plan)
{
    return plan->axes[Z].taps * plan->axes[Y].taps * plan->axes[X].taps;
}

tiling stencil_tiling(const stencil *plan, const device_traits *traits, int element_bytes);
int64_t tile_count(const stencil *plan, const tiling *tile);

#endif
