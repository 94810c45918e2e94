/* The filters that fold the elements of a box or a mask. */
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/fold_input.h"
#include "api/common/operands.h"
#include "api/image/box.h"
#include "api/image/padded.h"
#include "engine/scope.h"

enum { LONG_SIDE = 32 }; /* past this, a rolling window beats reading every tap */

static tlf_array *fold_by_rolling(const stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    int axis = only_window_axis(axes, x->shape.rank);
    int64_t taps = axes[axis].taps;
    tlf_array *padded = COMPOSE("pad", stencil_pad(plan, x, dtype, axes));
    combiner fold = {.id = plan->fold, .given = dtype, .input = dtype, .result = dtype};
    tlf_array *rolled = padded ? scoped(array_rolling(padded, &fold, axis, (rolling_window){0, taps - 1, taps})) : NULL;
    tlf_array *result = tlf_slice(rolled, axis, 0, axes[axis].length, 1);
    tlf_release(padded);
    tlf_release(rolled);
    return result;
}

static tlf_array *fold_axis(box_filter *box, const tlf_array *x, int axis)
{
    stencil_axis axes[TLF_MAX_RANK];
    for (int other = 0; other < x->shape.rank; other++)
        axes[other] = other == axis ? box->axes[axis] : centred_axis(x->shape.dims[other], 1);
    return axes[axis].taps > LONG_SIDE ? stencil_in_strips(fold_by_rolling, &box->plan, x, box->dtype, axes)
                                       : stencil_run(&box->plan, x, box->dtype, axes);
}

static tlf_array *fold_box(combiner_id fold, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                           const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {STENCIL_FOLD, .fold = fold}};
    if (!read_box_options(&box, opts) || !plan_box(&box, x, rank, sizes, border))
        return NULL;
    int small_box = context_traits(x->context)->gpu_shape ? 27 : 9; /* for which one pass beats one for each axis */
    if (array_is_empty(x) || (box.taps <= small_box && stencil_set_axes(&box.plan, box.axes, x->shape.rank)))
        return stencil_run(&box.plan, x, box.dtype, box.axes);

    tlf_array *result = (tlf_array *)x;
    for (int axis = 0; axis < x->shape.rank && result; axis++) {
        if (box.axes[axis].taps == 1)
            continue;
        tlf_array *earlier = result;
        result = fold_axis(&box, earlier, axis);
        if (earlier != x)
            tlf_release(earlier);
    }
    return result;
}

tlf_array *tlf_uniform_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                              const tlf_filter_opts *opts)
{
    return x ? COMPOSE("uniform_filter", fold_box(COMBINE_MEAN, x, rank, sizes, border, opts)) : NULL;
}

tlf_array *tlf_minimum_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                              const tlf_filter_opts *opts)
{
    return x ? COMPOSE("minimum_filter", fold_box(COMBINE_MIN, x, rank, sizes, border, opts)) : NULL;
}

tlf_array *tlf_maximum_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                              const tlf_filter_opts *opts)
{
    return x ? COMPOSE("maximum_filter", fold_box(COMBINE_MAX, x, rank, sizes, border, opts)) : NULL;
}

static bool plan_heights(box_filter *box, const tlf_array *x, const tlf_array *mask)
{
    const tlf_array *heights = box->options.heights;
    box->plan.has_heights = true;
    box->dtype = dtype_available(dtype_promote(common_type(x, heights), TLF_F32), array_has_f64(x));
    return array_check_context(x, heights, "heights") && check_real(heights) &&
           (shape_equal(&heights->shape, &mask->shape) ||
            FAIL(TLF_ERROR_VALUE, "the heights have shape %s, and the mask %s", SHAPE_TEXT(&heights->shape),
                 SHAPE_TEXT(&mask->shape)));
}

static tlf_array *fold_mask(combiner_id fold, const tlf_array *x, const tlf_array *mask, tlf_border border,
                            const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {STENCIL_FOLD, .fold = fold}};
    if (!read_box_options(&box, opts) || (box.options.heights && !plan_heights(&box, x, mask)) ||
        !plan_mask(&box, x, mask, border))
        return NULL;
    bool mirrors = fold == COMBINE_MAX;
    for (int axis = 0; axis < x->shape.rank && mirrors; axis++)
        box.axes[axis].origin = 1 - box.axes[axis].taps - box.axes[axis].origin;
    const tlf_array *table = mask;
    if (box.plan.has_heights) {
        tlf_array *heights = as_type(box.options.heights, box.dtype);
        table = tlf_where(tlf_cast(mask, TLF_BOOL), mirrors ? heights : tlf_neg(heights), tlf_real(x, NAN));
    }
    return table_of(mirrors ? flipped(table) : table, box.plan.has_heights ? box.dtype : TLF_BOOL, &box.plan.table)
               ? stencil_run(&box.plan, x, box.dtype, box.axes)
               : NULL;
}

tlf_array *tlf_erode(const tlf_array *x, const tlf_array *mask, tlf_border border, const tlf_filter_opts *opts)
{
    return x && mask ? COMPOSE("erode", fold_mask(COMBINE_MIN, x, mask, border, opts)) : NULL;
}

tlf_array *tlf_dilate(const tlf_array *x, const tlf_array *mask, tlf_border border, const tlf_filter_opts *opts)
{
    return x && mask ? COMPOSE("dilate", fold_mask(COMBINE_MAX, x, mask, border, opts)) : NULL;
}
