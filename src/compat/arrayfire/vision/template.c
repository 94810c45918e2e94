/* Template matching. The windows are a view, and their differences are summed as they are computed, so the memory that
 * it takes does not grow with the product of the two sizes. */
#include "image/pixels.h"

/* The window that starts at each pixel, on two more axes: y and then x. */
static tlf_array *windows_of(const tlf_array *images, int64_t width, int64_t height)
{
    tlf_array *padded =
        tlf_pad(images, RANK, SHAPE(0, 0, 0, 0).axes, SHAPE(width - 1, height - 1, 0, 0).axes, TLF_BORDER_CONSTANT);
    return tlf_sliding_windows(tlf_sliding_windows(padded, AXIS(1), height, 1), AXIS(0), width, 1);
}

#define WINDOW_AXES (TLF_AXIS(-2) | TLF_AXIS(-1))

static tlf_array *mean_of(const tlf_array *windows)
{
    return tlf_mean(windows, WINDOW_AXES, TLF_OPTS(tlf_reduce_opts, .keepdims = true));
}

static tlf_array *differences(const tlf_array *windows, const tlf_array *pattern, af_match_type measure)
{
    if (measure == AF_ZSAD || measure == AF_ZSSD)
        return tlf_sub(tlf_sub(windows, mean_of(windows)), tlf_sub(pattern, mean_of(pattern)));
    if (measure == AF_LSAD || measure == AF_LSSD)
        return tlf_sub(windows, tlf_mul(tlf_div(mean_of(windows), mean_of(pattern)), pattern));
    return tlf_sub(windows, pattern);
}

static tlf_array *match(const tlf_array *images, const tlf_array *pattern, af_match_type measure)
{
    if (!check_range(measure, AF_SAD, AF_LSSD, "measure") || !check_images(images) ||
        !check_one_image(pattern, "the template") ||
        !CHECK(type_of(images)->code == type_of(pattern)->code, AF_ERR_ARG, "the image is %s, and the template %s",
               type_of(images)->name, type_of(pattern)->name))
        return NULL;
    tlf_array *windows = windows_of(promoted(images), length_of(pattern, 0), length_of(pattern, 1));
    tlf_array *errors = differences(windows, promoted(pattern), measure);
    return tlf_sum(measure >= AF_SSD ? tlf_square(errors) : tlf_abs(errors), WINDOW_AXES, NULL);
}

af_err af_match_template(af_array *out, af_array in, af_array pattern, af_match_type measure)
{
    return GIVE(out, match(operand(in), operand(pattern), measure));
}
