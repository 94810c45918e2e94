/* A convolution is one product for each group of channels: its filters, times a matrix with a column for each patch of
 * each image. The kernel reads that matrix from the images, so it is never stored. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/linalg.h"
#include "engine/scope.h"

/* `images` is (count, C, H, W), `filters` (groups, F / groups, terms), and `out` (count, F, rows, columns). */
static bool multiply(tlf_array *out, const view *images, const view *filters, const patch_grid *grid)
{
    const int64_t *strides = images->layout.strides, *sides = filters->shape.dims;
    int64_t count = images->shape.dims[0], groups = sides[0], channels = images->shape.dims[1] / groups;
    image_windows windows = {*grid, channels, strides[2], strides[3]};
    product job = {
        .batch = {1, {groups}},
        .rows = sides[1],
        .columns = count * grid->patches,
        .terms = sides[2],
        .dtype = out->dtype,
        .left = {filters->buffer, filters->dtype, filters->layout, filters->layout.strides[1],
                 filters->layout.strides[2]},
        .right =
            {images->buffer, images->dtype, {images->layout.offset, {channels * strides[1]}}, strides[0], strides[1]},
        .windows = &windows,
    };
    int64_t depth = out->shape.dims[1];
    view by_filter = {array_buffer(out),
                      out->dtype,
                      {3, {depth, count, grid->patches}},
                      {0, {grid->patches, depth * grid->patches, 1}}};
    product_ending ending;
    ending_plain(&ending, &by_filter, out->dtype);
    return launch_product(out->context, &job, &ending);
}

static bool convolve(tlf_array *out, const tlf_array *images, const tlf_array *filters, const patch_grid *grid,
                     int64_t groups)
{
    if (array_is_empty(out) || array_is_empty(images))
        return tlf_assign(out, tlf_int(out, 0)) == TLF_OK;
    int64_t depth = filters->shape.dims[0];
    filters = reshaped(tlf_permute(as_type(filters, out->dtype), 4, (int[]){0, 2, 3, 1}),
                       (shape){3, {groups, depth / groups, tlf_size(filters) / depth}});
    if (DTYPES[out->dtype].kind == KIND_COMPLEX) /* the kernel widens any other pixel as it reads it */
        images = as_type(images, out->dtype);
    view pixels = {0}, weights = {0};
    bool queued = images && filters && array_view(images, &pixels) && array_view(filters, &weights) &&
                  multiply(out, &pixels, &weights, grid);
    buffer_release(pixels.buffer);
    buffer_release(weights.buffer);
    return queued;
}

static bool check_shapes(const shape *images, const shape *filters, int64_t groups)
{
    if (groups < 1)
        return FAIL(TLF_ERROR_VALUE, "groups %" PRId64 " is below 1", groups);
    if (images->rank < 3 || filters->rank != 4 || images->dims[images->rank - 3] % groups != 0 ||
        filters->dims[1] != images->dims[images->rank - 3] / groups)
        return FAIL(
            TLF_ERROR_VALUE,
            "images of shape %s and filters of shape %s are not (..., C, H, W) and (F, C / groups, h, w), where "
            "groups is %" PRId64,
            SHAPE_TEXT(images), SHAPE_TEXT(filters), groups);
    return filters->dims[0] % groups == 0 ||
           FAIL(TLF_ERROR_VALUE, "%" PRId64 " filters do not divide into %" PRId64 " groups", filters->dims[0], groups);
}

static tlf_array *conv2d(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *opts)
{
    tlf_conv2d_opts options;
    if (!options_read(&options, sizeof options, opts) || !array_check_context(images, filters, "filters"))
        return NULL;
    if (options.scratch_bytes < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "scratch_bytes %" PRId64 " is below 0", options.scratch_bytes);
    int64_t groups = options.groups ? options.groups : 1;
    if (!check_shapes(&images->shape, &filters->shape, groups))
        return NULL;
    shape dims = images->shape, batch = dims;
    batch.rank -= 3;

    int64_t *image = &dims.dims[batch.rank], count = shape_size(&batch), depth = filters->shape.dims[0];
    tlf_patch_opts patching = {.stride = {options.stride[0], options.stride[1]},
                               .padding = {options.padding[0], options.padding[1]},
                               .dilation = {options.dilation[0], options.dilation[1]}};
    patch_grid grid;
    if (!patch_grid_plan(&grid, image + 1, filters->shape.dims + 2, &patching))
        return NULL;
    shape sides = {4, {count, depth, grid.y.patches, grid.x.patches}};
    tlf_array *out = scoped(array_new(images->context, common_type(images, filters), &sides));
    images = out ? reshaped(images, (shape){4, {count, image[0], image[1], image[2]}}) : NULL;
    for (int i = 0; i < 3; i++)
        image[i] = sides.dims[i + 1];
    return images && convolve(out, images, filters, &grid, groups) ? reshaped(out, dims) : NULL;
}

tlf_array *tlf_conv2d(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *opts)
{
    return images && filters ? COMPOSE("conv2d", conv2d(images, filters, opts)) : NULL;
}
