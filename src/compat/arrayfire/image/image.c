/* Filters and measures of images, which lie along dims 0 and 1. */
#include <math.h>

#include "common/types.h"

typedef tlf_array *box_filter(const tlf_array *, int, const int64_t *, tlf_border, const tlf_filter_opts *);

/* For the minimum and the maximum, ArrayFire's AF_PAD_ZERO leaves the outside out, as repeating the edge does. */
static tlf_array *filter_box(box_filter *filter, const tlf_array *x, dim_t rows, dim_t columns, af_border_type border)
{
    const tlf_border BORDERS[] = {[AF_PAD_ZERO] = filter == tlf_median_filter ? TLF_BORDER_CONSTANT : TLF_BORDER_EDGE,
                                  [AF_PAD_SYM] = TLF_BORDER_REFLECT,
                                  [AF_PAD_CLAMP_TO_EDGE] = TLF_BORDER_EDGE,
                                  [AF_PAD_PERIODIC] = TLF_BORDER_WRAP};
    return check_range(border, AF_PAD_ZERO, AF_PAD_PERIODIC, "border")
               ? filter(x, 2, (int64_t[]){columns, rows}, BORDERS[border], NULL)
               : NULL;
}

af_err af_minfilt(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border)
{
    return GIVE(out, filter_box(tlf_minimum_filter, operand(in), rows, columns, border));
}

af_err af_maxfilt(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border)
{
    return GIVE(out, filter_box(tlf_maximum_filter, operand(in), rows, columns, border));
}

af_err af_medfilt1(af_array *out, af_array in, dim_t rows, af_border_type border)
{
    return GIVE(out, filter_box(tlf_median_filter, operand(in), rows, 1, border));
}

/* A column is filtered as a signal, and not as an image whose every window is mostly border. */
static tlf_array *filter_median(const tlf_array *x, dim_t rows, dim_t columns, af_border_type border)
{
    return filter_box(tlf_median_filter, x, rows, dims_used(x) == 1 && columns > 0 ? 1 : columns, border);
}

af_err af_medfilt2(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border)
{
    return GIVE(out, filter_median(operand(in), rows, columns, border));
}

af_err af_medfilt(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border)
{
    return GIVE(out, filter_median(operand(in), rows, columns, border));
}

/* The outside is left out. Tilefire mirrors a dilation's mask and ArrayFire does not, so here it is mirrored first,
 * about a centre that an odd length keeps in place. */
static tlf_array *morph(const tlf_array *x, const tlf_array *given, int rank, bool dilates)
{
    if (!CHECK(dims_used(given) >= 1 && dims_used(given) <= rank, AF_ERR_SIZE,
               "the mask has dims %s, and must have 1 to %d", DIMS_TEXT(shape_of(given)), rank))
        return NULL;
    const int64_t *sides = &tlf_dims(given)[RANK - rank];
    tlf_array *mask = tlf_reshape(tlf_greater(given, tlf_int(given, 0)), rank, sides);
    if (!dilates)
        return tlf_erode(x, mask, TLF_BORDER_CONSTANT, TLF_OPTS(tlf_filter_opts, .fill = INFINITY));

    int64_t before[RANK] = {0}, after[RANK] = {0}, added = 0;
    for (int axis = 0; axis < rank; axis++) {
        added += before[axis] = 1 - sides[axis] % 2;
        mask = tlf_flip(mask, axis);
    }
    mask = added ? tlf_pad(mask, rank, before, after, TLF_BORDER_CONSTANT) : mask;
    double lowest = type_of(x)->code == b8 ? 0 : -INFINITY;
    return tlf_dilate(x, mask, TLF_BORDER_CONSTANT, TLF_OPTS(tlf_filter_opts, .fill = lowest));
}

af_err af_erode(af_array *out, af_array in, af_array mask)
{
    return GIVE(out, morph(operand(in), side_operand(mask), 2, false));
}

af_err af_erode3(af_array *out, af_array in, af_array mask)
{
    return GIVE(out, morph(operand(in), side_operand(mask), 3, false));
}

af_err af_dilate(af_array *out, af_array in, af_array mask)
{
    return GIVE(out, morph(operand(in), side_operand(mask), 2, true));
}

af_err af_dilate3(af_array *out, af_array in, af_array mask)
{
    return GIVE(out, morph(operand(in), side_operand(mask), 3, true));
}

static tlf_array *slope(const tlf_array *x, int dim)
{
    x = as_type(x, type_of(x)->floating);
    return length_of(x, dim) > 1 ? tlf_gradient(x, AXIS(dim), 1) : filled(shape_of(x), tlf_dtype_of(x), 0);
}

af_err af_gradient(af_array *dx, af_array *dy, af_array in)
{
    return CALL(give_both(dx, dy, (tlf_array *[]){slope(operand(in), 0), slope(operand(in), 1)}));
}

static tlf_array *sobel(const tlf_array *x, int dim)
{
    tlf_array *edges = tlf_sobel(x, 2, AXIS(dim), TLF_BORDER_REFLECT, NULL);
    return type_of(x)->kind >= FLOATING ? edges
                                        : tlf_cast(edges, tlf_dtype_size(tlf_dtype_of(x)) == 8 ? TLF_I64 : TLF_I32);
}

af_err af_sobel_operator(af_array *dx, af_array *dy, af_array in, unsigned size)
{
    return CALL(check_range(size, 3, 3, "size") &&
                give_both(dx, dy, (tlf_array *[]){sobel(operand(in), 0), sobel(operand(in), 1)}));
}

/* What lies outside the range counts in the nearest bin. Each image of a batch has bins of its own in one long row. */
static tlf_array *histogram(const tlf_array *x, unsigned bins, double least, double most)
{
    if (!check_real(x) || !check_range(bins, 1, INT32_MAX, "the count of bins") ||
        !check_countable(tlf_size(x) ? length_of(x, 0) * length_of(x, 1) : 0, TLF_U32))
        return NULL;
    dim4 dims = SHAPE(bins, 1, length_of(x, 2), length_of(x, 3));
    int64_t total = tlf_size(filled(dims, TLF_U32, 0));
    tlf_dtype numbering = total > UINT32_MAX ? TLF_U64 : TLF_U32;
    x = promoted(x);
    tlf_array *places = tlf_div(tlf_sub(x, tlf_real(x, least)), tlf_real(x, (most - least) / bins));
    tlf_array *numbers = tlf_minimum(tlf_cast(places, numbering), tlf_int(x, bins - 1));
    if (total > bins) {
        tlf_array *starts = tlf_arange(call_context(), numbering, 0, total, bins);
        numbers = tlf_add(numbers, reshaped(starts, SHAPE(1, 1, length_of(x, 2), length_of(x, 3))));
    }
    return reshaped(tlf_cast(tlf_bincount(numbers, total), TLF_U32), dims);
}

af_err af_histogram(af_array *out, af_array in, unsigned bins, double least, double most)
{
    return GIVE(out, histogram(operand(in), bins, least, most));
}
