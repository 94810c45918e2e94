#include "backend/opencl/image/stencil_tiling.h"

#include "backend/image.h"
#include "backend/opencl/launch/tuning.h"
#include "core/integers.h"

enum {
    GPU_BATCH_BYTES = 32,
    CPU_BATCH_BYTES = 256,
    CPU_FEW_TAPS = 27,
    CPU_ROW_BYTES = 4096,
};

/* In elements; a double, since it need not fit anywhere. */
static double staged_size(const tiling *tile)
{
    double size = 1;
    for (int axis = Z; axis <= X; axis++)
        size *= (double)(tile->sides[axis] + tile->spans[axis] - 1);
    return size;
}

int64_t tile_count(const stencil *plan, const tiling *tile)
{
    int64_t count = plan->images;
    for (int axis = Z; axis <= X; axis++)
        count *= ceil_div(plan->axes[axis].results, tile->sides[axis]);
    return count;
}

/* Filters of about one size share a program. */
static tiling tiling_begin(const stencil *plan, const device_traits *traits)
{
    int unrolled = !traits->gpu_shape ? CPU_FEW_TAPS : plan->kind == STENCIL_RANK ? FEW_RANKED : FEW_TAPS;
    tiling tile = {.exact = plan->kind == STENCIL_BODY || tap_count(plan) <= unrolled};
    for (int axis = Z; axis <= X; axis++) {
        int64_t taps = plan->axes[axis].taps;
        tile.spans[axis] = tile.exact          ? taps
                           : traits->gpu_shape ? round_up(taps, max64(floor_pow2(taps) / 4, 1))
                                               : ceil_pow2(taps);
    }
    return tile;
}

/* An item's batch can run along any axis. The best is the one that stages the least, of those that fit. */
static tiling gpu_tiling(const stencil *plan, const device_traits *traits, int element_bytes)
{
    tiling tile = tiling_begin(plan, traits), best = tile;
    int width = tile_width(traits, TUNE_STENCIL, plan->axes[X].results);
    tile.batch = plan->kind == STENCIL_RANK && tap_count(plan) > 9 ? 2 : GPU_BATCH_BYTES / max64(element_bytes, 4);
    double least = 0;
    for (int axis = X; axis >= Z; axis--) {
        tile.width = axis == X && !traits->tile ? traits->group_size : width;
        tile.batch_axis = axis;
        tile.batch_step = axis == X ? tile.width : 1;
        tile.sides[Z] = 1, tile.sides[Y] = traits->group_size / tile.width, tile.sides[X] = tile.width;
        tile.sides[axis] *= tile.batch;
        tile.staged = !plan->no_tile && staged_size(&tile) * element_bytes <= (double)traits->local_bytes;
        double cost = staged_size(&tile) * (double)tile_count(plan, &tile);
        if (axis == X || tile.staged > best.staged || (tile.staged == best.staged && cost < least))
            best = tile, least = cost;
    }
    return best;
}

/* Starts large, and halves the side whose halo is the smallest share of it. */
static tiling cpu_tiling(const stencil *plan, const device_traits *traits, int element_bytes)
{
    tiling tile = tiling_begin(plan, traits);
    tile.batch = tile.exact ? 1 : CPU_BATCH_BYTES / max64(element_bytes, 4);
    tile.batch_axis = X;
    tile.batch_step = 1;
    const int64_t smallest[] = {1, 1, CPU_BATCH_BYTES / 4};
    for (int axis = Z; axis <= X; axis++)
        tile.sides[axis] = axis == X               ? CPU_ROW_BYTES / element_bytes
                           : tile.spans[axis] == 1 ? 1
                                                   : 8 * ceil_pow2(tile.spans[axis]);
    for (;;) {
        tile.staged = !plan->no_tile && staged_size(&tile) * element_bytes <= (double)traits->private_bytes;
        int halved = -1;
        double least_share = 0;
        for (int axis = Z; axis <= X; axis++) {
            double share = (double)(tile.spans[axis] + smallest[axis]) / (double)tile.sides[axis];
            if (tile.sides[axis] > smallest[axis] && (halved < 0 || share < least_share))
                halved = axis, least_share = share;
        }
        if (tile.staged || halved < 0)
            return tile;
        tile.sides[halved] /= 2;
    }
}

tiling stencil_tiling(const stencil *plan, const device_traits *traits, int element_bytes)
{
    return (traits->gpu_shape ? gpu_tiling : cpu_tiling)(plan, traits, element_bytes);
}

bool stencil_suits_tiles(tlf_context *context, const stencil *plan, tlf_dtype dtype)
{
    tiling tile = stencil_tiling(plan, context_traits(context), DTYPES[dtype].computed_size);
    double staged_for_each = staged_size(&tile) / (double)(tile.sides[Z] * tile.sides[Y] * tile.sides[X]);
    return tile.staged && staged_for_each <= 16 + (double)tap_count(plan) / 32;
}
