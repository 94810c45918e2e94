/* Gaussian weights, and the difference of two blurs. */
#include "image/pixels.h"

/* The exponent of each place's weight. It is 0 at the peak, or a narrow bell with no place at its centre would be
 * 0 / 0. */
static tlf_array *falloff(int length, double sigma, int dim)
{
    tlf_array *places = pixel_positions(length, dim);
    tlf_array *squares = tlf_square(tlf_sub(places, tlf_real(places, (length - 1) / 2.0)));
    return tlf_mul(tlf_sub(tlf_real(places, length % 2 ? 0 : 0.25), squares),
                   tlf_real(places, gaussian_rate(sigma > 0 ? sigma : 0.25 * length)));
}

static tlf_array *bell(int rows, int columns, double row_sigma, double column_sigma)
{
    if (!check_range(rows, 1, INT32_MAX, "rows") || !check_range(columns, 1, INT32_MAX, "columns"))
        return NULL;
    tlf_array *exponents = tlf_add(falloff(rows, row_sigma, 0), falloff(columns, column_sigma, 1));
    tlf_array *weights = tlf_copy(tlf_exp(exponents));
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
