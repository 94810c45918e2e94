#include <math.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/axes.h"
#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/sort/places.h"
#include "api/sort/sort.h"
#include "engine/scope.h"

/* NumPy's form, which is exact at both ends, unless the difference overflows. */
static tlf_array *interpolate(const tlf_array *a, const tlf_array *b, const tlf_array *t)
{
    tlf_array *rest = tlf_sub(tlf_int(t, 1), t), *step = tlf_sub(b, a);
    tlf_array *stepped =
        tlf_where(tlf_less(t, tlf_real(t, 0.5)), tlf_add(a, tlf_mul(step, t)), tlf_sub(b, tlf_mul(step, rest)));
    return tlf_where(tlf_isfinite(step), stepped, tlf_add(tlf_mul(a, rest), tlf_mul(b, t)));
}

/* (quantiles, lines). `lines` have their elements in place where the quantiles lie. */
static tlf_array *value_at(const tlf_array *lines, quantile_places at, tlf_quantile_method method)
{
    tlf_array *columns = tlf_swap_axes(lines, 0, 1), *below = gather_along(columns, 0, at.whole);
    if (!below || !method_interpolates(method))
        return below;
    tlf_dtype dtype = statistic_type(lines, lines->dtype), computed = computed_type(dtype);
    tlf_array *above = gather_along(columns, 0, tlf_add(at.whole, tlf_greater(at.fraction, tlf_int(lines, 0))));
    tlf_array *a = as_type(below, computed), *b = as_type(above, computed), *half = tlf_real(lines, 0.5);
    tlf_array *between = method == TLF_QUANTILE_MIDPOINT
                             ? tlf_add(tlf_mul(a, half), tlf_mul(b, half))
                             : interpolate(a, b, as_type(at.fraction, DTYPES[computed].real));
    return as_type(tlf_where(tlf_equal(a, b), a, between), dtype);
}

static tlf_array *quantiles_of_numbers(const tlf_array *lines, quantile_list wanted)
{
    tlf_array *sorted = sort_lines(lines, false, NULL);
    tlf_array *counts = tlf_count_nonzero(tlf_equal(sorted, sorted), TLF_AXIS(1), NULL);
    return counts ? value_at(sorted, places_among_each(counts, wanted), wanted.method) : NULL;
}

/* Only the elements beside each quantile need be in place, and the last, which is NaN if any is. */
static tlf_array *quantiles_of_all(const tlf_array *lines, quantile_list wanted)
{
    bool has_nan = dtype_is_inexact(lines->dtype);
    int64_t length = last_dim(lines), count = 0, *needed = host_alloc((2 * (size_t)wanted.count + 1) * sizeof *needed);
    if (!needed)
        return NULL;
    for (int i = 0; i < wanted.count; i++) {
        double position = position_of(wanted, i, length);
        needed[count++] = (int64_t)floor(position);
        needed[count++] = (int64_t)ceil(position);
    }
    if (has_nan)
        needed[count++] = length - 1;
    tlf_array *parted = partition_lines(lines, count, needed, NULL);
    free(needed);
    if (!parted)
        return NULL;
    tlf_array *result = value_at(parted, places_among_all(lines, wanted), wanted.method);
    tlf_array *greatest = tlf_select(parted, 1, -1);
    return has_nan ? tlf_where(tlf_isnan(greatest), greatest, result) : result;
}

/* (lines, length): a row for each result. */
static tlf_array *lines_of(const tlf_array *x, const bool *reduced)
{
    int order[TLF_MAX_RANK], placed = 0;
    shape dims = {2, {1, 1}};
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < x->shape.rank; axis++)
            if (reduced[axis] == side)
                dims.dims[side] *= x->shape.dims[order[placed++] = axis];
    return reshaped(tlf_permute(x, placed, order), dims);
}

static tlf_array *quantile(const tlf_array *x, int count, const double *q, tlf_axes axes, const tlf_quantile_opts *opts,
                           bool is_median)
{
    tlf_quantile_opts options;
    bool reduced[TLF_MAX_RANK] = {false};
    if (!options_read(&options, sizeof options, opts) || !axes_read(&x->shape, axes, reduced) ||
        !check_list(count, q, "quantiles"))
        return NULL;
    if (options.method < TLF_QUANTILE_LINEAR || options.method > TLF_QUANTILE_NORMAL_UNBIASED)
        return FAIL_NULL(TLF_ERROR_VALUE, "%d is not a method of taking quantiles", (int)options.method);
    if (options.position_type && options.position_type != TLF_F32 && options.position_type != TLF_F64)
        return FAIL_NULL(TLF_ERROR_TYPE, "position_type %d is neither f32 nor f64", (int)options.position_type);
    for (int i = 0; i < count; i++)
        if (!(q[i] >= 0 && q[i] <= 1))
            return FAIL_NULL(TLF_ERROR_VALUE, "the quantile %g is outside 0 to 1", q[i]);
    if (is_median && options.method == TLF_QUANTILE_LINEAR)
        options.method = TLF_QUANTILE_MIDPOINT;

    shape dims = axes_left(&x->shape, reduced, options.keepdims);
    if (!is_median && !axes_insert(&dims, &(layout){0}, 0, count, 0))
        return NULL;
    if (shape_size(&dims) == 0 && !method_interpolates(options.method))
        return scoped(array_new(x->context, x->dtype, &dims));
    if (array_is_empty(x) || count == 0)
        return tlf_full(x->context, statistic_type(x, x->dtype), dims.rank, dims.dims, NAN);

    tlf_array *lines = lines_of(x, reduced);
    if (!lines)
        return NULL;
    quantile_list wanted = {count, q, options.method, options.position_type == TLF_F32};
    bool skips = options.skip_nan && dtype_is_inexact(x->dtype);
    return reshaped(tlf_copy((skips ? quantiles_of_numbers : quantiles_of_all)(lines, wanted)), dims);
}

tlf_array *tlf_quantile(const tlf_array *x, int count, const double *q, tlf_axes axes, const tlf_quantile_opts *opts)
{
    return x ? COMPOSE("quantile", quantile(x, count, q, axes, opts, false)) : NULL;
}

tlf_array *tlf_median(const tlf_array *x, tlf_axes axes, const tlf_quantile_opts *opts)
{
    return x ? COMPOSE("median", quantile(x, 1, (double[]){0.5}, axes, opts, true)) : NULL;
}
