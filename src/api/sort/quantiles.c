#include <math.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/axes.h"
#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/sort/sort.h"
#include "engine/scope.h"

/* Where quantiles lie among sorted values: (quantiles, 1), or (quantiles, lines) if the lines' counts differ. */
typedef struct place {
    tlf_array *whole, *fraction;
} place;

/* The quantiles that are asked for. */
typedef struct quantile_list {
    int count;
    const double *q;
    bool rounds_to_f32; /* so that 0.3f of the way through 11 values is position 3, and not just past it */
} quantile_list;

static double position_of(quantile_list wanted, int i, int64_t last)
{
    return wanted.rounds_to_f32 ? fmin((float)wanted.q[i] * (float)last, (double)last) : wanted.q[i] * (double)last;
}

/* A column of the default float: the fractional part of each position, or q itself if `last` is below 0. */
static tlf_array *upload_fractions(const tlf_array *like, quantile_list wanted, int64_t last)
{
    int count = wanted.count;
    tlf_dtype dtype = statistic_type(like, TLF_F64);
    void *column = host_alloc((size_t)count * sizeof(double));
    for (int i = 0; i < count && column; i++) {
        double fraction = last < 0 ? wanted.q[i] : fmod(position_of(wanted, i, last), 1);
        if (dtype == TLF_F64)
            ((double *)column)[i] = fraction;
        else
            ((float *)column)[i] = (float)fraction;
    }
    tlf_array *uploaded = column ? tlf_from_host(like->context, dtype, 2, (int64_t[]){count, 1}, column) : NULL;
    free(column);
    return uploaded;
}

/* Worked out on the host, which has f64 even if the device does not. */
static place place_among_all(const tlf_array *sorted, quantile_list wanted)
{
    int count = wanted.count;
    int64_t last = last_dim(sorted) - 1, *wholes = host_alloc((size_t)count * sizeof *wholes);
    if (!wholes)
        return (place){NULL, NULL};
    for (int i = 0; i < count; i++)
        wholes[i] = (int64_t)position_of(wanted, i, last);
    place found = {tlf_from_host(sorted->context, TLF_I64, 2, (int64_t[]){count, 1}, wholes),
                   upload_fractions(sorted, wanted, last)};
    free(wholes);
    return found;
}

static place place_among_numbers(const tlf_array *sorted, quantile_list wanted)
{
    tlf_array *numbers = tlf_count_nonzero(tlf_equal(sorted, sorted), TLF_AXIS(1), NULL);
    tlf_array *last = tlf_maximum(tlf_sub(numbers, tlf_int(sorted, 1)), tlf_int(sorted, 0));
    tlf_array *position = tlf_mul(upload_fractions(sorted, wanted, -1), last);
    if (wanted.rounds_to_f32)
        position = tlf_cast(position, TLF_F32);
    tlf_array *whole = tlf_floor(position);
    return (place){tlf_minimum(tlf_cast(whole, TLF_I64), last), tlf_sub(position, whole)};
}

/* NumPy's form, which is exact at both ends, unless the difference overflows. */
static tlf_array *interpolate(const tlf_array *a, const tlf_array *b, const tlf_array *t)
{
    tlf_array *rest = tlf_sub(tlf_int(t, 1), t), *step = tlf_sub(b, a);
    tlf_array *stepped =
        tlf_where(tlf_less(t, tlf_real(t, 0.5)), tlf_add(a, tlf_mul(step, t)), tlf_sub(b, tlf_mul(step, rest)));
    return tlf_where(tlf_isfinite(step), stepped, tlf_add(tlf_mul(a, rest), tlf_mul(b, t)));
}

/* `columns` is (length, lines). */
static tlf_array *value_at(const tlf_array *columns, place at, tlf_quantile_method method)
{
    if (!columns)
        return NULL;
    tlf_array *half = tlf_real(columns, 0.5), *above = tlf_add(at.whole, tlf_greater(at.fraction, tlf_int(columns, 0)));
    if (method == TLF_QUANTILE_NEAREST) { /* a tie goes to the even position */
        tlf_array *is_odd = tlf_bitwise_and(at.whole, tlf_int(columns, 1));
        tlf_array *rounds_up = tlf_where(is_odd, tlf_greater_equal(at.fraction, half), tlf_greater(at.fraction, half));
        return gather_along(columns, 0, tlf_add(at.whole, rounds_up));
    }
    if (method == TLF_QUANTILE_LOWER || method == TLF_QUANTILE_HIGHER)
        return gather_along(columns, 0, method == TLF_QUANTILE_LOWER ? at.whole : above);

    tlf_dtype dtype = statistic_type(columns, columns->dtype), computed = computed_type(dtype);
    tlf_array *a = as_type(gather_along(columns, 0, at.whole), computed);
    tlf_array *b = as_type(gather_along(columns, 0, above), computed);
    tlf_array *between = method == TLF_QUANTILE_MIDPOINT
                             ? tlf_add(tlf_mul(a, half), tlf_mul(b, half))
                             : interpolate(a, b, as_type(at.fraction, DTYPES[computed].real));
    return as_type(tlf_where(tlf_equal(a, b), a, between), dtype);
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
    if (options.method < TLF_QUANTILE_LINEAR || options.method > TLF_QUANTILE_MIDPOINT)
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
    bool interpolates = options.method == TLF_QUANTILE_LINEAR || options.method == TLF_QUANTILE_MIDPOINT;
    if (shape_size(&dims) == 0 && !interpolates)
        return scoped(array_new(x->context, x->dtype, &dims));
    if (array_is_empty(x) || count == 0)
        return tlf_full(x->context, statistic_type(x, x->dtype), dims.rank, dims.dims, NAN);

    tlf_array *sorted = sort_lines(lines_of(x, reduced), false, NULL);
    if (!sorted)
        return NULL;
    bool has_nan = dtype_is_inexact(x->dtype), skips = has_nan && options.skip_nan;
    place at = (skips ? place_among_numbers
                      : place_among_all)(sorted, (quantile_list){count, q, options.position_type == TLF_F32});
    tlf_array *result = value_at(tlf_swap_axes(sorted, 0, 1), at, options.method),
              *greatest = tlf_select(sorted, 1, -1);
    if (has_nan && !skips)
        result = tlf_where(tlf_isnan(greatest), greatest, result);
    return reshaped(tlf_copy(result), dims);
}

tlf_array *tlf_quantile(const tlf_array *x, int count, const double *q, tlf_axes axes, const tlf_quantile_opts *opts)
{
    return x ? COMPOSE("quantile", quantile(x, count, q, axes, opts, false)) : NULL;
}

tlf_array *tlf_median(const tlf_array *x, tlf_axes axes, const tlf_quantile_opts *opts)
{
    return x ? COMPOSE("median", quantile(x, 1, (double[]){0.5}, axes, opts, true)) : NULL;
}
