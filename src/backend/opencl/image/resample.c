#include <math.h>

#include "backend/image.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/image/embedded.h"

#define RESAMPLE_FILES embedded_store_cl, embedded_border_cl, embedded_resample_cl

static const kernel_files RESAMPLE_GPU = {"resample", .texts = {RESAMPLE_FILES, embedded_resample_gpu_cl}};
static const kernel_files RESAMPLE_CPU = {"resample", .texts = {RESAMPLE_FILES, embedded_resample_cpu_cl}};

enum { CPU_BATCH = 16, TILE_WIDTH = 32, PATCH_ROWS = 4, NARROWEST_ROW = 64, TAPS_IN_FLIGHT = 16, MOST_IN_BATCH = 4 };

/* The coordinates on the first axis alone. */
static void first_coordinates(expression *first, const expression *coordinates)
{
    expression_borrow(first, coordinates);
    first->shape.dims[0] = 1;
    expression_merge_axes(first);
}

static int64_t box_rows(const sampling *plan)
{
    return (int64_t)pow(plan->order + 1, plan->images.shape.rank - 2);
}

static void add_images(launch *call, const sampling *plan)
{
    const view *images = &plan->images;
    launch_add_buffer(call, images->buffer);
    launch_add_index(call, images->layout.offset);
    launch_append_index(call, images->layout.strides[0]);
    launch_append_index(call, plan->margin);
    for (int axis = 1; axis < images->shape.rank; axis++) {
        launch_append_index(call, images->shape.dims[axis]);
        launch_append_index(call, images->layout.strides[axis]);
    }
}

static bool run_gpu(launch *call, int64_t size, int64_t width, const sampling *plan)
{
    int64_t batch = min64(floor_pow2(TAPS_IN_FLIGHT / (box_rows(plan) * (plan->order + 1))), MOST_IN_BATCH);
    int64_t tile_rows = call->group_size / TILE_WIDTH * batch;
    bool has_rows = width >= NARROWEST_ROW && size / width >= tile_rows;
    bool takes_patches = has_rows && !plan->keeps_rows && call->group_size >= TILE_WIDTH * PATCH_ROWS;
    width = has_rows ? width : TILE_WIDTH;
    launch_define(call, "BATCH", batch);
    launch_add_index(call, takes_patches);
    launch_add_index(call, width);
    launch_add_divisor(call, ceil_div(width, TILE_WIDTH));
    launch_add_index(call, size);
    return launch_run(call, "resample", ceil_div(width, TILE_WIDTH) * ceil_div(size, width * tile_rows));
}

static bool run_cpu(launch *call, int64_t size)
{
    int64_t batches = ceil_div(size, CPU_BATCH);
    launch_define(call, "BATCH", CPU_BATCH);
    launch_add_index(call, size);
    return launch_run_spans(call, "resample", batches, launch_batch(call, batches, 1024));
}

bool launch_resample(tlf_context *context, buffer *out, const expression *coordinates, const sampling *plan)
{
    const view *images = &plan->images;
    expression first;
    first_coordinates(&first, coordinates);
    int64_t points = shape_size(&first.shape), size = images->shape.dims[0] * points;
    int64_t reach =
        max64(max64(load_reach(coordinates), 2 * size), layout_bounds(&images->layout, &images->shape).last);
    for (int axis = 1; axis < images->shape.rank; axis++)
        reach = max64(reach, 2 * images->shape.dims[axis]); /* a mirrored border's period */

    launch call;
    bool on_gpu = context_traits(context)->gpu_shape;
    launch_begin(&call, context, on_gpu ? &RESAMPLE_GPU : &RESAMPLE_CPU, reach,
                 launch_plain_group(context_traits(context)));
    load_define(&call, &first, on_gpu ? 1 : CPU_BATCH, false);
    store_define(&call, plan->dtype, size, false, false);
    launch_define_text(&call, "ELEMENT", DTYPES[images->dtype].kernel_name);
    launch_define(&call, "AXES", images->shape.rank - 1);
    launch_define(&call, "ONE_IMAGE", images->shape.dims[0] == 1);
    launch_define(&call, "DENSE_ROWS", images->layout.strides[images->shape.rank - 1] == 1);
    launch_define(&call, "ORDER", plan->order);
    launch_define(&call, "BOX_ROWS", box_rows(plan));
    launch_define(&call, "BORDER", plan->border);
    launch_define(&call, "OUTSIDE", plan->outside);
    load_add_arguments(&call, &first);
    launch_add_empty(&call);
    for (int i = 0; i < max64(coordinates->leaf_count, 1); i++)
        launch_append_index(&call, i < coordinates->leaf_count ? coordinates->leaves[i].layout.strides[0] : 0);
    add_images(&call, plan);
    launch_add_bytes(&call, &plan->fill, DTYPES[plan->dtype].computed_size);
    launch_add_divisor(&call, points);
    launch_add_buffer(&call, out);
    int64_t width = coordinates->shape.dims[coordinates->shape.rank - 1];
    return (on_gpu ? run_gpu(&call, size, width, plan) : run_cpu(&call, size)) ||
           RETRY_NARROWER(context, launch_resample(context, out, coordinates, plan));
}
