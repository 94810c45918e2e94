#include "array/move_reference.h"

tensor reference_transpose(tensor x, bool conjugate)
{
    extent shape = x.shape;
    int64_t rows = shape.dims[shape.rank - 2], columns = shape.dims[shape.rank - 1];
    shape.dims[shape.rank - 2] = columns;
    shape.dims[shape.rank - 1] = rows;
    tensor result = tensor_zeros(x.type, shape);
    for (int64_t i = 0; i < x.size; i++) {
        int64_t matrix = i / (rows * columns), row = i / columns % rows, column = i % columns;
        number value = conjugate && is_complex(x.type) ? conjl(x.values[i]) : x.values[i];
        result.values[(matrix * columns + column) * rows + row] = value;
    }
    return result;
}

tlf_patch_opts patching_opts(const patching *p, bool columns)
{
    return *TLF_OPTS(tlf_patch_opts, .stride = {p->stride[0], p->stride[1]}, .padding = {p->padding[0], p->padding[1]},
                     .dilation = {p->dilation[0], p->dilation[1]}, .columns = columns);
}

static const char *pair_text(const int64_t *pair)
{
    return extent_text(DIMS(pair[0], pair[1]));
}

const char *patching_text(const patching *p, bool columns)
{
    return text("window %s, stride %s, padding %s, dilation %s, as %s", pair_text(p->window), pair_text(p->stride),
                pair_text(p->padding), pair_text(p->dilation), columns ? "columns" : "rows");
}

static int64_t or_one(int64_t value)
{
    return value ? value : 1;
}

static int64_t patches_along(const extent *image, const patching *p, int side)
{
    int64_t span = or_one(p->dilation[side]) * (p->window[side] - 1) + 1;
    return (image->dims[image->rank - 2 + side] + 2 * p->padding[side] - span) / or_one(p->stride[side]) + 1;
}

extent patches_extent(extent image, const patching *p, bool columns)
{
    extent shape = image;
    shape.dims[shape.rank - 2 + columns] = patches_along(&image, p, 0) * patches_along(&image, p, 1);
    shape.dims[shape.rank - 1 - columns] = p->window[0] * p->window[1];
    return shape;
}

/* The position in the images of the pixel at `position` in the patches, or -1 if that is padding. */
static int64_t pixel_of(int64_t position, const extent *image, const patching *p, bool columns)
{
    int64_t height = image->dims[image->rank - 2], width = image->dims[image->rank - 1];
    int64_t across = patches_along(image, p, 1), count = patches_along(image, p, 0) * across;
    int64_t area = p->window[0] * p->window[1];
    int64_t patch = columns ? position % count : position / area % count;
    int64_t element = columns ? position / count % area : position % area;
    int64_t y = patch / across * or_one(p->stride[0]) + element / p->window[1] * or_one(p->dilation[0]);
    int64_t x = patch % across * or_one(p->stride[1]) + element % p->window[1] * or_one(p->dilation[1]);
    y -= p->padding[0];
    x -= p->padding[1];
    if (y < 0 || y >= height || x < 0 || x >= width)
        return -1;
    return (position / (count * area) * height + y) * width + x;
}

tensor reference_unwrap(tensor image, const patching *p, bool columns)
{
    tensor patches = tensor_zeros(image.type, patches_extent(image.shape, p, columns));
    for (int64_t i = 0; i < patches.size; i++) {
        int64_t pixel = pixel_of(i, &image.shape, p, columns);
        patches.values[i] = pixel < 0 ? 0 : image.values[pixel];
    }
    return patches;
}

tensor reference_wrap(tensor patches, extent image, const patching *p, bool columns)
{
    tlf_dtype type = patches.type;
    tensor result = tensor_within(tensor_zeros(type, image), 0);
    for (int64_t i = 0; i < patches.size; i++) {
        int64_t pixel = pixel_of(i, &image, p, columns);
        if (pixel < 0)
            continue;
        number *sum = &result.values[pixel], term = patches.values[i];
        *sum = is_inexact(type) ? *sum + term : number_wrap(number_bits(*sum) + number_bits(term), type);
        if (is_inexact(type))
            result.slack[pixel] += fabsl(creall(term)) + fabsl(cimagl(term));
    }
    /* No order of adding is promised, so allow a rounding for each patch that can overlap a pixel. */
    long double relative = step_error(type) * p->window[0] * p->window[1];
    for (int64_t i = 0; i < result.size && is_inexact(type); i++)
        result.slack[i] = relative * result.slack[i] + storage_error(type, cabsl(result.values[i]));
    return result;
}
