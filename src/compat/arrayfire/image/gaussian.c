/* Gaussian weights, and the difference of two blurs. */
#include "image/pixels.h"

/* Half the square of each place's distance from the centre, in sigmas. */
static tlf_array *falloff(int length, double sigma, int dim)
{
    double reach = (length - 1) / 2.0 / (sigma > 0 ? sigma : 0.25 * length);
    tlf_array *distances = along(tlf_linspace(call_context(), TLF_F32, -reach, reach, length, NULL), AXIS(dim));
    return tlf_mul(tlf_square(distances), tlf_real(distances, 0.5));
}

/* The peak is scaled to 1 first, or a narrow bell with no place at its centre would be 0 / 0. */
static tlf_array *bell(int rows, int columns, double row_sigma, double column_sigma)
{
    if (!check_range(rows, 1, INT32_MAX, "rows") || !check_range(columns, 1, INT32_MAX, "columns"))
        return NULL;
    tlf_array *exponents = tlf_add(falloff(rows, row_sigma, 0), falloff(columns, column_sigma, 1));
    tlf_array *weights = tlf_copy(tlf_exp(tlf_sub(tlf_min(exponents, TLF_ALL_AXES, NULL), exponents)));
    return tlf_div(weights, tlf_sum(weights, TLF_ALL_AXES, NULL));
}

af_err af_gaussian_kernel(af_array *out, int rows, int columns, double row_sigma, double column_sigma)
{
    return GIVE(out, bell(rows, columns, row_sigma, column_sigma));
}

static tlf_array *blur(const tlf_array *images, int radius)
{
    if (!check_range(radius, 0, INT32_MAX / 2, "radius"))
        return NULL;
    tlf_array *weights = vector_of(bell(2 * radius + 1, 1, 0, 0));
    return tlf_convolve_separable(promoted(images), 2, (tlf_array *[]){weights, weights}, TLF_EXTENT_SAME, NULL);
}

af_err af_dog(af_array *out, af_array in, int radius1, int radius2)
{
    return CALL(check_images(operand(in)) &&
                give(out, tlf_sub(blur(operand(in), radius1), blur(operand(in), radius2))));
}
