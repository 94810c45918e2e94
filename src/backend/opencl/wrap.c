#include "backend/opencl/load.h"
#include "backend/opencl/tuning.h"

static const kernel_files WRAP = {"wrap", {embedded_types_cl, embedded_combiners_cl, embedded_wrap_cl}};

enum { SLOTS = 12 };

static void add_axis(launch *call, const patch_axis *axis)
{
    int64_t common = gcd64(axis->stride, axis->dilation);
    launch_add_struct(call);
    launch_append_divisor(call, axis->image);
    launch_append_divisor(call, axis->window);
    launch_append_divisor(call, axis->stride);
    launch_append_divisor(call, axis->dilation);
    launch_append_divisor(call, axis->stride / common);
    launch_append_index(call, axis->padding);
    launch_append_index(call, axis->patches);
    launch_append_index(call, axis->dilation / common);
}

/* Staging pays where neighbouring pixels would otherwise read from different patches, far apart. It looks at every
 * column of every patch that reaches a tile, which is too many if the window is far wider than the tile. */
static bool staging_pays(const view *patches, const patch_axis *x)
{
    return abs64(patches->layout.strides[2]) < abs64(patches->layout.strides[1]) && x->dilation == 1 &&
           x->stride < x->window && x->window <= 256;
}

static bool run_staged(launch *call, const patch_axis *x, int64_t rows)
{
    int tile = (int)min64(tile_width(call->traits, TUNE_WRAP, x->image), call->group_size);
    int64_t tiles = ceil_div(x->image, tile), reaching = min64(x->patches, (tile + x->window - 2) / x->stride + 1);
    launch_define_tile(call, tile);
    launch_define(call, "STAGED", 1);
    launch_define(call, "SLOTS", SLOTS);
    launch_add_index(call, rows);
    launch_add_divisor(call, tiles);
    launch_add_index(call, ceil_div(reaching * x->window, (int64_t)tile * SLOTS));
    return launch_run(call, "wrap", tiles * ceil_div(rows, call->group_size / tile));
}

static bool run_direct(launch *call, int64_t pixels, int64_t pixel_bytes)
{
    int64_t batch = call->traits->gpu_shape ? 1 : launch_batch(call, pixels, pixel_bytes);
    launch_add_index(call, pixels);
    launch_add_index(call, batch);
    return launch_run(call, "wrap", ceil_div(pixels, batch * call->group_size));
}

bool launch_wrap(tlf_context *context, buffer *out, const view *patches, const patch_grid *grid)
{
    const device_traits *traits = context_traits(context);
    tlf_dtype dtype = patches->dtype;
    combiner sum;
    if (!combiner_plan(&sum, COMBINE_SUM, dtype, dtype, traits->has_f64))
        return false;
    int64_t rows = patches->shape.dims[0] * grid->y.image, pixels = rows * grid->x.image;
    int64_t reach = max64(max64(pixels, buffer_reach(patches->buffer, dtype)), patch_grid_reach(grid));
    int64_t fitting = floor_pow2(traits->local_bytes / ((int64_t)(SLOTS + 1) * combiner_state_bytes(&sum)));

    launch call;
    launch_begin(&call, context, &WRAP, reach, traits->gpu_shape ? (int)min64(traits->group_size, fitting) : 1);
    launch_define_text(&call, "IN", DTYPES[dtype].kernel_name);
    launch_define_text(&call, "OUT", DTYPES[dtype].kernel_name);
    fold_define(&call, &sum);

    launch_add_buffer(&call, patches->buffer);
    launch_add_buffer(&call, out);
    launch_add_struct(&call);
    launch_append_index(&call, patches->layout.offset);
    for (int axis = 0; axis < 3; axis++)
        launch_append_index(&call, patches->layout.strides[axis]);
    add_axis(&call, &grid->y);
    add_axis(&call, &grid->x);
    if (traits->gpu_shape && staging_pays(patches, &grid->x))
        return run_staged(&call, &grid->x, rows);
    return run_direct(&call, pixels, min64(grid->taps, INT32_MAX) * DTYPES[dtype].size);
}
