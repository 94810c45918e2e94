/* The public transforms: their arguments, and the order in which they take their axes. */
#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/fft/solvers.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { MOST_TRANSFORMS = 2 * TLF_MAX_RANK };
static const int64_t LONGEST_TRANSFORM = INT64_C(1) << 31;

typedef struct fft_form {
    bool inverse, is_real;
} fft_form;

/* The transforms in the order that they run, and the shape that they leave. */
typedef struct fft_plan {
    int count;
    axis_transform steps[MOST_TRANSFORMS];
    shape result;
    tlf_dtype dtype;
} fft_plan;

static bool check_form(const tlf_array *x, fft_form form, int count, tlf_fft_norm norm)
{
    if ((unsigned)norm > TLF_FFT_FORWARD)
        return FAIL(TLF_ERROR_VALUE, "norm %d is outside 0 to %d", (int)norm, TLF_FFT_FORWARD);
    if (count < form.is_real || count > MOST_TRANSFORMS)
        return FAIL(TLF_ERROR_VALUE, "the count of axes, %d, is outside %d to %d", count, form.is_real,
                    MOST_TRANSFORMS);
    return !form.is_real || form.inverse || check_real(x);
}

static double scale_of(const axis_transform *step, tlf_fft_norm norm)
{
    double length = (double)step->length;
    return norm == TLF_FFT_ORTHO ? 1 / sqrt(length) : step->inverse == (norm == TLF_FFT_BACKWARD) ? 1 / length : 1;
}

/* As in NumPy, the last axis goes first, unless it is the one that must give real numbers. A default length is that of
 * the input's axis, even if the axis is listed twice. */
static bool plan_axes(fft_plan *plan, const tlf_array *x, fft_form form, const int *axes, const tlf_fftn_opts *options)
{
    bool ends_real = form.is_real && form.inverse;
    for (int turn = 0; turn < plan->count; turn++) {
        int i = ends_real ? turn : plan->count - 1 - turn;
        axis_transform *step = &plan->steps[turn];
        *step = (axis_transform){axes ? axes[i] : i - plan->count, options->lengths ? options->lengths[i] : 0,
                                 plan->dtype, form.inverse, .is_real = form.is_real && i == plan->count - 1};
        if (!shape_axis(&x->shape, &step->axis))
            return false;
        int64_t own = x->shape.dims[step->axis];
        if (step->length == 0)
            step->length = step->is_real && form.inverse ? 2 * (min64(own, INT64_MAX / 2) - 1) : own;
        if (step->length < 1 || step->length > LONGEST_TRANSFORM)
            return FAIL(TLF_ERROR_VALUE, "a transform of length %" PRId64 " along axis %d is outside 1 to 2^31",
                        step->length, step->axis);
        step->scale = scale_of(step, options->norm);
        plan->result.dims[step->axis] = transformed_length(step);
    }
    return true;
}

/* The kernels take an array as row-major, so they are given a view whose axes are in the order that memory has them. */
static tlf_array *run_plan(const tlf_array *x, fft_plan *plan)
{
    int rank = x->shape.rank, order[TLF_MAX_RANK], place[TLF_MAX_RANK];
    axes_memory_order(&x->shape, &x->layout, 1, order);
    for (int i = 0; i < rank; i++)
        place[order[i]] = i;

    tlf_array *result = tlf_permute(x, rank, order);
    for (int turn = 0; turn < plan->count && result; turn++) {
        axis_transform *step = &plan->steps[turn];
        step->axis = place[step->axis];
        tlf_array *before = result;
        result = COMPOSE("fft", transform_axis(before, step, turn > 0));
        tlf_release(before);
    }
    return tlf_permute(result, rank, place);
}

static tlf_array *transform(const tlf_array *x, fft_form form, int count, const int *axes, const tlf_fftn_opts *options)
{
    bool is_single = dtype_is_inexact(x->dtype) && DTYPES[x->dtype].real != TLF_F64;
    fft_plan plan;
    plan.count = count;
    plan.result = x->shape;
    plan.dtype = dtype_available(is_single ? TLF_C64 : TLF_C128, array_has_f64(x));
    tlf_dtype dtype = form.is_real && form.inverse ? DTYPES[plan.dtype].real : plan.dtype;
    if (!check_form(x, form, count, options->norm) || !plan_axes(&plan, x, form, axes, options) ||
        !shape_check(&plan.result) || !buffer_check_size(x->context, shape_size(&plan.result), DTYPES[dtype].size))
        return NULL;
    if (array_is_empty(x))
        return tlf_zeros(x->context, dtype, plan.result.rank, plan.result.dims);
    return count ? run_plan(x, &plan) : tlf_cast(x, dtype);
}

static tlf_array *along_one(const tlf_array *x, fft_form form, int axis, const tlf_fft_opts *opts)
{
    tlf_fft_opts options;
    if (!options_read(&options, sizeof options, opts))
        return NULL;
    return transform(x, form, 1, &axis, TLF_OPTS(tlf_fftn_opts, .lengths = &options.length, .norm = options.norm));
}

static tlf_array *along_many(const tlf_array *x, fft_form form, int count, const int *axes, const tlf_fftn_opts *opts)
{
    tlf_fftn_opts options;
    return options_read(&options, sizeof options, opts) ? transform(x, form, count, axes, &options) : NULL;
}

static const fft_form FORWARD = {false, false}, INVERSE = {true, false}, FROM_REAL = {false, true},
                      TO_REAL = {true, true};

tlf_array *tlf_fft(const tlf_array *x, int axis, const tlf_fft_opts *opts)
{
    return x ? COMPOSE("fft", along_one(x, FORWARD, axis, opts)) : NULL;
}

tlf_array *tlf_ifft(const tlf_array *x, int axis, const tlf_fft_opts *opts)
{
    return x ? COMPOSE("ifft", along_one(x, INVERSE, axis, opts)) : NULL;
}

tlf_array *tlf_rfft(const tlf_array *x, int axis, const tlf_fft_opts *opts)
{
    return x ? COMPOSE("rfft", along_one(x, FROM_REAL, axis, opts)) : NULL;
}

tlf_array *tlf_irfft(const tlf_array *x, int axis, const tlf_fft_opts *opts)
{
    return x ? COMPOSE("irfft", along_one(x, TO_REAL, axis, opts)) : NULL;
}

tlf_array *tlf_fftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts)
{
    return x ? COMPOSE("fftn", along_many(x, FORWARD, count, axes, opts)) : NULL;
}

tlf_array *tlf_ifftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts)
{
    return x ? COMPOSE("ifftn", along_many(x, INVERSE, count, axes, opts)) : NULL;
}

tlf_array *tlf_rfftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts)
{
    return x ? COMPOSE("rfftn", along_many(x, FROM_REAL, count, axes, opts)) : NULL;
}

tlf_array *tlf_irfftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts)
{
    return x ? COMPOSE("irfftn", along_many(x, TO_REAL, count, axes, opts)) : NULL;
}
