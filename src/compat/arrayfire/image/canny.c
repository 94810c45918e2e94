/* Canny's edge detector: the ridges of a smoothed image's gradient, where they are connected to a steep point. */
#include <math.h>

#include "embedded.h"
#include "image/regions.h"

static tlf_array *smoothed(const tlf_array *images)
{
    static const float WEIGHTS[] = {0.11021f, 0.23691f, 0.30576f, 0.23691f, 0.11021f};
    tlf_array *weights = tlf_from_host(call_context(), TLF_F32, 1, (int64_t[]){COUNT_OF(WEIGHTS)}, WEIGHTS);
    return tlf_convolve_separable(as_type(images, TLF_F32), 2, (tlf_array *[]){weights, weights}, TLF_EXTENT_SAME,
                                  NULL);
}

/* The gradient's magnitude where it peaks along the gradient's own line, and 0 elsewhere. */
static tlf_array *ridges_of(const tlf_array *images, bool is_fast)
{
    tlf_array *dx = tlf_sobel(images, 2, AXIS(0), TLF_BORDER_REFLECT, NULL);
    tlf_array *dy = tlf_sobel(images, 2, AXIS(1), TLF_BORDER_REFLECT, NULL);
    tlf_array *magnitudes =
        is_fast ? tlf_add(tlf_abs(dx), tlf_abs(dy)) : tlf_sqrt(tlf_add(tlf_square(dx), tlf_square(dy)));
    const tlf_parameter parameters[] = {{"slopes_x", dx}, {"slopes_y", dy}};
    return tlf_stencil(
        magnitudes, embedded_canny_cl, 2, (int64_t[]){1, 1},
        TLF_OPTS(tlf_stencil_opts, .fill = NAN, .parameter_count = COUNT_OF(parameters), .parameters = parameters));
}

static tlf_array *find_edges(const tlf_array *images, af_canny_threshold thresholds, float low, float high,
                             unsigned sobel_size, bool is_fast)
{
    if (!check_images(images) ||
        !CHECK(length_of(images, 0) >= 5 && length_of(images, 1) >= 5, AF_ERR_SIZE,
               "the image has dims %s, and must be at least 5 by 5", DIMS_TEXT(shape_of(images))) ||
        !check_range(sobel_size, 3, 3, "the size of the Sobel window") ||
        !check_range(thresholds, AF_CANNY_THRESHOLD_MANUAL, AF_CANNY_THRESHOLD_AUTO_OTSU, "the kind of threshold") ||
        !CHECK(thresholds == AF_CANNY_THRESHOLD_MANUAL, AF_ERR_NOT_SUPPORTED,
               "Otsu's threshold is not supported; give manual ones"))
        return NULL;
    tlf_array *ridges = ridges_of(smoothed(images), is_fast), *heights = tlf_div(ridges, tlf_max(ridges, EACH_IMAGE));
    return flood(tlf_greater_equal(heights, tlf_real(heights, low)),
                 tlf_greater_equal(heights, tlf_real(heights, high)));
}

af_err af_canny(af_array *out, af_array in, af_canny_threshold thresholds, float low, float high, unsigned sobel_size,
                bool is_fast)
{
    return GIVE(out, find_edges(operand(in), thresholds, low, high, sobel_size, is_fast));
}
