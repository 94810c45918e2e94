#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/notes.h"
#include "api/common/operands.h"
#include "backend/sort.h"
#include "core/combiners.h"
#include "engine/scope.h"
#include "engine/transfer.h"

/* With no `edges`, the elements are the numbers of their bins. */
static tlf_array *count_into_bins(const tlf_array *x, const tlf_array *edges, int64_t bins)
{
    if (!x || array_is_empty(x))
        return x ? tlf_zeros(x->context, TLF_I64, 1, &bins) : NULL;
    shape dims = {2, {histogram_tables(x->context, tlf_size(x), bins), bins}};
    tlf_array *tables = scoped(array_new(x->context, TLF_U32, &dims));
    expression elements;
    if (!tables || !array_input(x, x->dtype, "histogram", &elements))
        return NULL;
    buffer *limits = edges ? array_packed(edges) : NULL;
    bool queued = (limits || !edges) && launch_histogram(x->context, array_buffer(tables), &elements, limits, bins);
    buffer_release(limits);
    expression_release(&elements);
    return queued ? tlf_sum(tables, TLF_AXIS(0), TLF_OPTS(tlf_reduce_opts, .dtype = TLF_I64)) : NULL;
}

/* `numbers` are stored, and `weights` are real and have the type of the sums. */
static tlf_array *add_into_tables(const tlf_array *numbers, const tlf_array *weights, int64_t bins)
{
    shape dims = {2, {weighted_tables(numbers->context, tlf_size(numbers), bins), bins}};
    tlf_array *tables = weights ? scoped(array_new(numbers->context, weights->dtype, &dims)) : NULL;
    expression terms;
    if (!tables || !array_input(weights, weights->dtype, "weighted_bins", &terms))
        return NULL;
    buffer *packed = array_packed(numbers);
    bool queued =
        packed && launch_weighted_bins(numbers->context, array_buffer(tables), &terms, packed, numbers->dtype, bins);
    buffer_release(packed);
    expression_release(&terms);
    return !queued ? NULL : dims.dims[0] == 1 ? tlf_select(tables, 0, 0) : tlf_sum(tables, TLF_AXIS(0), NULL);
}

static tlf_array *add_into_bins(const tlf_array *numbers, const tlf_array *weights, int64_t bins)
{
    combiner sum;
    if (!numbers || !combiner_plan(&sum, COMBINE_SUM, weights->dtype, TLF_DTYPE_AUTO, array_has_f64(weights)))
        return NULL;
    if (array_is_empty(weights))
        return tlf_zeros(weights->context, sum.result, 1, &bins);
    if (DTYPES[weights->dtype].kind == KIND_COMPLEX)
        return tlf_from_parts(add_into_tables(numbers, tlf_real_part(weights), bins),
                              add_into_tables(numbers, tlf_imag_part(weights), bins));
    return as_type(add_into_tables(numbers, as_type(weights, computed_type(sum.result)), bins), sum.result);
}

static bool check_weights(const tlf_array *x, const tlf_array *weights)
{
    return !weights || (array_check_context(x, weights, "weights") &&
                        (shape_equal(&weights->shape, &x->shape) ||
                         FAIL(TLF_ERROR_VALUE, "weights of shape %s do not match shape %s", SHAPE_TEXT(&weights->shape),
                              SHAPE_TEXT(&x->shape))));
}

/* Raises `bins` to reach the largest element. */
static bool count_bins(const tlf_array *x, int64_t *bins)
{
    uint64_t low, high;
    if (array_is_empty(x))
        return true;
    if (!noted_maximum(x, NOTED_UNSIGNED, &high))
        return false;
    if (DTYPES[x->dtype].kind == KIND_SIGNED && high > INT64_MAX)
        return read_integer(tlf_min(x, TLF_ALL_AXES, NULL), &low) &&
               FAIL(TLF_ERROR_VALUE, "the value %" PRId64 " is below 0", (int64_t)low);
    if (high >= (uint64_t)*bins)
        *bins = high < INT64_MAX ? (int64_t)high + 1 : INT64_MAX;
    return true;
}

static tlf_array *bincount(const tlf_array *x, const tlf_array *weights, int64_t bins)
{
    if (array_is_empty(x))
        x = tlf_cast(x, TLF_I64);
    if (!x)
        return NULL;
    if (dtype_is_inexact(x->dtype))
        return FAIL_NULL(TLF_ERROR_TYPE, "the values are %s, and must be integers or bool", DTYPES[x->dtype].name);
    if (bins < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "the least length, %" PRId64 ", is below 0", bins);
    if (!check_weights(x, weights) || !count_bins(x, &bins) || !buffer_check_size(x->context, bins, sizeof(int64_t)))
        return NULL;
    return weights ? add_into_bins(x, weights, bins) : count_into_bins(x, NULL, bins);
}

tlf_array *tlf_bincount(const tlf_array *x, int64_t min_length)
{
    return x ? COMPOSE("bincount", bincount(x, NULL, min_length)) : NULL;
}

tlf_array *tlf_weighted_bincount(const tlf_array *x, const tlf_array *weights, int64_t min_length)
{
    return x && weights ? COMPOSE("weighted_bincount", bincount(x, weights, min_length)) : NULL;
}

/* Whether `compare` holds from each edge to the next. */
static bool read_rises(const tlf_array *edges, tlf_array *(*compare)(const tlf_array *, const tlf_array *),
                       uint64_t *rise)
{
    return read_integer(tlf_all(compare(slice_last(edges, 0, -1), slice_last(edges, 1, TLF_EDGE)), TLF_ALL_AXES, NULL),
                        rise);
}

static bool check_edges(const tlf_array *edges)
{
    if (edges->shape.rank != 1 || last_dim(edges) < 2)
        return FAIL(TLF_ERROR_VALUE, "edges of shape %s are not a vector of at least 2", SHAPE_TEXT(&edges->shape));
    uint64_t rise;
    return read_rises(edges, tlf_less_equal, &rise) &&
           (rise || FAIL(TLF_ERROR_VALUE, "the edges fall somewhere, or hold NaN"));
}

static tlf_array *histogram(const tlf_array *x, const tlf_array *weights, const tlf_array *edges)
{
    if (!array_check_context(x, edges, "edges") || !check_real(x) || !check_real(edges) || !check_weights(x, weights) ||
        !check_edges(edges))
        return NULL;
    int64_t bins = last_dim(edges) - 1;
    if (!weights && !common_type_rounds(x, edges)) {
        tlf_dtype dtype = common_type(x, edges);
        dtype = dtype == TLF_BOOL ? TLF_U8 : dtype; /* Intel's CPU driver miscompiles the kernel for bool */
        edges = as_type(edges, dtype);
        return edges ? count_into_bins(as_type(x, dtype), edges, bins) : NULL;
    }

    /* What lies outside goes to one more bin, which is dropped. */
    tlf_array *inside =
        tlf_logical_and(tlf_greater_equal(x, tlf_select(edges, 0, 0)), tlf_less_equal(x, tlf_select(edges, 0, -1)));
    tlf_array *numbers =
        tlf_searchsorted(slice_last(edges, 1, -1), x, 0, TLF_OPTS(tlf_searchsorted_opts, .right = true));
    numbers = tlf_where(inside, numbers, tlf_int(x, bins));
    return slice_last(weights ? add_into_bins(numbers, weights, bins + 1) : count_into_bins(numbers, NULL, bins + 1), 0,
                      bins);
}

tlf_array *tlf_histogram(const tlf_array *x, const tlf_array *edges)
{
    return x && edges ? COMPOSE("histogram", histogram(x, NULL, edges)) : NULL;
}

tlf_array *tlf_weighted_histogram(const tlf_array *x, const tlf_array *weights, const tlf_array *edges)
{
    return x && weights && edges ? COMPOSE("weighted_histogram", histogram(x, weights, edges)) : NULL;
}

static tlf_array *histogram_edges(const tlf_array *x, int64_t bins)
{
    if (bins < 1 || bins == INT64_MAX)
        return FAIL_NULL(TLF_ERROR_VALUE, "%" PRId64 " bins are outside 1 to 2^63 - 2", bins);
    const tlf_reduce_opts *skipping = TLF_OPTS(tlf_reduce_opts, .skip_nan = true);
    double low = NAN, high = NAN;
    if (!check_real(x) || (!array_is_empty(x) && (tlf_read_real(tlf_min(x, TLF_ALL_AXES, skipping), &low) != TLF_OK ||
                                                  tlf_read_real(tlf_max(x, TLF_ALL_AXES, skipping), &high) != TLF_OK)))
        return NULL;
    if (isinf(low) || isinf(high))
        return FAIL_NULL(TLF_ERROR_VALUE, "the range %g to %g is not finite", low, high);
    if (isnan(low))
        low = high = 0.5;
    double margin = low == high ? 0.5 : 0;
    tlf_dtype dtype = statistic_type(x, x->dtype);
    tlf_array *edges = tlf_linspace(x->context, dtype, low - margin, high + margin, bins + 1,
                                    TLF_OPTS(tlf_linspace_opts, .working_type = dtype));
    uint64_t rise;
    if (tlf_eval(edges) != TLF_OK || !read_rises(edges, tlf_less, &rise))
        return NULL;
    return rise ? edges
                : FAIL_NULL(TLF_ERROR_VALUE, "%" PRId64 " bins are too many for the range %g to %g in %s", bins, low,
                            high, DTYPES[dtype].name);
}

tlf_array *tlf_histogram_edges(const tlf_array *x, int64_t bins)
{
    return x ? COMPOSE("histogram_edges", histogram_edges(x, bins)) : NULL;
}
