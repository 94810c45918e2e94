#include "image/pixels.h"

#include <float.h>
#include <math.h>

bool check_pixels(const tlf_array *x)
{
    return CHECK(tlf_size(x) > 0, AF_ERR_SIZE, "an image of dims %s has no pixels", DIMS_TEXT(shape_of(x)));
}

bool check_images(const tlf_array *x)
{
    return check_real(x) && check_pixels(x);
}

bool check_one_image(const tlf_array *x, const char *what)
{
    return check_images(x) && CHECK(dims_used(x) <= 2, AF_ERR_SIZE, "%s has dims %s, and must have at most 2", what,
                                    DIMS_TEXT(shape_of(x)));
}

bool check_positive(double value, const char *what)
{
    return CHECK(isfinite(value) && value > 0, AF_ERR_ARG, "%s is %g, and must be finite and above 0", what, value);
}

double gaussian_rate(double sigma)
{
    return sigma > 0 ? fmin(0.5 / (sigma * sigma), FLT_MAX) : FLT_MAX;
}

tlf_array *pixel_positions(int64_t count, int dim)
{
    return along(tlf_arange(call_context(), TLF_F32, 0, count, 1), AXIS(dim));
}

tlf_array *plane(const tlf_array *x, int dim, int64_t index)
{
    return tlf_slice(x, AXIS(dim), index, index + 1, 1);
}
