/* The filters that are weighted sums. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/image/stencil.h"
#include "core/integers.h"
#include "engine/scope.h"

static int64_t side_of(const tlf_array *weights, const tlf_array *x, int axis)
{
    int own = axis - (x->shape.rank - weights->shape.rank);
    return own < 0 ? 1 : weights->shape.dims[own];
}

static bool check_extent(const tlf_array *x, const tlf_array *weights, tlf_extent extent)
{
    if ((unsigned)extent > TLF_EXTENT_VALID)
        return FAIL(TLF_ERROR_VALUE, "extent %d is outside 0 to %d", (int)extent, TLF_EXTENT_VALID);
    bool shorter = false, longer = false;
    for (int axis = x->shape.rank - weights->shape.rank; axis < x->shape.rank; axis++) {
        shorter |= side_of(weights, x, axis) < x->shape.dims[axis];
        longer |= side_of(weights, x, axis) > x->shape.dims[axis];
    }
    if (extent == TLF_EXTENT_VALID && longer && (shorter || x->shape.rank > weights->shape.rank))
        return FAIL(TLF_ERROR_VALUE, "weights of shape %s do not fit in shape %s, so no result is valid",
                    SHAPE_TEXT(&weights->shape), SHAPE_TEXT(&x->shape));
    return true;
}

static bool is_zeros(image_border border)
{
    weak_number fill = border_fill(border);
    return border.kind == TLF_BORDER_CONSTANT && number_is_zero(&fill);
}

static tlf_dtype sum_type(const tlf_array *x, const tlf_array *weights)
{
    tlf_dtype dtype = common_type(x, weights);
    return dtype == TLF_BOOL ? TLF_I64 : dtype;
}

/* `weights` lines up with the last axes of `x`, and is not flipped. */
static tlf_array *convolve_aligned(const tlf_array *x, const tlf_array *weights, tlf_extent extent, image_border border)
{
    tlf_dtype dtype = sum_type(x, weights);
    stencil plan = {.kind = STENCIL_WEIGHTS};
    if (!check_extent(x, weights, extent) || !stencil_set_border(&plan, dtype, border))
        return NULL;

    /* Where the border adds nothing, the operands commute, and the smaller makes the cheaper weights. */
    bool commutes = extent == TLF_EXTENT_VALID || is_zeros(border);
    bool swaps = commutes && x->shape.rank == weights->shape.rank && x->shape.rank <= STENCIL_AXES &&
                 !array_is_empty(x) && shape_size(&x->shape) < shape_size(&weights->shape);
    /* NumPy pads no vector, so there a weight of NaN spreads only to the sums that hold it. */
    plan.skips_border =
        (swaps || (commutes && x->shape.rank == 1)) && extent != TLF_EXTENT_VALID && dtype_is_inexact(dtype);
    stencil_axis axes[TLF_MAX_RANK];
    for (int axis = 0; axis < x->shape.rank; axis++) {
        int64_t n = x->shape.dims[axis], k = side_of(weights, x, axis), taps = swaps ? n : k;
        const int64_t starts[] = {0, (k - 1) / 2, min64(n, k) - 1}, counts[] = {n + k - 1, n, abs64(n - k) + 1};
        axes[axis] = (stencil_axis){swaps ? k : n, n ? counts[extent] : 0, taps, starts[extent] - (taps - 1)};
    }
    return table_of(flipped(swaps ? x : weights), dtype, &plan.table)
               ? stencil_run(&plan, swaps ? weights : x, dtype, axes)
               : NULL;
}

static tlf_array *convolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                           const tlf_convolve_opts *opts)
{
    tlf_convolve_opts options;
    if (!weights || !options_read(&options, sizeof options, opts) || !check_table(x, weights, "weights"))
        return NULL;
    return convolve_aligned(x, weights, extent, BORDER_OF(options.border, options));
}

tlf_array *tlf_convolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent, const tlf_convolve_opts *opts)
{
    return x && weights ? COMPOSE("convolve", convolve(x, weights, extent, opts)) : NULL;
}

static tlf_array *adjoint(const tlf_array *weights)
{
    return flipped(DTYPES[weights->dtype].kind == KIND_COMPLEX ? tlf_conj(weights) : weights);
}

tlf_array *tlf_correlate(const tlf_array *x, const tlf_array *weights, tlf_extent extent, const tlf_convolve_opts *opts)
{
    return x && weights ? COMPOSE("correlate", convolve(x, adjoint(weights), extent, opts)) : NULL;
}

static tlf_array *weighted_filter(const tlf_array *x, const tlf_array *weights, tlf_border border,
                                  const tlf_filter_opts *opts)
{
    tlf_filter_opts options;
    stencil_axis axes[TLF_MAX_RANK];
    if (!options_read(&options, sizeof options, opts) || !check_table(x, weights, "weights") ||
        !window_axes(axes, x, weights->shape.rank, weights->shape.dims, options.origins))
        return NULL;
    tlf_dtype dtype = sum_type(x, weights);
    stencil plan = {.kind = STENCIL_WEIGHTS, .skips_zeros = options.skip_zeros};
    return stencil_set_border(&plan, dtype, BORDER_OF(border, options)) && table_of(weights, dtype, &plan.table)
               ? stencil_run(&plan, x, dtype, axes)
               : NULL;
}

tlf_array *tlf_weighted_filter(const tlf_array *x, const tlf_array *weights, tlf_border border,
                               const tlf_filter_opts *opts)
{
    return x && weights ? COMPOSE("weighted_filter", weighted_filter(x, weights, border, opts)) : NULL;
}

/* Convolves the axis that has `later` more after it, and releases `x` unless it is the `original`. */
static tlf_array *convolve_axis(const tlf_array *x, const tlf_array *original, const tlf_array *vector, int later,
                                tlf_extent extent, image_border border)
{
    for (; later > 0; later--)
        vector = tlf_expand_dims(vector, -1);
    tlf_array *result = vector ? convolve_aligned(x, vector, extent, border) : NULL;
    if (x != original)
        tlf_release((tlf_array *)x);
    return result;
}

static tlf_array *convolve_separable(const tlf_array *x, int count, tlf_array *const *vectors, tlf_extent extent,
                                     const tlf_convolve_opts *opts)
{
    tlf_convolve_opts options;
    if (!options_read(&options, sizeof options, opts) ||
        !check_last_axes(x, count, TLF_MAX_RANK, "there are vectors") || !check_list(count, vectors, "vectors"))
        return NULL;
    for (int i = 0; i < count; i++) {
        if (vectors[i]->shape.rank != 1)
            return FAIL_NULL(TLF_ERROR_VALUE, "vector %d has shape %s, and must have 1 axis", i + 1,
                             SHAPE_TEXT(&vectors[i]->shape));
        if (!check_table(x, vectors[i], "weights"))
            return NULL;
    }
    tlf_array *result = (tlf_array *)x;
    for (int i = 0; i < count && result; i++)
        result = convolve_axis(result, x, vectors[i], count - 1 - i, extent, BORDER_OF(options.border, options));
    return result;
}

tlf_array *tlf_convolve_separable(const tlf_array *x, int count, tlf_array *const *vectors, tlf_extent extent,
                                  const tlf_convolve_opts *opts)
{
    if (!x || any_is_null(count, vectors))
        return NULL;
    return COMPOSE("convolve_separable", convolve_separable(x, count, vectors, extent, opts));
}

static tlf_array *bell(const tlf_array *x, double sigma, int64_t radius)
{
    int64_t count = 2 * radius + 1;
    double *values = host_alloc((size_t)count * sizeof *values), total = 0;
    if (!values)
        return NULL;
    for (int64_t i = 0; i < count; i++)
        total += values[i] = exp(-0.5 * pow((double)(i - radius) / sigma, 2));
    for (int64_t i = 0; i < count; i++)
        values[i] /= total;
    tlf_array *weights = weights_from(x->context, smooth_type(x), &(shape){1, {count}}, values);
    free(values);
    return weights;
}

static tlf_array *gaussian_filter(const tlf_array *x, int rank, const double *sigmas, tlf_border border,
                                  const tlf_filter_opts *opts)
{
    tlf_filter_opts options;
    if (!options_read(&options, sizeof options, opts) || !border_check(border) ||
        !check_last_axes(x, rank, TLF_MAX_RANK, "there are sigmas") || !check_list(rank, sigmas, "sigmas"))
        return NULL;
    double reach = options.truncate == 0 ? 4 : options.truncate;
    if (!(reach > 0))
        return FAIL_NULL(TLF_ERROR_VALUE, "truncate %g is not above 0", reach);
    for (int i = 0; i < rank; i++)
        if (!(sigmas[i] >= 0 && sigmas[i] * reach <= MOST_RADIUS))
            return FAIL_NULL(TLF_ERROR_VALUE, "sigma %g is outside 0 to %g", sigmas[i], MOST_RADIUS / reach);

    tlf_array *result = (tlf_array *)x;
    for (int i = 0; i < rank && result; i++) {
        int64_t radius = (int64_t)floor(sigmas[i] * reach + 0.5);
        if (radius > 0)
            result = convolve_axis(result, x, bell(x, sigmas[i], radius), rank - 1 - i, TLF_EXTENT_SAME,
                                   BORDER_OF(border, options));
    }
    return result == x || x->dtype == TLF_F16 ? tlf_cast(result, smooth_type(x)) : result;
}

tlf_array *tlf_gaussian_filter(const tlf_array *x, int rank, const double *sigmas, tlf_border border,
                               const tlf_filter_opts *opts)
{
    return x ? COMPOSE("gaussian_filter", gaussian_filter(x, rank, sigmas, border, opts)) : NULL;
}

static double sobel_weight(bool differentiates, int tap)
{
    return differentiates ? 1 - tap : 1 + tap % 2;
}

static tlf_array *sobel_at_once(const tlf_array *x, int rank, int axis, image_border border)
{
    shape dims = {rank, {3, 3, 3}};
    double values[3 * 3 * 3];
    for (int i = 0; i < shape_size(&dims); i++) {
        values[i] = 1;
        for (int back = 1, digits = i; back <= rank; back++, digits /= 3)
            values[i] *= sobel_weight(x->shape.rank - back == axis, digits % 3);
    }
    tlf_array *weights = weights_from(x->context, smooth_type(x), &dims, values);
    return weights ? convolve_aligned(x, weights, TLF_EXTENT_SAME, border) : NULL;
}

static tlf_array *sobel_pass(const tlf_array *x, const tlf_array *original, int axis, bool differentiates,
                             image_border border)
{
    double values[] = {sobel_weight(differentiates, 0), sobel_weight(differentiates, 1),
                       sobel_weight(differentiates, 2)};
    tlf_array *weights = weights_from(x->context, smooth_type(x), &(shape){1, {3}}, values);
    return convolve_axis(x, original, weights, x->shape.rank - 1 - axis, TLF_EXTENT_SAME, border);
}

/* As in SciPy, the constant surrounds the derivative and then each smoothed result, which one pass cannot imitate. */
static tlf_array *sobel_in_passes(const tlf_array *x, int rank, int axis, image_border border)
{
    tlf_array *result = sobel_pass(x, x, axis, true, border);
    for (int other = x->shape.rank - rank; other < x->shape.rank && result; other++)
        if (other != axis)
            result = sobel_pass(result, x, other, false, border);
    return result;
}

static tlf_array *sobel(const tlf_array *x, int rank, int axis, tlf_border border, const tlf_filter_opts *opts)
{
    tlf_filter_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_last_axes(x, rank, STENCIL_AXES, "it was asked") ||
        !shape_axis(&x->shape, &axis))
        return NULL;
    if (axis < x->shape.rank - rank)
        return FAIL_NULL(ERROR_AXIS, "axis %d is not among the last %d of shape %s", axis, rank, SHAPE_TEXT(&x->shape));

    image_border around = BORDER_OF(border, options);
    bool is_one_pass = border != TLF_BORDER_CONSTANT || is_zeros(around);
    tlf_array *result = (is_one_pass ? sobel_at_once : sobel_in_passes)(x, rank, axis, around);
    return x->dtype == TLF_F16 ? tlf_cast(result, TLF_F16) : result;
}

tlf_array *tlf_sobel(const tlf_array *x, int rank, int axis, tlf_border border, const tlf_filter_opts *opts)
{
    return x ? COMPOSE("sobel", sobel(x, rank, axis, border, opts)) : NULL;
}
