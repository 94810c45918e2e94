/* Colour spaces. A pixel's channels lie along dim 2. */
#include "image/pixels.h"

enum { CHANNEL_DIM = 2 };

static bool check_channels(const tlf_array *x, int count)
{
    return check_real(x) &&
           CHECK(length_of(x, CHANNEL_DIM) == count || tlf_size(x) == 0, AF_ERR_ARG,
                 "the image has dims %s, and dim 2, the channels, must be %d", DIMS_TEXT(shape_of(x)), count);
}

static tlf_array *channel(const tlf_array *x, int index)
{
    return plane(x, CHANNEL_DIM, index);
}

/* One pixel, with the precision of `like`. */
static tlf_array *colour(const tlf_array *like, double first, double second, double third)
{
    dim4 dims = SHAPE(1, 1, 3, 1);
    return tlf_dtype_of(like) == TLF_F64
               ? tlf_from_host(call_context(), TLF_F64, RANK, dims.axes, (double[]){first, second, third})
               : tlf_from_host(call_context(), TLF_F32, RANK, dims.axes, (float[]){first, second, third});
}

/* The sum of each channel times its own weight, which is a number or a colour. */
static tlf_array *mix(const tlf_array *x, const tlf_array *first, const tlf_array *second, const tlf_array *third)
{
    return tlf_add(tlf_add(tlf_mul(channel(x, 0), first), tlf_mul(channel(x, 1), second)),
                   tlf_mul(channel(x, 2), third));
}

static tlf_array *rgb_to_gray(const tlf_array *x, float red, float green, float blue)
{
    if (!check_channels(x, 3) || tlf_size(x) == 0)
        return (tlf_array *)x;
    return mix(promoted(x), tlf_real(x, red), tlf_real(x, green), tlf_real(x, blue));
}

static tlf_array *gray_to_rgb(const tlf_array *x, float red, float green, float blue)
{
    if (!check_channels(x, 1) || tlf_size(x) == 0)
        return (tlf_array *)x;
    if (red == 1 && green == 1 && blue == 1)
        return tiled(x, SHAPE(1, 1, 3, 1));
    return tlf_mul(promoted(x), colour(x, red, green, blue));
}

/* The hue, in sixths of a turn, near the primary that lies at `primary`. */
static tlf_array *hue_near(int primary, const tlf_array *next, const tlf_array *previous, const tlf_array *chroma)
{
    return tlf_add(tlf_div(tlf_sub(next, previous), chroma), tlf_int(chroma, primary));
}

static tlf_array *rgb_to_hsv(const tlf_array *x)
{
    if (!check_channels(x, 3) || tlf_size(x) == 0)
        return (tlf_array *)x;
    x = promoted(x);
    tlf_array *r = channel(x, 0), *g = channel(x, 1), *b = channel(x, 2), *zero = tlf_int(x, 0), *turn = tlf_int(x, 6);
    tlf_array *value = tlf_maximum(r, tlf_maximum(g, b)), *chroma = tlf_sub(value, tlf_minimum(r, tlf_minimum(g, b)));
    tlf_array *sixths = tlf_where(tlf_equal(r, value), hue_near(6, g, b, chroma),
                                  tlf_where(tlf_equal(g, value), hue_near(2, b, r, chroma), hue_near(4, r, g, chroma)));
    tlf_array *hue = tlf_where(chroma, tlf_div(tlf_fmod(sixths, turn), turn), zero);
    tlf_array *saturation = tlf_where(chroma, tlf_div(chroma, value), zero);
    return tlf_concat(3, (tlf_array *[]){hue, saturation, value}, AXIS(CHANNEL_DIM));
}

/* As the hue turns, each channel dips below the value by the same trapezoid, a third of a turn from the others. */
static tlf_array *hsv_to_rgb(const tlf_array *x)
{
    if (!check_channels(x, 3) || tlf_size(x) == 0)
        return (tlf_array *)x;
    x = promoted(x);
    tlf_array *hue = channel(x, 0), *saturation = channel(x, 1), *value = channel(x, 2);
    tlf_array *one = tlf_int(x, 1), *turn = tlf_int(x, 6);
    tlf_array *sixths = tlf_remainder(tlf_add(tlf_mul(hue, turn), colour(x, 5, 3, 1)), turn);
    tlf_array *dip = tlf_clip(tlf_minimum(sixths, tlf_sub(tlf_int(x, 4), sixths)), tlf_int(x, 0), one);
    return tlf_mul(value, tlf_sub(one, tlf_mul(saturation, dip)));
}

/* Each primary's share of the luma. */
typedef struct luma_weights {
    double red, green, blue;
} luma_weights;

static luma_weights read_standard(af_ycc_std standard)
{
    if (standard == AF_YCC_709)
        return (luma_weights){0.2126, 0.7152, 0.0722};
    if (standard == AF_YCC_2020)
        return (luma_weights){0.2627, 0.678, 0.0593};
    if (standard != AF_YCC_601)
        refuse(AF_ERR_ARG, "standard %d is not 601, 709 or 2020", (int)standard);
    return (luma_weights){0.299, 0.587, 0.114};
}

/* The levels of 8-bit video: luma rises from black by its range, and chroma swings either way from neutral. */
enum { BLACK = 16, LUMA_RANGE = 219, NEUTRAL = 128, CHROMA_SWING = 112 };

static tlf_array *rgb_to_ycbcr(const tlf_array *x, luma_weights k)
{
    if (!check_channels(x, 3) || tlf_size(x) == 0)
        return (tlf_array *)x;
    x = promoted(x);
    double cb = CHROMA_SWING / (1 - k.blue), cr = CHROMA_SWING / (1 - k.red);
    tlf_array *red = colour(x, LUMA_RANGE * k.red, -cb * k.red, CHROMA_SWING);
    tlf_array *green = colour(x, LUMA_RANGE * k.green, -cb * k.green, -cr * k.green);
    tlf_array *blue = colour(x, LUMA_RANGE * k.blue, CHROMA_SWING, -cr * k.blue);
    return tlf_add(mix(x, red, green, blue), colour(x, BLACK, NEUTRAL, NEUTRAL));
}

static tlf_array *ycbcr_to_rgb(const tlf_array *x, luma_weights k)
{
    if (!check_channels(x, 3) || tlf_size(x) == 0)
        return (tlf_array *)x;
    x = promoted(x);
    double blue = (1 - k.blue) / CHROMA_SWING, red = (1 - k.red) / CHROMA_SWING;
    return mix(tlf_sub(x, colour(x, BLACK, NEUTRAL, NEUTRAL)), tlf_real(x, 1.0 / LUMA_RANGE),
               colour(x, 0, -blue * k.blue / k.green, blue), colour(x, red, -red * k.red / k.green, 0));
}

static tlf_array *convert(const tlf_array *x, af_cspace_t to, af_cspace_t from)
{
    if (!check_range(to, AF_GRAY, AF_YCbCr, "colour space") || !check_range(from, AF_GRAY, AF_YCbCr, "colour space") ||
        to == from)
        return (tlf_array *)x;
    if (!CHECK(to == AF_RGB || from == AF_RGB, AF_ERR_NOT_SUPPORTED, "neither colour space, %d nor %d, is RGB",
               (int)from, (int)to))
        return NULL;
    switch (to == AF_RGB ? from : to) {
    case AF_GRAY:
        return to == AF_RGB ? gray_to_rgb(x, 1, 1, 1) : rgb_to_gray(x, 0.2126f, 0.7152f, 0.0722f);
    case AF_HSV:
        return to == AF_RGB ? hsv_to_rgb(x) : rgb_to_hsv(x);
    default:
        return (to == AF_RGB ? ycbcr_to_rgb : rgb_to_ycbcr)(x, read_standard(AF_YCC_601));
    }
}

af_err af_rgb2gray(af_array *out, af_array in, float red, float green, float blue)
{
    return GIVE(out, rgb_to_gray(operand(in), red, green, blue));
}

af_err af_gray2rgb(af_array *out, af_array in, float red, float green, float blue)
{
    return GIVE(out, gray_to_rgb(operand(in), red, green, blue));
}

af_err af_rgb2hsv(af_array *out, af_array in)
{
    return GIVE(out, rgb_to_hsv(operand(in)));
}

af_err af_hsv2rgb(af_array *out, af_array in)
{
    return GIVE(out, hsv_to_rgb(operand(in)));
}

af_err af_rgb2ycbcr(af_array *out, af_array in, af_ycc_std standard)
{
    return GIVE(out, rgb_to_ycbcr(operand(in), read_standard(standard)));
}

af_err af_ycbcr2rgb(af_array *out, af_array in, af_ycc_std standard)
{
    return GIVE(out, ycbcr_to_rgb(operand(in), read_standard(standard)));
}

af_err af_color_space(af_array *out, af_array in, af_cspace_t to, af_cspace_t from)
{
    return GIVE(out, convert(operand(in), to, from));
}
