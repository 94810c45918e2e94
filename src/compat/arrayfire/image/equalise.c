/* Histogram equalisation. */
#include "image/pixels.h"

/* The level that each bin becomes: the running count, stretched from 0 to the last bin. */
static tlf_array *levels_of(const tlf_array *histogram)
{
    tlf_array *running = tlf_scan(as_type(vector_of(histogram), TLF_F32), TLF_SUM, 0, NULL);
    tlf_array *rise = tlf_sub(running, tlf_min(running, TLF_ALL_AXES, NULL));
    tlf_array *range = tlf_max(rise, TLF_ALL_AXES, NULL);
    tlf_array *gain = tlf_div(tlf_int(rise, tlf_size(histogram) - 1), range);
    return tlf_where(range, tlf_mul(rise, gain), rise);
}

static tlf_array *equalise(const tlf_array *images, const tlf_array *histogram)
{
    if (!check_real(images) || !check_real(histogram) || tlf_size(images) == 0)
        return (tlf_array *)images;
    if (!CHECK(tlf_size(histogram) > 0 && is_line(shape_of(histogram)), AF_ERR_ARG,
               "the histogram has dims %s, and must be a vector", DIMS_TEXT(shape_of(histogram))))
        return NULL;
    tlf_array *levels = as_type(levels_of(histogram), byte_type(tlf_dtype_of(images)));
    return tlf_take(levels, 0, mirrored(tlf_cast(images, TLF_I64), tlf_size(histogram)));
}

af_err af_hist_equal(af_array *out, af_array in, af_array histogram)
{
    return GIVE(out, equalise(operand(in), side_operand(histogram)));
}
