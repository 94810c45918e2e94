/* Convolutions, by direct sums or by transforms. */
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

/* Of all the sums along the first `rank` dims, as many as the signal has elements. */
static tlf_array *middle(tlf_array *sums, dim4 signal, dim4 taps, int rank)
{
    for (int axis = RANK - rank; axis < RANK; axis++)
        sums = tlf_slice(sums, axis, taps.axes[axis] / 2, taps.axes[axis] / 2 + signal.axes[axis], 1);
    return sums;
}

static tlf_array *trimmed(tlf_array *sums, dim4 signal, dim4 taps, af_conv_mode mode)
{
    return mode == AF_CONV_EXPAND || extent_for(taps, mode) == TLF_EXTENT_SAME ? sums
                                                                               : middle(sums, signal, taps, RANK);
}

/* How to convolve the first `rank` dims. */
typedef struct convolution {
    int rank;
    af_conv_mode mode;
    af_conv_domain domain;
} convolution;

static tlf_array *apply_filter(const tlf_array *signal, const tlf_array *filter, convolution how)
{
    dim4 taps = shape_of(filter);
    tlf_array *weights = tlf_reshape(filter, how.rank, &taps.axes[RANK - how.rank]);
    tlf_array *sums = (how.domain == AF_CONV_AUTO ? tlf_auto_convolve : tlf_convolve)(signal, weights,
                                                                                      extent_for(taps, how.mode), NULL);
    return trimmed(sums, shape_of(signal), taps, how.mode);
}

/* Takes the batch's axes apart from `axis` on, until each filter is alone. */
static tlf_array *apply_filters(const tlf_array *signal, const tlf_array *filters, convolution how, int axis)
{
    if (axis == RANK - how.rank)
        return apply_filter(signal, filters, how);
    int64_t count = shape_of(filters).axes[axis], signals = shape_of(signal).axes[axis];
    if (count == 1)
        return apply_filters(signal, filters, how, axis + 1);

    tlf_array *results = NULL;
    for (int64_t i = 0; i < count && all_well(); i++) {
        tlf_scope *scope = i > 0 ? tlf_scope_open() : NULL;
        tlf_array *one = apply_filters(signals == 1 ? signal : tlf_slice(signal, axis, i, i + 1, 1),
                                       tlf_slice(filters, axis, i, i + 1, 1), how, axis + 1);
        dim4 dims = shape_of(one);
        dims.axes[axis] = count;
        results = i > 0 ? results : tlf_empty(call_context(), tlf_dtype_of(one), RANK, dims.axes);
        tlf_assign(tlf_slice(results, axis, i, i + 1, 1), one);
        tlf_scope_close(scope);
    }
    return results;
}

/* Whether a launch for each filter would take longer than its sums. */
static bool are_many_and_small(const tlf_array *signal, const tlf_array *filters, int rank)
{
    enum { PRODUCTS_IN_A_LAUNCH = 1 << 14 };
    double count = 1, products = 1;
    for (int dim = 0; dim < RANK; dim++) {
        double signals = (double)length_of(signal, dim), taps = (double)length_of(filters, dim);
        count *= dim < rank ? 1 : taps;
        products *= dim < rank ? signals * taps : taps == 1 ? signals : 1;
    }
    return count > 1 && products < PRODUCTS_IN_A_LAUNCH;
}

/* A whole batch by direct sums, as one reduction over a view of every window. */
static tlf_array *sum_windows(const tlf_array *signal, const tlf_array *filters, convolution how)
{
    dim4 taps = shape_of(filters), before = {{0}}, after = {{0}};
    for (int axis = RANK - how.rank; axis < RANK; axis++) {
        int64_t skipped = how.mode == AF_CONV_EXPAND ? 0 : taps.axes[axis] / 2;
        before.axes[axis] = taps.axes[axis] - 1 - skipped;
        after.axes[axis] = how.mode == AF_CONV_EXPAND ? taps.axes[axis] - 1 : skipped;
    }
    tlf_dtype type = type_of(signal)->sum;
    tlf_array *windows = tlf_pad(as_type(signal, type), RANK, before.axes, after.axes, TLF_BORDER_CONSTANT);
    tlf_axes along_windows = 0;
    for (int i = 0; i < how.rank; i++) {
        windows = tlf_sliding_windows(windows, RANK - how.rank + i, taps.axes[RANK - how.rank + i], 1);
        filters = tlf_flip(tlf_expand_dims(filters, RANK - how.rank), -1 - i);
        along_windows |= TLF_AXIS(-1 - i);
    }
    return tlf_sum(tlf_mul(windows, filters), along_windows, TLF_OPTS(tlf_reduce_opts, .dtype = type));
}

/* A whole batch by transforms. */
static tlf_array *multiply_spectra(const tlf_array *signal, const tlf_array *filters, convolution how)
{
    tlf_fftconvolve_opts options = {.size = sizeof options};
    for (int dim = 0; dim < how.rank; dim++)
        options.axes |= TLF_AXIS(AXIS(dim));
    tlf_array *sums = tlf_oaconvolve(signal, filters, TLF_EXTENT_FULL, &options);
    return how.mode == AF_CONV_EXPAND ? sums : middle(sums, shape_of(signal), shape_of(filters), how.rank);
}

static bool check_batches(const tlf_array *signal, const tlf_array *filters, int rank)
{
    for (int dim = rank; dim < RANK; dim++) {
        int64_t signals = length_of(signal, dim), count = length_of(filters, dim);
        if (!CHECK(signals == 1 || count == 1 || signals == count, AF_ERR_BATCH,
                   "dim %d of signals %s and filters %s does not match", dim, DIMS_TEXT(shape_of(signal)),
                   DIMS_TEXT(shape_of(filters))))
            return false;
    }
    return true;
}

static bool check_mode(af_conv_mode mode)
{
    return check_range(mode, AF_CONV_DEFAULT, AF_CONV_EXPAND, "mode");
}

/* Whether Tilefire would take transforms for a filter of the batch. */
static bool prefers_transforms(const tlf_array *signal, const tlf_array *filters, convolution how)
{
    for (int axis = 0; axis < RANK - how.rank; axis++)
        filters = tlf_slice(filters, axis, 0, 1, 1);
    dim4 taps = shape_of(filters);
    bool prefers = false;
    tlf_convolve_prefers_fft(signal, tlf_reshape(filters, how.rank, &taps.axes[RANK - how.rank]),
                             extent_for(taps, how.mode), &prefers, NULL);
    return prefers;
}

static tlf_array *convolve(const tlf_array *signal, const tlf_array *filters, int rank, af_conv_mode mode,
                           af_conv_domain domain)
{
    if (!check_mode(mode) || !check_range(domain, AF_CONV_AUTO, AF_CONV_FREQ, "domain"))
        return NULL;
    if (tlf_size(signal) == 0 || tlf_size(filters) == 0)
        return (tlf_array *)signal;
    if (!check_batches(signal, filters, rank))
        return NULL;
    convolution how = {rank, mode, domain};
    tlf_dtype type = working_type(signal, filters);
    const tlf_array *x = as_type(signal, type), *weights = as_type(filters, type);

    /* A transform's sum that should be whole may fall just short, so it is rounded where a direct one is truncated. */
    bool is_whole = type_of(signal)->kind < FLOATING && !is_complex(x);
    if (domain == AF_CONV_AUTO && is_whole && type_of(x)->kind == FLOATING)
        how.domain = prefers_transforms(x, weights, how) ? AF_CONV_FREQ : AF_CONV_SPATIAL;
    if (how.domain != AF_CONV_FREQ)
        return as_result(are_many_and_small(x, weights, rank) ? sum_windows(x, weights, how)
                                                              : apply_filters(x, weights, how, 0),
                         signal);

    /* Through s64, integers wrap, as direct sums of them do. */
    tlf_array *sums = multiply_spectra(x, weights, how);
    return as_result(is_whole ? tlf_cast(tlf_round(sums), TLF_I64) : sums, signal);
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

af_err af_fft_convolve1(af_array *out, af_array signal, af_array filter, af_conv_mode mode)
{
    return GIVE(out, convolve(operand(signal), side_operand(filter), 1, mode, AF_CONV_FREQ));
}

af_err af_fft_convolve2(af_array *out, af_array signal, af_array filter, af_conv_mode mode)
{
    return GIVE(out, convolve(operand(signal), side_operand(filter), 2, mode, AF_CONV_FREQ));
}

af_err af_fft_convolve3(af_array *out, af_array signal, af_array filter, af_conv_mode mode)
{
    return GIVE(out, convolve(operand(signal), side_operand(filter), 3, mode, AF_CONV_FREQ));
}

static tlf_array *fir(const tlf_array *taps, const tlf_array *signal)
{
    return tlf_slice(convolve(signal, taps, 1, AF_CONV_EXPAND, AF_CONV_AUTO), AXIS(0), 0, length_of(signal, 0), 1);
}

af_err af_fir(af_array *out, af_array b, af_array signal)
{
    return GIVE(out, fir(side_operand(b), operand(signal)));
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
static tlf_array *flipped(const tlf_array *filters)
{
    return tlf_flip(tlf_flip(filters, AXIS(0)), AXIS(1));
}

static bool check_channels(const tlf_array *images, const tlf_array *filters)
{
    return CHECK(length_of(images, 2) == length_of(filters, 2), AF_ERR_SIZE,
                 "images %s and filters %s differ in channels, dim 2", DIMS_TEXT(shape_of(images)),
                 DIMS_TEXT(shape_of(filters)));
}

static tlf_array *convolve_channels(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *options)
{
    if (!check_channels(images, filters))
        return NULL;
    tlf_dtype type = working_type(images, filters);
    return as_result(tlf_conv2d(as_type(images, type), flipped(as_type(filters, type)), options), images);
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

/* That convolution is a product of the filters with the images' patches, so each gradient is a product too. */
typedef struct network_layer {
    const tlf_array *images, *filters;
    tlf_patch_opts patches;
} network_layer;

static dim4 output_dims(const network_layer *layer)
{
    dim4 dims = SHAPE(0, 0, length_of(layer->filters, 3), length_of(layer->images, 3));
    for (int dim = 0; dim < 2; dim++) {
        int64_t reach = layer->patches.dilation[1 - dim] * (length_of(layer->filters, dim) - 1) + 1;
        int64_t room = length_of(layer->images, dim) + 2 * layer->patches.padding[1 - dim] - reach;
        dims.axes[AXIS(dim)] = room < 0 ? 0 : room / layer->patches.stride[1 - dim] + 1;
    }
    return dims;
}

/* In both, `incoming` is (images, filters, patches). */
static tlf_array *filter_gradient(const network_layer *layer, const tlf_array *incoming)
{
    tlf_array *patches = tlf_unwrap(as_type(layer->images, tlf_dtype_of(incoming)), length_of(layer->filters, 1),
                                    length_of(layer->filters, 0), &layer->patches);
    tlf_array *sums = tlf_tensordot(incoming, patches, 2, (int[]){0, 2}, (int[]){0, 3});
    return flipped(reshaped(sums, shape_of(layer->filters)));
}

static tlf_array *image_gradient(const network_layer *layer, const tlf_array *incoming)
{
    int64_t height = length_of(layer->filters, 1), width = length_of(layer->filters, 0);
    tlf_array *weights = tlf_reshape(flipped(as_type(layer->filters, tlf_dtype_of(incoming))), 2,
                                     (int64_t[]){length_of(layer->filters, 3), -1});
    tlf_array *patches = reshaped(tlf_matmul(tlf_swap_axes(weights, 0, 1), incoming),
                                  SHAPE(-1, height * width, length_of(layer->images, 2), length_of(layer->images, 3)));
    return tlf_wrap(patches, length_of(layer->images, 1), length_of(layer->images, 0), height, width, &layer->patches);
}

static tlf_array *gradient(const tlf_array *incoming, const network_layer *layer, af_conv_gradient_type by)
{
    if (!check_range(by, AF_CONV_GRADIENT_DEFAULT, AF_CONV_GRADIENT_BIAS, "the type of gradient") ||
        !check_channels(layer->images, layer->filters) || !check_same_dims(shape_of(incoming), output_dims(layer)))
        return NULL;
    tlf_array *rows = tlf_reshape(as_type(incoming, working_type(layer->images, layer->filters)), 3,
                                  (int64_t[]){length_of(incoming, 3), length_of(incoming, 2), -1});
    return as_result((by == AF_CONV_GRADIENT_FILTER ? filter_gradient : image_gradient)(layer, rows), layer->images);
}

af_err af_convolve2_gradient_nn(af_array *out, af_array incoming, af_array signal, af_array filter, af_array convolved,
                                unsigned nstrides, const dim_t *strides, unsigned npaddings, const dim_t *paddings,
                                unsigned ndilations, const dim_t *dilations, af_conv_gradient_type by)
{
    tlf_patch_opts patches = {.size = sizeof patches, .columns = true};
    return CALL(side_operand(convolved) && read_pair(patches.stride, nstrides, strides, 1, "stride") &&
                read_pair(patches.padding, npaddings, paddings, 0, "padding") &&
                read_pair(patches.dilation, ndilations, dilations, 1, "dilation") &&
                give(out, gradient(side_operand(incoming),
                                   &(network_layer){operand(signal), side_operand(filter), patches}, by)));
}
