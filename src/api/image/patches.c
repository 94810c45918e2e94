#include <inttypes.h>

#include <tilefire/patches.h>

#include "api/common/options.h"
#include "backend/image.h"
#include "engine/array.h"

static const int64_t *last_two(const shape *dims)
{
    return &dims->dims[dims->rank - 2];
}

static shape with_last_two(shape dims, int64_t first, int64_t second)
{
    dims.dims[dims.rank - 2] = first;
    dims.dims[dims.rank - 1] = second;
    return dims;
}

static shape patches_shape(const shape *like, const patch_grid *grid)
{
    return grid->columns ? with_last_two(*like, grid->taps, grid->patches)
                         : with_last_two(*like, grid->patches, grid->taps);
}

/* The elements of `x` with all its leading axes as one. The caller releases the buffer. */
static bool view_as_stack(const tlf_array *x, view *stack)
{
    shape leading = with_last_two(x->shape, 1, 1);
    shape dims = {3, {shape_size(&leading), last_two(&x->shape)[0], last_two(&x->shape)[1]}};
    tlf_array *stacked = array_reshape(x, &dims);
    bool viewed = stacked && array_view(stacked, stack);
    tlf_release(stacked);
    return viewed;
}

static tlf_array *unwrap(const tlf_array *image, const int64_t *window, const tlf_patch_opts *opts)
{
    tlf_patch_opts options;
    patch_grid grid;
    if (!options_read(&options, sizeof options, opts) || !shape_check_rank(&image->shape, 2, "images") ||
        !patch_grid_plan(&grid, last_two(&image->shape), window, &options))
        return NULL;

    shape dims = patches_shape(&image->shape, &grid);
    tlf_array *patches = array_new(image->context, image->dtype, &dims);
    if (!patches || array_is_empty(patches))
        return patches;
    view images = {0};
    bool queued = view_as_stack(image, &images) && launch_unwrap(image->context, array_buffer(patches), &images, &grid);
    buffer_release(images.buffer);
    return queued ? patches : array_discard(patches);
}

tlf_array *tlf_unwrap(const tlf_array *image, int64_t height, int64_t width, const tlf_patch_opts *opts)
{
    return image ? deliver("unwrap", unwrap(image, (int64_t[]){height, width}, opts)) : NULL;
}

static tlf_array *wrap(const tlf_array *patches, const int64_t *size, const int64_t *window, const tlf_patch_opts *opts)
{
    tlf_patch_opts options;
    patch_grid grid;
    if (!options_read(&options, sizeof options, opts) || !shape_check_rank(&patches->shape, 2, "patches") ||
        !patch_grid_plan(&grid, size, window, &options))
        return NULL;
    shape expected = patches_shape(&patches->shape, &grid);
    if (!shape_equal(&patches->shape, &expected))
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "the patches have shape %s, and window %" PRId64 "x%" PRId64 " on image %" PRId64 "x%" PRId64
                         " gives %s",
                         SHAPE_TEXT(&patches->shape), window[0], window[1], size[0], size[1], SHAPE_TEXT(&expected));

    shape dims = with_last_two(patches->shape, size[0], size[1]);
    tlf_array *image = array_new(patches->context, patches->dtype, &dims);
    if (!image || array_is_empty(image))
        return image;
    view stack = {0};
    bool queued = view_as_stack(patches, &stack);
    if (grid.columns)
        axes_swap(&stack.shape, &stack.layout, 1, 2);
    queued = queued && launch_wrap(patches->context, array_buffer(image), &stack, &grid);
    buffer_release(stack.buffer);
    return queued ? image : array_discard(image);
}

tlf_array *tlf_wrap(const tlf_array *patches, int64_t image_height, int64_t image_width, int64_t height, int64_t width,
                    const tlf_patch_opts *opts)
{
    if (!patches)
        return NULL;
    return deliver("wrap", wrap(patches, (int64_t[]){image_height, image_width}, (int64_t[]){height, width}, opts));
}
