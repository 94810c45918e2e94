/* Convolutions. The sums are always direct, whatever domain is asked for. */
#include "common/types.h"

/* Integers stay integers, and wrap, unless the filter has fractions. */
static tlf_dtype working_type(const tlf_array *signal, const tlf_array *filter)
{
    tlf_dtype common = implicit_type(tlf_dtype_of(signal), tlf_dtype_of(filter));
    if (type_of(signal)->kind >= FLOATING)
        return is_complex(filter) && !is_complex(signal) ? common : tlf_dtype_of(signal);
    return TYPES[common].kind >= FLOATING ? implicit_type(common, TLF_F32) : byte_type(tlf_dtype_of(signal));
}

static tlf_array *as_result(const tlf_array *sums, const tlf_array *signal)
{
    return is_complex(sums) ? (tlf_array *)sums : as_type(sums, byte_type(tlf_dtype_of(signal)));
}

/* Where a filter's length is even, ArrayFire's result of the signal's size starts one place later than SciPy's. */
static tlf_extent extent_for(dim4 taps, af_conv_mode mode)
{
    bool all_odd = taps.axes[0] & taps.axes[1] & taps.axes[2] & taps.axes[3] & 1;
    return mode == AF_CONV_DEFAULT && all_odd ? TLF_EXTENT_SAME : TLF_EXTENT_FULL;
}

static tlf_array *trimmed(tlf_array *sums, dim4 signal, dim4 taps, af_conv_mode mode)
{
    if (mode == AF_CONV_EXPAND || extent_for(taps, mode) == TLF_EXTENT_SAME)
        return sums;
    for (int axis = 0; axis < RANK; axis++)
        sums = tlf_slice(sums, axis, taps.axes[axis] / 2, taps.axes[axis] / 2 + signal.axes[axis], 1);
    return sums;
}

static tlf_array *apply_filter(const tlf_array *signal, const tlf_array *filter, int rank, af_conv_mode mode)
{
    dim4 taps = shape_of(filter);
    tlf_array *sums =
        tlf_convolve(signal, tlf_reshape(filter, rank, &taps.axes[RANK - rank]), extent_for(taps, mode), NULL);
    return trimmed(sums, shape_of(signal), taps, mode);
}

/* Takes the batch's axes apart from `axis` on, until each filter is alone. */
static tlf_array *apply_filters(const tlf_array *signal, const tlf_array *filters, int rank, af_conv_mode mode,
                                int axis)
{
    if (axis == RANK - rank)
        return apply_filter(signal, filters, rank, mode);
    int64_t count = shape_of(filters).axes[axis], signals = shape_of(signal).axes[axis];
    if (count == 1)
        return apply_filters(signal, filters, rank, mode, axis + 1);
    if (!CHECK(signals == 1 || signals == count, AF_ERR_BATCH, "dim %d of signals %s and filters %s does not match",
               AXIS(axis), DIMS_TEXT(shape_of(signal)), DIMS_TEXT(shape_of(filters))))
        return NULL;

    tlf_array *results = NULL;
    for (int64_t i = 0; i < count && all_well(); i++) {
        tlf_scope *scope = i > 0 ? tlf_scope_open() : NULL;
        tlf_array *one = apply_filters(signals == 1 ? signal : tlf_slice(signal, axis, i, i + 1, 1),
                                       tlf_slice(filters, axis, i, i + 1, 1), rank, mode, axis + 1);
        dim4 dims = shape_of(one);
        dims.axes[axis] = count;
        results = i > 0 ? results : tlf_empty(call_context(), tlf_dtype_of(one), RANK, dims.axes);
        tlf_assign(tlf_slice(results, axis, i, i + 1, 1), one);
        tlf_scope_close(scope);
    }
    return results;
}

static bool check_mode(af_conv_mode mode)
{
    return check_range(mode, AF_CONV_DEFAULT, AF_CONV_EXPAND, "mode");
}

static tlf_array *convolve(const tlf_array *signal, const tlf_array *filters, int rank, af_conv_mode mode,
                           af_conv_domain domain)
{
    if (!check_mode(mode) || !check_range(domain, AF_CONV_AUTO, AF_CONV_FREQ, "domain"))
        return NULL;
    if (tlf_size(signal) == 0 || tlf_size(filters) == 0)
        return (tlf_array *)signal;
    tlf_dtype type = working_type(signal, filters);
    return as_result(apply_filters(as_type(signal, type), as_type(filters, type), rank, mode, 0), signal);
}

af_err af_convolve1(af_array *out, af_array signal, af_array filter, af_conv_mode mode, af_conv_domain domain)
{
    return GIVE(out, convolve(operand(signal), side_operand(filter), 1, mode, domain));
}

af_err af_convolve2(af_array *out, af_array signal, af_array filter, af_conv_mode mode, af_conv_domain domain)
{
    return GIVE(out, convolve(operand(signal), side_operand(filter), 2, mode, domain));
}

af_err af_convolve3(af_array *out, af_array signal, af_array filter, af_conv_mode mode, af_conv_domain domain)
{
    return GIVE(out, convolve(operand(signal), side_operand(filter), 3, mode, domain));
}

static tlf_array *convolve_separable(const tlf_array *down, const tlf_array *across, const tlf_array *signal,
                                     af_conv_mode mode)
{
    if (!check_mode(mode) || !check_line(down, "the column filter") || !check_line(across, "the row filter"))
        return NULL;
    if (tlf_size(signal) == 0 || tlf_size(down) == 0 || tlf_size(across) == 0)
        return (tlf_array *)signal;
    tlf_dtype type = implicit_type(working_type(signal, down), working_type(signal, across));
    dim4 taps = SHAPE(tlf_size(down), tlf_size(across), 1, 1);
    tlf_array *vectors[] = {vector_of(as_type(across, type)), vector_of(as_type(down, type))};
    tlf_array *sums = tlf_convolve_separable(as_type(signal, type), 2, vectors, extent_for(taps, mode), NULL);
    return as_result(trimmed(sums, shape_of(signal), taps, mode), signal);
}

af_err af_convolve2_sep(af_array *out, af_array column_filter, af_array row_filter, af_array signal, af_conv_mode mode)
{
    return GIVE(out, convolve_separable(side_operand(column_filter), side_operand(row_filter), operand(signal), mode));
}

/* A short list is filled out with 1, as one of dims is, even if it holds paddings. */
static bool read_pair(int64_t pair[2], unsigned count, const dim_t *values, dim_t least, const char *what)
{
    if (!check_range(count, 0, RANK, "the length of a list") || !CHECK_GIVEN(values || count == 0, "a list"))
        return false;
    pair[0] = count > 1 ? values[1] : 1;
    pair[1] = count > 0 ? values[0] : 1;
    return check_range(pair[0], least, INT32_MAX, what) && check_range(pair[1], least, INT32_MAX, what);
}

/* Unlike most networks' convolutions, ArrayFire's flips its filters. */
static tlf_array *convolve_channels(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *options)
{
    if (!CHECK(length_of(images, 2) == length_of(filters, 2), AF_ERR_SIZE,
               "images %s and filters %s differ in channels, dim 2", DIMS_TEXT(shape_of(images)),
               DIMS_TEXT(shape_of(filters))))
        return NULL;
    tlf_dtype type = working_type(images, filters);
    return as_result(
        tlf_conv2d(as_type(images, type), tlf_flip(tlf_flip(as_type(filters, type), AXIS(0)), AXIS(1)), options),
        images);
}

af_err af_convolve2_nn(af_array *out, af_array signal, af_array filter, unsigned nstrides, const dim_t *strides,
                       unsigned npaddings, const dim_t *paddings, unsigned ndilations, const dim_t *dilations)
{
    tlf_conv2d_opts options = {.size = sizeof options};
    return CALL(read_pair(options.stride, nstrides, strides, 1, "stride") &&
                read_pair(options.padding, npaddings, paddings, 0, "padding") &&
                read_pair(options.dilation, ndilations, dilations, 1, "dilation") &&
                give(out, convolve_channels(operand(signal), side_operand(filter), &options)));
}
