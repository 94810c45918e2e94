#include "backend/image.h"
#include "backend/opencl/launch/load.h"
#include "backend/opencl/launch/tuning.h"
#include "kernels/image/embedded.h"
#include "kernels/image/patch_arguments.h"

#define WRAP_FILES embedded_types_cl, embedded_combiners_cl, embedded_patch_arguments_h, embedded_wrap_cl
static const kernel_files WRAP_GPU = {"wrap", .texts = {WRAP_FILES, embedded_wrap_gpu_cl}};
static const kernel_files WRAP_CPU = {"wrap", .texts = {WRAP_FILES, embedded_wrap_cpu_cl}};
static const kernel_files WRAP_DIRECT = {"wrap", .texts = {WRAP_FILES, embedded_wrap_direct_cl}};

enum {
    SLOTS = 12,
    STRIP = 256,
    LONGEST_RUN = 32, /* of taps that are added without compensation */
};

typedef struct wrap_job {
    tlf_context *context;
    const device_traits *traits;
    buffer *out;
    const view *patches;
    const patch_grid *grid;
    combiner sum;
    int64_t rows; /* of pixels, in all the images */
} wrap_job;

static WrapAxis axis_of(const patch_axis *axis)
{
    int64_t common = gcd64(axis->stride, axis->dilation);
    return (WrapAxis){
        .image = axis->image,
        .window = axis->window,
        .stride = axis->stride,
        .dilation = axis->dilation,
        .tap_step = axis->stride / common,
        .padding = axis->padding,
        .patches = axis->patches,
        .patch_step = axis->dilation / common,
    };
}

static void begin(launch *call, const wrap_job *job, const kernel_files *files, int group_size)
{
    const view *patches = job->patches;
    int64_t reach = max64(job->rows * job->grid->x.image, buffer_reach(patches->buffer, patches->dtype));
    launch_begin(call, job->context, files, max64(reach, patch_grid_reach(job->grid)), group_size);
    launch_define_text(call, "IN", DTYPES[patches->dtype].kernel_name);
    launch_define_text(call, "OUT", DTYPES[patches->dtype].kernel_name);
    fold_define(call, &job->sum);

    launch_add_buffer(call, patches->buffer);
    launch_add_buffer(call, job->out);
    const int64_t *strides = patches->layout.strides;
    LAUNCH_ADD_STRUCT(
        call, Patches,
        {.offset = patches->layout.offset, .stride = strides[0], .patch_stride = strides[1], .tap_stride = strides[2]});
    LAUNCH_ADD_STRUCT(call, WrapAxis, axis_of(&job->grid->y));
    LAUNCH_ADD_STRUCT(call, WrapAxis, axis_of(&job->grid->x));
}

static int gpu_group(const wrap_job *job)
{
    int64_t item_bytes = (int64_t)(SLOTS + 1) * combiner_state_bytes(&job->sum);
    return (int)min64(job->traits->group_size, floor_pow2(job->traits->local_bytes / item_bytes));
}

static int64_t pixel_bytes(const wrap_job *job)
{
    return min64(job->grid->taps, INT32_MAX) * DTYPES[job->patches->dtype].size;
}

/* Staging pays where neighbouring pixels would otherwise read from different patches, far apart. It looks at every
 * column of every patch that reaches a tile, which is too many if the window is far wider than the tile. */
static bool staging_pays(const view *patches, const patch_axis *x)
{
    return abs64(patches->layout.strides[2]) < abs64(patches->layout.strides[1]) && x->dilation == 1 &&
           x->stride < x->window && x->window <= 256;
}

static bool run_gpu(const wrap_job *job)
{
    const patch_axis *x = &job->grid->x;
    launch call;
    begin(&call, job, &WRAP_GPU, gpu_group(job));
    int tile = (int)min64(tile_width(job->traits, TUNE_WRAP, x->image), call.group_size);
    int64_t tiles = ceil_div(x->image, tile), reaching = min64(x->patches, (tile + x->window - 2) / x->stride + 1);
    launch_define_tile(&call, tile);
    launch_define(&call, "SLOTS", SLOTS);
    launch_add_index(&call, job->rows);
    launch_add_divisor(&call, tiles);
    launch_add_index(&call, ceil_div(reaching * x->window, (int64_t)tile * SLOTS));
    return launch_run(&call, "wrap", tiles * ceil_div(job->rows, call.group_size / tile));
}

static bool overlaps_little(const patch_axis *axis)
{
    return min64(axis->patches, ceil_div(axis->window, axis->stride / gcd64(axis->stride, axis->dilation))) <=
           LONGEST_RUN;
}

static bool fits_strips(const view *patches, const patch_grid *grid)
{
    return (patches->layout.strides[1] == 1 || patches->layout.strides[2] == 1) &&
           (grid->x.window - 1) * grid->x.dilation < STRIP && overlaps_little(&grid->y) && overlaps_little(&grid->x);
}

static bool run_cpu(const wrap_job *job)
{
    const patch_axis *x = &job->grid->x;
    bool columns = job->patches->layout.strides[1] == 1;
    int lanes = pack_lanes(job->traits, combiner_state_bytes(&job->sum));
    launch call;
    begin(&call, job, &WRAP_CPU, 1);
    launch_define(&call, "STRIP", STRIP);
    launch_define(&call, "LANES", columns ? lanes : min64(lanes, floor_pow2(x->window)));
    launch_define(&call, "COLUMNS", columns);
    launch_define(&call, "GAPS", (columns ? x->stride : x->dilation) > 1);
    launch_add_divisor(&call, job->rows);
    int64_t units = job->rows * ceil_div(x->image, STRIP);
    return launch_run_spans(&call, "wrap", units,
                            launch_batch(&call, units, min64(x->image, STRIP) * pixel_bytes(job)));
}

static bool run_direct(const wrap_job *job)
{
    int64_t pixels = job->rows * job->grid->x.image;
    launch call;
    begin(&call, job, &WRAP_DIRECT, job->traits->gpu_shape ? gpu_group(job) : 1);
    return launch_run_spans(&call, "wrap", pixels, launch_span(&call, pixels, pixel_bytes(job)));
}

bool launch_wrap(tlf_context *context, buffer *out, const view *patches, const patch_grid *grid)
{
    const device_traits *traits = context_traits(context);
    wrap_job job = {context, traits, out, patches, grid, .rows = patches->shape.dims[0] * grid->y.image};
    if (!combiner_plan(&job.sum, COMBINE_SUM, patches->dtype, patches->dtype, traits->has_f64))
        return false;
    bool queued;
    if (traits->gpu_shape)
        queued = staging_pays(patches, &grid->x) ? run_gpu(&job) : run_direct(&job);
    else
        queued = fits_strips(patches, grid) ? run_cpu(&job) : run_direct(&job);
    return queued || RETRY_NARROWER(context, launch_wrap(context, out, patches, grid));
}
