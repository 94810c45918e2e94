/* Moments of images, up to the first order in each coordinate. */
#include "image/pixels.h"

enum { MOMENT_COUNT = 4 };

/* Moment i, whose flag is bit i, has a factor x if i has bit 0, and a factor y if it has bit 1. */
static tlf_array *moment(const tlf_array *images, int which)
{
    tlf_array *terms = promoted(images);
    for (int dim = 0; dim < 2; dim++)
        if (which >> dim & 1)
            terms = tlf_mul(terms, pixel_positions(length_of(images, dim), dim));
    return tlf_sum(terms, EACH_IMAGE);
}

static tlf_array *moments(const tlf_array *images, af_moment_type flags)
{
    if (!check_real(images) || !check_range(flags, AF_MOMENT_M00, AF_MOMENT_FIRST_ORDER, "the set of moments"))
        return NULL;
    tlf_array *chosen[MOMENT_COUNT];
    int count = 0;
    for (int which = 0; which < MOMENT_COUNT; which++)
        if (flags >> which & 1)
            chosen[count++] = moment(images, which);
    return as_type(tlf_concat(count, chosen, AXIS(0)), TLF_F32);
}

af_err af_moments(af_array *out, af_array in, af_moment_type flags)
{
    return GIVE(out, moments(operand(in), flags));
}

static bool put_moments(double *out, const tlf_array *image, af_moment_type flags)
{
    if (!CHECK_PLACE(out) || !check_one_image(image, "the image"))
        return false;
    float values[MOMENT_COUNT];
    tlf_array *found = moments(image, flags);
    if (!all_well() || tlf_to_host(found, values, sizeof values) != TLF_OK)
        return false;
    for (int i = 0; i < tlf_size(found); i++)
        out[i] = values[i];
    return true;
}

af_err af_moments_all(double *out, af_array in, af_moment_type flags)
{
    return CALL(put_moments(out, operand(in), flags));
}
