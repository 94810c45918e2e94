#include "backend/image.h"
#include "backend/opencl/launch/elements.h"
#include "backend/opencl/launch/load.h"
#include "backend/opencl/launch/tuning.h"
#include "kernels/image/embedded.h"

static const kernel_files UNWRAP_GPU = {"unwrap", {embedded_unwrap_cl, embedded_unwrap_gpu_cl}};
static const kernel_files UNWRAP_CPU = {"unwrap", {embedded_unwrap_cl, embedded_unwrap_cpu_cl}};

enum { SMALL_WINDOW = 8 };

/* The output as kernels/image/unwrap.cl sees it. */
typedef struct sweep {
    int64_t lines, patches, runs, taps, tap_step;
} sweep;

static sweep sweep_of(const patch_grid *grid, int64_t images)
{
    int64_t patch_rows = images * grid->y.patches;
    if (grid->columns)
        return (sweep){patch_rows * grid->taps, 1, 1, grid->x.patches, grid->x.stride};
    return (sweep){patch_rows, grid->x.patches, grid->y.window, grid->x.window, grid->x.dilation};
}

static void add_geometry(launch *call, const view *images, const patch_grid *grid, const sweep *lines)
{
    launch_add_struct(call);
    launch_append_index(call, images->layout.offset);
    for (int axis = 0; axis < 3; axis++)
        launch_append_index(call, images->layout.strides[axis]);
    launch_append_index(call, grid->y.image);
    launch_append_index(call, grid->x.image);

    launch_add_struct(call);
    launch_append_index(call, lines->lines);
    launch_append_divisor(call, grid->y.patches);
    launch_append_divisor(call, grid->x.window);
    launch_append_divisor(call, grid->y.window);
    launch_append_index(call, grid->y.stride);
    launch_append_index(call, grid->y.dilation);
    launch_append_index(call, grid->x.dilation);
    launch_append_index(call, grid->y.padding);
    launch_append_index(call, grid->x.padding);
    launch_append_divisor(call, lines->patches);
    launch_append_divisor(call, lines->runs);
    launch_append_divisor(call, lines->taps);
    launch_append_index(call, grid->x.stride);
    launch_append_index(call, lines->tap_step);
}

static bool run_gpu(launch *call, const sweep *lines, int size)
{
    int64_t lanes = min64(pack_lanes(call->traits, size), 4), repeats = size < 4 ? 8 : 4;
    int64_t line_size = lines->patches * lines->runs * lines->taps;
    int64_t period_lines = repeats_to_align(line_size, lanes), period_size = period_lines * line_size;
    int tile = tile_width(call->traits, TUNE_UNWRAP, period_size / lanes);
    int64_t tiles = ceil_div(period_size / lanes, tile);
    launch_define_tile(call, tile);
    launch_define(call, "LANES", lanes);
    launch_define_text(call, "PACK", bits_name(lanes * size));
    launch_define(call, "REPEATS", repeats);

    launch_add_index(call, period_lines);
    launch_add_index(call, period_size);
    launch_add_divisor(call, tiles);
    return launch_run(call, "unwrap",
                      tiles * ceil_div(lines->lines, period_lines * (call->group_size / tile) * repeats));
}

static bool run_cpu(launch *call, const sweep *lines, int size)
{
    int64_t patches = lines->lines * lines->patches, patch_bytes = lines->runs * lines->taps * size;
    int64_t batch = launch_batch(call, patches, patch_bytes);
    bool large = launch_streams(call, patches * patch_bytes);
    bool small_window = large && max64(lines->runs, lines->taps) <= SMALL_WINDOW;
    launch_define(call, "STREAMING", large);
    launch_define_text(call, "CHUNK_BITS", bits_name(small_window ? min64(ceil_pow2(lines->taps * size), 32) : 32));
    if (small_window) {
        launch_define(call, "RUNS", lines->runs);
        launch_define(call, "TAPS", lines->taps);
    }
    launch_add_index(call, batch);
    return launch_run(call, "unwrap", ceil_div(patches, batch));
}

bool launch_unwrap(tlf_context *context, buffer *out, const view *images, const patch_grid *grid)
{
    const device_traits *traits = context_traits(context);
    sweep lines = sweep_of(grid, images->shape.dims[0]);
    int64_t line_size = lines.patches * lines.runs * lines.taps;
    int64_t reach = max64(max64(lines.lines, 8) * line_size, buffer_reach(images->buffer, images->dtype));

    launch call;
    launch_begin(&call, context, traits->gpu_shape ? &UNWRAP_GPU : &UNWRAP_CPU, max64(reach, patch_grid_reach(grid)),
                 launch_plain_group(traits));
    elements_define(&call, images->dtype);
    launch_define(&call, "COLUMNS", grid->columns);
    if (traits->gpu_shape)
        launch_define(&call, "PADDED", grid->y.padding || grid->x.padding);
    launch_add_buffer(&call, images->buffer);
    launch_add_buffer(&call, out);
    add_geometry(&call, images, grid, &lines);
    return (traits->gpu_shape ? run_gpu : run_cpu)(&call, &lines, DTYPES[images->dtype].size);
}
