/* Images to patches and back. */
#include "common/types.h"

/* Pairs are along dims 0 and 1. */
typedef struct patch_plan {
    dim_t window[2], stride[2], padding[2];
    bool as_columns;
} patch_plan;

/* Tilefire's options, and how many patches an image of these sides has. */
static bool read_plan(tlf_patch_opts *options, int64_t *count, patch_plan plan, const int64_t sides[2])
{
    *options = (tlf_patch_opts){sizeof *options, .columns = !plan.as_columns};
    *count = 1;
    for (int dim = 0; dim < 2; dim++) {
        if (!check_range(sides[dim], 0, INT32_MAX, "side") || !check_range(plan.window[dim], 1, INT32_MAX, "window") ||
            !check_range(plan.stride[dim], 1, INT32_MAX, "stride") ||
            !check_range(plan.padding[dim], 0, plan.window[dim] - 1, "padding") ||
            !check_range(plan.window[dim], 1, sides[dim] + 2 * plan.padding[dim], "window"))
            return false;
        options->stride[1 - dim] = plan.stride[dim];
        options->padding[1 - dim] = plan.padding[dim];
        int64_t steps = (sides[dim] + 2 * plan.padding[dim] - plan.window[dim]) / plan.stride[dim] + 1;
        *count = __builtin_mul_overflow(*count, steps, count) ? INT64_MAX : *count;
    }
    return true;
}

static tlf_array *unwrap(const tlf_array *image, patch_plan plan)
{
    tlf_patch_opts options;
    return read_plan(&options, &(int64_t){0}, plan, (int64_t[]){length_of(image, 0), length_of(image, 1)})
               ? tlf_unwrap(image, plan.window[1], plan.window[0], &options)
               : NULL;
}

af_err af_unwrap(af_array *out, af_array in, dim_t wx, dim_t wy, dim_t sx, dim_t sy, dim_t px, dim_t py,
                 bool as_columns)
{
    return GIVE(out, unwrap(operand(in), (patch_plan){{wx, wy}, {sx, sy}, {px, py}, as_columns}));
}

static tlf_array *wrap(const tlf_array *patches, dim_t rows, dim_t columns, patch_plan plan)
{
    tlf_patch_opts options;
    int64_t count;
    if (!read_plan(&options, &count, plan, (int64_t[]){rows, columns}))
        return NULL;
    dim4 expected = shape_of(patches);
    expected.axes[AXIS(plan.as_columns)] = count;
    expected.axes[AXIS(!plan.as_columns)] = plan.window[0] * plan.window[1];
    return check_same_dims(shape_of(patches), expected)
               ? tlf_wrap(patches, columns, rows, plan.window[1], plan.window[0], &options)
               : NULL;
}

af_err af_wrap(af_array *out, af_array in, dim_t ox, dim_t oy, dim_t wx, dim_t wy, dim_t sx, dim_t sy, dim_t px,
               dim_t py, bool as_columns)
{
    return GIVE(out, wrap(operand(in), ox, oy, (patch_plan){{wx, wy}, {sx, sy}, {px, py}, as_columns}));
}

static bool add_into(af_array *out, const tlf_array *image)
{
    if (!out || !*out)
        return give(out, image);
    tlf_array *before = operand(*out);
    return check_same_dims(shape_of(before), shape_of(image)) && check_same_type(before, image) &&
           give_into(out, tlf_add(before, image));
}

af_err af_wrap_v2(af_array *out, af_array in, dim_t ox, dim_t oy, dim_t wx, dim_t wy, dim_t sx, dim_t sy, dim_t px,
                  dim_t py, bool as_columns)
{
    return CALL(add_into(out, wrap(operand(in), ox, oy, (patch_plan){{wx, wy}, {sx, sy}, {px, py}, as_columns})));
}
