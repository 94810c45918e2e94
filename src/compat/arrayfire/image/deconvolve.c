/* Deconvolution, in f32. The image is padded to a length that transforms quickly, and the blur is taken as circular. */
#include "image/pixels.h"

typedef struct blurred_image {
    tlf_array *padded;
    tlf_array *transfer; /* the spectrum of the blur */
    dim4 dims, margin;   /* of the image, and before it */
} blurred_image;

/* The padding shows in the result, so this is ArrayFire's choice of length and not tlf_fast_length's. */
static int64_t padded_length(int64_t least)
{
    for (int64_t length = least;; length++) {
        int64_t rest = length;
        for (int factor = 2; factor <= 7; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1)
            return length;
    }
}

static tlf_array *spectrum_of(const tlf_array *x)
{
    return tlf_rfftn(x, 2, NULL, NULL);
}

static tlf_array *padded_image_of(const tlf_array *spectrum, const blurred_image *blurred)
{
    return tlf_irfftn(spectrum, 2, NULL, TLF_OPTS(tlf_fftn_opts, .lengths = &tlf_dims(blurred->padded)[AXIS(1)]));
}

static tlf_array *power_of(const tlf_array *spectrum)
{
    return tlf_add(tlf_square(tlf_real_part(spectrum)), tlf_square(tlf_imag_part(spectrum)));
}

static bool read_blurred(blurred_image *out, const tlf_array *image, const tlf_array *kernel)
{
    if (!check_one_image(image, "the image") || !check_one_image(kernel, "the kernel"))
        return false;
    const dim4 NONE = {{0}};
    dim4 before = NONE, after = NONE, after_kernel = NONE;
    for (int dim = 0; dim < 2; dim++) {
        int64_t length = padded_length(length_of(image, dim) + length_of(kernel, dim));
        int64_t added = length - length_of(image, dim);
        before.axes[AXIS(dim)] = added / 2;
        after.axes[AXIS(dim)] = added - added / 2;
        after_kernel.axes[AXIS(dim)] = length - length_of(kernel, dim);
    }
    tlf_array *centred = tlf_pad(as_type(kernel, TLF_F32), RANK, NONE.axes, after_kernel.axes, TLF_BORDER_CONSTANT);
    for (int dim = 0; dim < 2; dim++)
        centred = tlf_roll(centred, AXIS(dim), -(length_of(kernel, dim) / 2));
    *out = (blurred_image){.padded = tlf_pad(as_type(image, TLF_F32), RANK, before.axes, after.axes, TLF_BORDER_EDGE),
                           .transfer = spectrum_of(centred),
                           .dims = shape_of(image),
                           .margin = before};
    return all_well();
}

static tlf_array *cropped(const tlf_array *padded, const blurred_image *blurred)
{
    for (int axis = AXIS(1); axis <= AXIS(0); axis++) {
        int64_t start = blurred->margin.axes[axis];
        padded = tlf_slice(padded, axis, start, start + blurred->dims.axes[axis], 1);
    }
    return tlf_copy(padded);
}

/* Tikhonov's filter adds a constant to the blur's power. Wiener's adds the ratio of noise to signal. */
static tlf_array *invert_blur(const tlf_array *image, const tlf_array *kernel, float gamma,
                              af_inverse_deconv_algo method)
{
    blurred_image blurred;
    if (!check_positive(gamma, "gamma") ||
        !check_range(method, AF_INVERSE_DECONV_DEFAULT, AF_INVERSE_DECONV_TIKHONOV, "method") ||
        !read_blurred(&blurred, image, kernel))
        return NULL;
    tlf_array *observed = spectrum_of(blurred.padded), *noise = tlf_real(observed, gamma);
    tlf_array *damping =
        method == AF_INVERSE_DECONV_TIKHONOV ? noise : tlf_div(noise, tlf_sub(power_of(observed), noise));
    tlf_array *divisor = tlf_add(power_of(blurred.transfer), damping);
    tlf_array *gain = tlf_where(tlf_less(tlf_abs(divisor), noise), tlf_int(noise, 0), tlf_reciprocal(divisor));
    tlf_array *restored = tlf_mul(tlf_mul(observed, tlf_conj(blurred.transfer)), gain);
    return cropped(padded_image_of(restored, &blurred), &blurred);
}

af_err af_inverse_deconv(af_array *out, af_array in, af_array kernel, float gamma, af_inverse_deconv_algo method)
{
    return GIVE(out, invert_blur(operand(in), operand(kernel), gamma, method));
}

/* Gradient descent on the squared residual. Each step is linear, so all are taken on the spectrum. */
static tlf_array *landweber(const blurred_image *blurred, unsigned iterations, float relaxation)
{
    tlf_array *observed = spectrum_of(blurred->padded), *estimate = tlf_copy(observed);
    for (unsigned i = 0; i < iterations && all_well(); i++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_array *residual = tlf_sub(observed, tlf_mul(blurred->transfer, estimate));
        tlf_array *descent = tlf_mul(tlf_conj(blurred->transfer), residual);
        tlf_assign(estimate, tlf_add(estimate, tlf_mul(descent, tlf_real(descent, relaxation))));
        tlf_scope_close(scope);
    }
    return padded_image_of(estimate, blurred);
}

static tlf_array *filtered(const tlf_array *x, const tlf_array *transfer, const blurred_image *blurred)
{
    return padded_image_of(tlf_mul(spectrum_of(x), transfer), blurred);
}

/* A ratio with nothing under it counts as 0, or the transform would spread its NaN over the whole image. */
static tlf_array *richardson_lucy(const blurred_image *blurred, unsigned iterations)
{
    tlf_array *estimate = tlf_copy(blurred->padded);
    for (unsigned i = 0; i < iterations && all_well(); i++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_array *expected = filtered(estimate, blurred->transfer, blurred);
        tlf_array *ratios = tlf_where(expected, tlf_div(blurred->padded, expected), expected);
        tlf_assign(estimate, tlf_mul(estimate, filtered(ratios, tlf_conj(blurred->transfer), blurred)));
        tlf_scope_close(scope);
    }
    return estimate;
}

static tlf_array *iterate(const tlf_array *image, const tlf_array *kernel, unsigned iterations, float relaxation,
                          af_iterative_deconv_algo method)
{
    blurred_image blurred;
    if (!check_range(iterations, 1, UINT32_MAX, "the count of iterations") ||
        !check_positive(relaxation, "the relaxation") ||
        !check_range(method, AF_ITERATIVE_DECONV_DEFAULT, AF_ITERATIVE_DECONV_RICHARDSONLUCY, "method") ||
        !read_blurred(&blurred, image, kernel))
        return NULL;
    return cropped(method == AF_ITERATIVE_DECONV_RICHARDSONLUCY ? richardson_lucy(&blurred, iterations)
                                                                : landweber(&blurred, iterations, relaxation),
                   &blurred);
}

af_err af_iterative_deconv(af_array *out, af_array in, af_array kernel, unsigned iterations, float relaxation,
                           af_iterative_deconv_algo method)
{
    return GIVE(out, iterate(operand(in), operand(kernel), iterations, relaxation, method));
}
