/* With patches as columns, and a row for each tap of each channel, the convolution is one product for each image. It is
 * done for a block of the output at a time: some images, or some rows of one, or part of a row. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "core/integers.h"
#include "core/patch_grid.h"
#include "engine/scope.h"

enum { CPU_SCRATCH = 32 << 20, GPU_SCRATCH = 512 << 20 };

typedef struct convolution {
    tlf_array *images;  /* (count, C, H, W) */
    tlf_array *filters; /* (F, C * taps), in the computed type */
    tlf_array *out;     /* (count, F, rows, columns) */
    patch_grid grid;
} convolution;

/* Of the output: its images, rows and columns. */
typedef struct block {
    int64_t first[3], count[3];
} block;

/* Cuts out of an axis, and pads, what some of its patches cover. */
static tlf_array *cut(const tlf_array *images, int axis, const patch_axis *along, int64_t first, int64_t count)
{
    int64_t start = first * along->stride - along->padding;
    int64_t length = (count - 1) * along->stride + (along->window - 1) * along->dilation + 1;
    int64_t low = clamp64(start, 0, along->image), high = clamp64(start + length, 0, along->image);
    int64_t before[4] = {0}, after[4] = {0};
    before[axis] = clamp64(-start, 0, length);
    after[axis] = length - before[axis] - (high - low);
    tlf_array *inside = tlf_slice(images, axis, low, high, 1);
    return high - low == length ? inside : tlf_pad(inside, 4, before, after, TLF_BORDER_CONSTANT);
}

static bool convolve_block(const convolution *job, const block *part)
{
    tlf_array *images = tlf_slice(job->images, 0, part->first[0], part->first[0] + part->count[0], 1);
    tlf_array *out = tlf_slice(job->out, 0, part->first[0], part->first[0] + part->count[0], 1);
    tlf_patch_opts patching = {.size = sizeof patching, .columns = true};
    for (int i = 0; i < 2; i++) {
        const patch_axis *along = i ? &job->grid.x : &job->grid.y;
        int64_t first = part->first[i + 1], count = part->count[i + 1];
        patching.stride[i] = along->stride;
        patching.dilation[i] = along->dilation;
        if (count == along->patches)
            patching.padding[i] = along->padding;
        else
            images = cut(images, 2 + i, along, first, count);
        out = tlf_slice(out, 2 + i, first, first + count, 1);
    }

    int64_t patches = part->count[1] * part->count[2];
    tlf_array *columns = tlf_unwrap(images, job->grid.y.window, job->grid.x.window, &patching);
    return tlf_gemm(reshaped(out, (shape){3, {part->count[0], job->filters->shape.dims[0], patches}}), tlf_int(out, 1),
                    job->filters, reshaped(columns, (shape){3, {part->count[0], last_dim(job->filters), patches}}),
                    tlf_int(out, 0)) == TLF_OK;
}

static bool convolve_blocks(const convolution *job, int64_t scratch_bytes)
{
    const int64_t totals[3] = {job->out->shape.dims[0], job->grid.y.patches, job->grid.x.patches};
    tlf_dtype unwrapped = job->images->dtype, computed = job->filters->dtype;
    int64_t tap_bytes = DTYPES[unwrapped].size + (unwrapped == computed ? 0 : DTYPES[computed].size);
    int64_t fitting = scratch_bytes / max64(last_dim(job->filters) * tap_bytes, 1);
    int64_t steps[3], blocks = 1;
    for (int i = 2; i >= 0; fitting /= totals[i--]) {
        steps[i] = ceil_div(totals[i], ceil_div(totals[i], max64(fitting, 1)));
        blocks *= ceil_div(totals[i], steps[i]);
    }
    for (int64_t number = 0; number < blocks; number++) {
        block part;
        int64_t rest = number;
        for (int i = 2; i >= 0; rest /= ceil_div(totals[i], steps[i]), i--) {
            part.first[i] = rest % ceil_div(totals[i], steps[i]) * steps[i];
            part.count[i] = min64(steps[i], totals[i] - part.first[i]);
        }
        if (COMPOSE_STATUS("conv2d", convolve_block(job, &part)) != TLF_OK)
            return false;
    }
    return true;
}

static int64_t usual_scratch(tlf_context *context)
{
    return min64(context_traits(context)->is_cpu ? CPU_SCRATCH : GPU_SCRATCH, context_memory_limit(context) / 8);
}

static tlf_array *conv2d(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *opts)
{
    tlf_conv2d_opts options;
    if (!options_read(&options, sizeof options, opts) || !array_check_context(images, filters, "filters"))
        return NULL;
    if (options.scratch_bytes < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "scratch_bytes %" PRId64 " is below 0", options.scratch_bytes);
    shape dims = images->shape, batch = dims;
    batch.rank -= 3;
    if (batch.rank < 0 || filters->shape.rank != 4 || filters->shape.dims[1] != dims.dims[batch.rank])
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "images of shape %s and filters of shape %s are not (..., C, H, W) and (F, C, h, w)",
                         SHAPE_TEXT(&images->shape), SHAPE_TEXT(&filters->shape));

    int64_t *image = &dims.dims[batch.rank], count = shape_size(&batch), depth = filters->shape.dims[0];
    tlf_patch_opts patching = {.stride = {options.stride[0], options.stride[1]},
                               .padding = {options.padding[0], options.padding[1]},
                               .dilation = {options.dilation[0], options.dilation[1]}};
    convolution job;
    if (!patch_grid_plan(&job.grid, image + 1, filters->shape.dims + 2, &patching))
        return NULL;
    tlf_dtype dtype = common_type(images, filters);
    job.out =
        scoped(array_new(images->context, dtype, &(shape){4, {count, depth, job.grid.y.patches, job.grid.x.patches}}));
    if (!job.out)
        return NULL;
    job.images = reshaped(images, (shape){4, {count, image[0], image[1], image[2]}});
    job.filters = reshaped(as_type(filters, computed_type(dtype)), (shape){2, {depth, image[0] * job.grid.taps}});
    for (int i = 0; i < 3; i++)
        image[i] = job.out->shape.dims[i + 1];
    bool done = job.images && job.filters &&
                (array_is_empty(job.out) ||
                 convolve_blocks(&job, options.scratch_bytes ? options.scratch_bytes : usual_scratch(images->context)));
    return done ? reshaped(job.out, dims) : NULL;
}

tlf_array *tlf_conv2d(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *opts)
{
    return images && filters ? COMPOSE("conv2d", conv2d(images, filters, opts)) : NULL;
}
