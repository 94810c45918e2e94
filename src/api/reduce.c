#include <inttypes.h>
#include <math.h>

#include <tilefire/reduce.h>

#include "api/fold.h"
#include "api/options.h"

enum { FARTHEST_AXIS = 24 };

static bool read_axes(const shape *dims, tlf_axes axes, bool *reduced)
{
    if (axes == 0 || axes % TLF_AXIS(-FARTHEST_AXIS) != 0)
        return FAIL(TLF_ERROR_VALUE, "%" PRId64 " is a plain number; give axes as TLF_AXIS(n) or TLF_ALL_AXES",
                    (int64_t)axes);
    if (axes & TLF_AXIS(FARTHEST_AXIS + 1))
        return FAIL(TLF_ERROR_INDEX, "an axis outside -%d to %d is out of range for rank %d", FARTHEST_AXIS,
                    FARTHEST_AXIS, dims->rank);
    for (int given = -FARTHEST_AXIS; given <= FARTHEST_AXIS; given++) {
        int axis = given;
        if (!(axes & TLF_AXIS(axis)))
            continue;
        if (!shape_axis(dims, &axis))
            return false;
        if (reduced[axis])
            return FAIL(TLF_ERROR_VALUE, "axis %d is given twice, once as %d", axis, axis - dims->rank);
        reduced[axis] = true;
    }
    for (int axis = 0; axis < dims->rank && axes & TLF_ALL_AXES; axis++)
        reduced[axis] = true;
    return true;
}

static bool check_has_values(const shape *dims, const bool *reduced, combiner_id id)
{
    for (int axis = 0; axis < dims->rank && COMBINERS[id].input == INPUT_ORDERED; axis++)
        if (reduced[axis] && dims->dims[axis] == 0)
            return FAIL(TLF_ERROR_VALUE, "axis %d of shape %s is empty, and at least 1 value is needed", axis,
                        SHAPE_TEXT(dims));
    return true;
}

static void drop_axes(tlf_array *fresh, const bool *dropped)
{
    int kept = 0;
    for (int axis = 0; axis < fresh->shape.rank; axis++) {
        fresh->shape.dims[kept] = fresh->shape.dims[axis];
        fresh->layout.strides[kept] = fresh->layout.strides[axis];
        kept += !dropped[axis];
    }
    fresh->shape.rank = kept;
}

static tlf_array *reduce(const tlf_array *x, combiner_id id, tlf_axes axes, const tlf_reduce_opts *opts)
{
    tlf_reduce_opts options;
    bool reduced[TLF_MAX_RANK] = {false};
    combiner fold;
    if (!options_read(&options, sizeof options, opts) || !read_axes(&x->shape, axes, reduced) ||
        !combiner_plan(&fold, id, x->dtype, options.dtype, array_has_f64(x)) ||
        !check_has_values(&x->shape, reduced, id))
        return NULL;
    if (!isfinite(options.ddof))
        return FAIL_NULL(TLF_ERROR_VALUE, "ddof %g is not finite", options.ddof);
    fold.skip_nan = options.skip_nan;
    fold.ddof = options.ddof;

    fold_input input;
    if (!fold_input_open(&input, x, reduced, &fold))
        return NULL;
    shape dims = x->shape;
    for (int axis = 0; axis < dims.rank; axis++)
        dims.dims[axis] = reduced[axis] ? 1 : dims.dims[axis];
    tlf_array *result = fold_result(&input, x->context, fold.result, &dims);
    if (result && !array_is_empty(result) &&
        !launch_reduce(x->context, array_buffer(result), &input.elements, input.extent, &fold))
        result = array_discard(result);
    expression_release(&input.elements);

    if (result && !options.keepdims)
        drop_axes(result, reduced);
    return result;
}

static tlf_array *reduction(combiner_id id, const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return x ? deliver(COMBINERS[id].name, reduce(x, id, axes, opts)) : NULL;
}

tlf_array *tlf_sum(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_SUM, x, axes, opts);
}

tlf_array *tlf_prod(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_PROD, x, axes, opts);
}

tlf_array *tlf_min(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_MIN, x, axes, opts);
}

tlf_array *tlf_max(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_MAX, x, axes, opts);
}

tlf_array *tlf_argmin(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ARGMIN, x, axes, opts);
}

tlf_array *tlf_argmax(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ARGMAX, x, axes, opts);
}

tlf_array *tlf_count_nonzero(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_COUNT, x, axes, opts);
}

tlf_array *tlf_any(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ANY, x, axes, opts);
}

tlf_array *tlf_all(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ALL, x, axes, opts);
}

tlf_array *tlf_mean(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_MEAN, x, axes, opts);
}

tlf_array *tlf_var(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_VAR, x, axes, opts);
}

tlf_array *tlf_std(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_STD, x, axes, opts);
}
