/* The filters that fold or rank the elements of a box. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/fold_input.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/image/stencil.h"
#include "core/integers.h"
#include "engine/apply.h"
#include "engine/scope.h"

enum { LONG_SIDE = 32 }; /* past this, a rolling window beats reading every tap */

typedef struct box_filter {
    stencil plan;
    tlf_dtype dtype;
    weak_number fill;
    stencil_axis axes[TLF_MAX_RANK];
    int64_t taps; /* in all, or more than MOST_TAPS */
} box_filter;

static bool plan_box(box_filter *box, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                     const tlf_filter_opts *opts)
{
    bool averages = box->plan.kind == STENCIL_FOLD && box->plan.fold == COMBINE_MEAN;
    tlf_filter_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_list(rank, sizes, "sizes"))
        return false;
    if (!averages && !check_real(x))
        return false;
    box->dtype = averages ? smooth_type(x) : x->dtype;
    box->fill = border_fill(BORDER_OF(border, options));
    box->taps = 1;
    for (int axis = 0, given = rank - x->shape.rank; axis < x->shape.rank; axis++, given++) {
        int64_t size = given < 0 ? 1 : sizes[given];
        if (size < 1 || size > MOST_TAPS)
            return FAIL(TLF_ERROR_VALUE, "size %" PRId64 " is outside 1 to %d", size, MOST_TAPS);
        box->axes[axis] = centred_axis(x->shape.dims[axis], size);
        box->taps = min64(box->taps * size, (int64_t)MOST_TAPS + 1);
    }
    return stencil_set_border(&box->plan, box->dtype, BORDER_OF(border, options));
}

static tlf_array *fold_by_rolling(const box_filter *box, const tlf_array *x, int axis)
{
    int64_t taps = box->axes[axis].taps, before[TLF_MAX_RANK] = {0}, after[TLF_MAX_RANK] = {0};
    before[axis] = taps / 2;
    after[axis] = taps - 1 - taps / 2;
    x = tlf_cast(x, box->dtype);
    tlf_array *fill = x ? scoped(weak_scalar(x->context, number_of_fill(box->fill, box->dtype))) : NULL;
    tlf_array *padded = box->plan.border == TLF_BORDER_CONSTANT
                            ? tlf_pad_with(x, tlf_rank(x), before, after, fill)
                            : tlf_pad(x, tlf_rank(x), before, after, box->plan.border);
    combiner fold = {.id = box->plan.fold, .given = box->dtype, .input = box->dtype, .result = box->dtype};
    tlf_array *rolled = padded ? scoped(array_rolling(padded, &fold, axis, (rolling_window){0, taps - 1, taps})) : NULL;
    tlf_array *result = tlf_slice(rolled, axis, 0, box->axes[axis].length, 1);
    tlf_release((tlf_array *)x);
    tlf_release(padded);
    tlf_release(rolled);
    return result;
}

static tlf_array *fold_axis(box_filter *box, const tlf_array *x, int axis)
{
    if (box->axes[axis].taps > LONG_SIDE)
        return fold_by_rolling(box, x, axis);
    stencil_axis axes[TLF_MAX_RANK];
    for (int other = 0; other < x->shape.rank; other++)
        axes[other] = other == axis ? box->axes[axis] : centred_axis(x->shape.dims[other], 1);
    return stencil_run(&box->plan, x, box->dtype, axes);
}

static tlf_array *fold_box(combiner_id fold, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                           const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {STENCIL_FOLD, .fold = fold}};
    if (!check_last_axes(x, rank, TLF_MAX_RANK, "there are sizes") || !plan_box(&box, x, rank, sizes, border, opts))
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

static tlf_array *median_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                                const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {.kind = STENCIL_MEDIAN}};
    for (; sizes && rank > STENCIL_AXES && rank <= x->shape.rank && *sizes == 1; sizes++)
        rank--;
    if (!check_last_axes(x, rank, STENCIL_AXES, "there are sizes") || !plan_box(&box, x, rank, sizes, border, opts))
        return NULL;
    if (box.taps > MOST_TAPS)
        return FAIL_NULL(TLF_ERROR_VALUE, "the window has more than %d elements", MOST_TAPS);
    return stencil_run(&box.plan, x, box.dtype, box.axes);
}

tlf_array *tlf_median_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                             const tlf_filter_opts *opts)
{
    return x ? COMPOSE("median_filter", median_filter(x, rank, sizes, border, opts)) : NULL;
}

static tlf_array *fold_mask(combiner_id fold, const tlf_array *x, const tlf_array *mask, tlf_border border,
                            const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {STENCIL_FOLD, .fold = fold}};
    if (!check_table(x, mask, "mask") || !plan_box(&box, x, mask->shape.rank, mask->shape.dims, border, opts))
        return NULL;
    bool mirrors = fold == COMBINE_MAX;
    for (int axis = 0; axis < x->shape.rank && mirrors; axis++)
        box.axes[axis].origin = 1 - box.axes[axis].taps - box.axes[axis].origin;
    return table_of(mirrors ? flipped(mask) : mask, TLF_BOOL, &box.plan.table)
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
