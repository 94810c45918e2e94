#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/axes.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/fold/reduce.h"
#include "engine/scope.h"

static tlf_array *squared_size(const tlf_array *x)
{
    if (x && DTYPES[x->dtype].kind == KIND_COMPLEX)
        return tlf_add(tlf_square(tlf_real_part(x)), tlf_square(tlf_imag_part(x)));
    return tlf_square(x);
}

/* Turns the options' dtype into the one that the statistic has. */
static bool settle_type(tlf_reduce_opts *options, const tlf_array *like, tlf_dtype usual)
{
    if (!options->dtype)
        options->dtype = statistic_type(like, usual);
    return dtype_check(options->dtype, array_has_f64(like)) &&
           (dtype_is_inexact(options->dtype) ||
            FAIL(TLF_ERROR_TYPE, "dtype %s is not a float or complex type", DTYPES[options->dtype].name));
}

static const tlf_array *spread_weights(const tlf_array *x, const tlf_array *weights, const bool *reduced)
{
    int count = 0, axis = 0;
    for (int i = 0; i < x->shape.rank; i++)
        if (reduced[i] && count++ == 0)
            axis = i;
    if (count == 1 && weights->shape.rank == 1)
        return check_lines(weights, "weights", x, axis) ? lay_along(weights, x->shape.rank, axis) : NULL;
    return array_check_context(x, weights, "weights") && shape_check_broadcast(&weights->shape, &x->shape) ? weights
                                                                                                           : NULL;
}

static tlf_array *weighted(const tlf_array *x, const tlf_array *weights, tlf_axes axes, const tlf_reduce_opts *opts,
                           bool gives_variance)
{
    tlf_reduce_opts options;
    bool reduced[TLF_MAX_RANK] = {false};
    if (!options_read(&options, sizeof options, opts) || !axes_read(&x->shape, axes, reduced) ||
        !check_ddof(options.ddof) || !settle_type(&options, x, common_type(x, weights)))
        return NULL;
    if (DTYPES[weights->dtype].kind == KIND_COMPLEX)
        return FAIL_NULL(TLF_ERROR_TYPE, "the weights are %s, and must be real", DTYPES[weights->dtype].name);

    tlf_dtype computed = computed_type(options.dtype);
    tlf_array *values = as_type(x, computed), *zero = tlf_int(x, 0);
    tlf_array *w = tlf_broadcast_to(as_type(spread_weights(x, weights, reduced), DTYPES[computed].real), x->shape.rank,
                                    x->shape.dims);
    tlf_array *missing = options.skip_nan ? tlf_logical_or(tlf_isnan(values), tlf_isnan(w)) : NULL;
    if (options.skip_nan) {
        values = tlf_where(missing, zero, values);
        w = tlf_where(missing, zero, w);
    }
    const tlf_reduce_opts *keeping = TLF_OPTS(tlf_reduce_opts, .keepdims = true);
    tlf_array *total = tlf_sum(w, axes, keeping), *result = tlf_div(tlf_sum(tlf_mul(w, values), axes, keeping), total);
    if (gives_variance) {
        tlf_array *squares = squared_size(tlf_sub(values, result));
        if (options.skip_nan) /* a weight of 0 would not cancel a square that overflowed */
            squares = tlf_where(missing, zero, squares);
        result = tlf_div(tlf_sum(tlf_mul(w, squares), axes, keeping),
                         tlf_maximum(tlf_sub(total, tlf_real(x, options.ddof)), zero));
    }
    return reshaped(as_type(result, gives_variance ? DTYPES[options.dtype].real : options.dtype),
                    axes_left(&x->shape, reduced, options.keepdims));
}

tlf_array *tlf_weighted_mean(const tlf_array *x, const tlf_array *weights, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return x && weights ? COMPOSE("weighted_mean", weighted(x, weights, axes, opts, false)) : NULL;
}

tlf_array *tlf_weighted_var(const tlf_array *x, const tlf_array *weights, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return x && weights ? COMPOSE("weighted_var", weighted(x, weights, axes, opts, true)) : NULL;
}

/* (..., V, V), in the computed type, even for a vector. */
static tlf_array *covariance(const tlf_array *x, int axis, double ddof)
{
    if (!shape_axis(&x->shape, &axis) || !check_ddof(ddof))
        return NULL;
    int last = x->shape.rank - 1;
    if (axis < last - 1)
        return FAIL_NULL(ERROR_AXIS, "axis %d is not one of the last two of shape %s", axis, SHAPE_TEXT(&x->shape));
    tlf_array *values = as_type(x, computed_type(statistic_type(x, x->dtype)));
    tlf_array *centred = tlf_sub(values, tlf_mean(values, TLF_AXIS(axis), TLF_OPTS(tlf_reduce_opts, .keepdims = true)));
    if (tlf_eval(centred) != TLF_OK)
        return NULL;
    tlf_array *rows = last == 0 ? tlf_expand_dims(centred, 0) : tlf_swap_axes(centred, axis, -1);
    tlf_array *columns = tlf_swap_axes(DTYPES[x->dtype].kind == KIND_COMPLEX ? tlf_conj(rows) : rows, -2, -1);
    return tlf_div(tlf_matmul(rows, columns), tlf_real(x, fmax((double)x->shape.dims[axis] - ddof, 0)));
}

static tlf_array *as_statistic_of(const tlf_array *x, const tlf_array *matrices)
{
    return as_type(x->shape.rank == 1 ? reshaped(matrices, (shape){0}) : matrices, statistic_type(x, x->dtype));
}

tlf_array *tlf_cov(const tlf_array *x, int axis, double ddof)
{
    return x ? COMPOSE("cov", as_statistic_of(x, covariance(x, axis, ddof))) : NULL;
}

static tlf_array *correlation(const tlf_array *x, int axis)
{
    tlf_array *c = covariance(x, axis, 0), *deviations = tlf_sqrt(tlf_real_part(tlf_diagonal(c, 0)));
    tlf_array *r = tlf_div(tlf_div(c, tlf_expand_dims(deviations, -1)), tlf_expand_dims(deviations, -2));
    return DTYPES[x->dtype].kind == KIND_COMPLEX ? r : tlf_clip(r, tlf_int(x, -1), tlf_int(x, 1));
}

tlf_array *tlf_corrcoef(const tlf_array *x, int axis)
{
    return x ? COMPOSE("corrcoef", as_statistic_of(x, correlation(x, axis))) : NULL;
}

/* The sizes are divided by the one that counts most, so that their powers neither overflow nor all vanish. */
static tlf_array *general_norm(const tlf_array *sizes, double order, tlf_axes axes, const tlf_reduce_opts *opts)
{
    const tlf_reduce_opts *keeping = TLF_OPTS(tlf_reduce_opts, .keepdims = true, .skip_nan = opts->skip_nan);
    tlf_array *unit = tlf_int(sizes, 1);
    if (tlf_size(sizes) > 0) {
        tlf_array *extreme = (order > 0 ? tlf_max : tlf_min)(sizes, axes, keeping);
        unit = tlf_where(tlf_logical_and(extreme, tlf_isfinite(extreme)), extreme, unit);
    }
    tlf_array *total = tlf_sum(tlf_pow(tlf_div(sizes, unit), tlf_real(sizes, order)), axes, opts);
    if (total && tlf_size(sizes) > 0)
        unit = reshaped(unit, total->shape);
    return tlf_mul(tlf_pow(total, tlf_real(sizes, 1 / order)), unit);
}

static tlf_array *norm_of(const tlf_array *x, double order, tlf_axes axes, const tlf_reduce_opts *opts)
{
    if (order == 0)
        return tlf_count_nonzero(x, axes, opts);
    if (order == 2)
        return reduction(COMBINE_NORM, x, axes, opts);
    if (order == 1 || (order == INFINITY && tlf_size(x) == 0))
        return tlf_sum(tlf_abs(x), axes, opts);
    if (isinf(order))
        return (order > 0 ? tlf_max : tlf_min)(tlf_abs(x), axes, opts);
    return general_norm(tlf_abs(x), order, axes, opts);
}

static tlf_array *vector_norm(const tlf_array *x, double order, tlf_axes axes, const tlf_reduce_opts *opts)
{
    tlf_reduce_opts options;
    if (!options_read(&options, sizeof options, opts) || !settle_type(&options, x, x->dtype))
        return NULL;
    if (isnan(order))
        return FAIL_NULL(TLF_ERROR_VALUE, "the order is NaN");
    tlf_array *norm = norm_of(as_type(x, computed_type(options.dtype)), order, axes,
                              TLF_OPTS(tlf_reduce_opts, .keepdims = options.keepdims, .skip_nan = options.skip_nan));
    return as_type(norm, DTYPES[options.dtype].real);
}

tlf_array *tlf_vector_norm(const tlf_array *x, double order, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return x ? COMPOSE("vector_norm", vector_norm(x, order, axes, opts)) : NULL;
}
