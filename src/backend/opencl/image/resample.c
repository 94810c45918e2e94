#include "backend/image.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/image/embedded.h"

static const kernel_files RESAMPLE = {"resample",
                                      .texts = {embedded_store_cl, embedded_border_cl, embedded_resample_cl}};

/* The coordinates on the first axis alone. */
static void first_coordinates(expression *first, const expression *coordinates)
{
    expression_borrow(first, coordinates);
    first->shape.dims[0] = 1;
    expression_merge_axes(first);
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

bool launch_resample(tlf_context *context, buffer *out, const expression *coordinates, const sampling *plan)
{
    const view *images = &plan->images;
    expression first;
    first_coordinates(&first, coordinates);
    int64_t points = shape_size(&first.shape), size = images->shape.dims[0] * points;
    int64_t reach = max64(max64(load_reach(coordinates), size), layout_bounds(&images->layout, &images->shape).last);
    for (int axis = 1; axis < images->shape.rank; axis++)
        reach = max64(reach, 2 * images->shape.dims[axis]); /* a mirrored border's period */

    launch call;
    launch_begin(&call, context, &RESAMPLE, reach, launch_plain_group(context_traits(context)));
    load_define(&call, &first, 1, false);
    store_define(&call, plan->dtype, size, false, false);
    launch_define_text(&call, "ELEMENT", DTYPES[images->dtype].kernel_name);
    launch_define(&call, "AXES", images->shape.rank - 1);
    launch_define(&call, "ORDER", plan->order);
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
    return launch_run_spans(&call, "resample", size, launch_span(&call, size, 64)) ||
           RETRY_NARROWER(context, launch_resample(context, out, coordinates, plan));
}
