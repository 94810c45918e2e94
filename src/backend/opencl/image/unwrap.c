#include "backend/image.h"
#include "backend/opencl/launch/elements.h"
#include "backend/opencl/launch/load.h"
#include "backend/opencl/launch/tuning.h"
#include "kernels/image/embedded.h"
#include "kernels/image/patch_arguments.h"

#define UNWRAP_FILES embedded_patch_arguments_h, embedded_unwrap_cl
static const kernel_files UNWRAP_GPU = {"unwrap", .texts = {UNWRAP_FILES, embedded_unwrap_gpu_cl}};
static const kernel_files UNWRAP_CPU = {"unwrap", .texts = {UNWRAP_FILES, embedded_unwrap_cpu_cl}};

enum { SMALL_WINDOW = 8 };

static Images images_of(const view *images, const patch_grid *grid)
{
    const int64_t *strides = images->layout.strides;
    return (Images){
        .offset = images->layout.offset,
        .stride = strides[0],
        .row_stride = strides[1],
        .column_stride = strides[2],
        .height = grid->y.image,
        .width = grid->x.image,
    };
}

static Sweep sweep_of(const patch_grid *grid, int64_t images)
{
    const patch_axis *y = &grid->y, *x = &grid->x;
    bool columns = grid->columns;
    return (Sweep){
        .lines = images * y->patches * (columns ? grid->taps : 1),
        .patch_rows = y->patches,
        .window_width = x->window,
        .window_height = y->window,
        .stride_y = y->stride,
        .dilation_y = y->dilation,
        .dilation_x = x->dilation,
        .padding_y = y->padding,
        .padding_x = x->padding,
        .patches = columns ? 1 : x->patches,
        .runs = columns ? 1 : y->window,
        .taps = columns ? x->patches : x->window,
        .patch_step = x->stride,
        .tap_step = columns ? x->stride : x->dilation,
    };
}

static bool run_gpu(launch *call, const Sweep *lines, int size)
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

static bool run_cpu(launch *call, const Sweep *lines, int size)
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
    Sweep lines = sweep_of(grid, images->shape.dims[0]);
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
    LAUNCH_ADD_STRUCT(&call, Images, images_of(images, grid));
    LAUNCH_ADD_STRUCT(&call, Sweep, lines);
    return (traits->gpu_shape ? run_gpu : run_cpu)(&call, &lines, DTYPES[images->dtype].size) ||
           RETRY_NARROWER(context, launch_unwrap(context, out, images, grid));
}
