/* The filters that fold or rank the elements of a box. */
#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/fold_input.h"
#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/image/stencil.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { LONG_SIDE = 32, LONG_RANKED_SIDE = 64 }; /* past these, a rolling window beats reading every tap */
enum {
    LARGE_MASK = 49
}; /* past this, a rank waits to learn which taps count, since its cost grows with their square */

typedef struct box_filter {
    stencil plan;
    tlf_filter_opts options;
    tlf_dtype dtype;
    stencil_axis axes[TLF_MAX_RANK];
    int64_t taps; /* in all, or more than MOST_TAPS */
} box_filter;

/* The options have been read. */
static bool plan_box(box_filter *box, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border)
{
    bool averages = box->plan.kind == STENCIL_FOLD && box->plan.fold == COMBINE_MEAN;
    if (!check_last_axes(x, rank, TLF_MAX_RANK, "there are sizes") || !check_list(rank, sizes, "sizes") ||
        !(averages || check_real(x)) || !window_axes(box->axes, x, rank, sizes, box->options.origins))
        return false;
    box->dtype = box->dtype ? box->dtype : averages ? smooth_type(x) : x->dtype;
    box->taps = 1;
    for (int axis = 0; axis < x->shape.rank; axis++)
        box->taps = min64(box->taps * box->axes[axis].taps, (int64_t)MOST_TAPS + 1);
    return stencil_set_border(&box->plan, box->dtype, BORDER_OF(border, box->options));
}

static bool read_options(box_filter *box, const tlf_filter_opts *opts)
{
    return options_read(&box->options, sizeof box->options, opts);
}

static tlf_array *fold_by_rolling(const box_filter *box, const tlf_array *x, const stencil_axis *axes, int axis)
{
    int64_t taps = axes[axis].taps;
    tlf_array *padded = COMPOSE("pad", stencil_pad(&box->plan, x, box->dtype, axes));
    combiner fold = {.id = box->plan.fold, .given = box->dtype, .input = box->dtype, .result = box->dtype};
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
    return axes[axis].taps > LONG_SIDE ? fold_by_rolling(box, x, axes, axis)
                                       : stencil_run(&box->plan, x, box->dtype, axes);
}

static tlf_array *fold_box(combiner_id fold, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                           const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {STENCIL_FOLD, .fold = fold}};
    if (!read_options(&box, opts) || !plan_box(&box, x, rank, sizes, border))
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

static tlf_array *rolling_rank(const tlf_array *padded, int axis, stencil_axis line, int64_t order)
{
    tlf_array *ranked =
        tlf_rolling_quantile(padded, (double)order / (double)(line.taps - 1), axis, 0, line.taps - 1, line.taps,
                             TLF_OPTS(tlf_rolling_quantile_opts, .method = TLF_QUANTILE_NEAREST));
    return tlf_slice(ranked, axis, 0, line.results, 1);
}

/* A rolling quantile takes floats. Integers that are too wide for those go by their places among all the elements. */
static tlf_array *rank_by_rolling(const box_filter *box, const tlf_array *x, int axis)
{
    tlf_dtype real = smooth_type(x);
    bool is_exact = dtype_is_inexact(x->dtype) || DTYPES[x->dtype].size < DTYPES[real].size;
    tlf_array *padded = stencil_pad(&box->plan, x, x->dtype, box->axes);
    if (is_exact)
        return tlf_contiguous(
            as_type(rolling_rank(as_type(padded, real), axis, box->axes[axis], box->plan.order), x->dtype));
    tlf_array *sorted = tlf_sort(flattened(padded), 0, NULL), *places = tlf_searchsorted(sorted, padded, 0, NULL);
    tlf_array *chosen = rolling_rank(places, axis, box->axes[axis], box->plan.order);
    return reshaped(gather_along(sorted, 0, flattened(as_type(chosen, TLF_I64))), x->shape);
}

static bool set_order(box_filter *box, int64_t order)
{
    box->plan.order = order;
    if (box->taps > MOST_TAPS)
        return FAIL(TLF_ERROR_VALUE, "the window has more than %d elements", MOST_TAPS);
    return (order >= 0 && order < box->taps) ||
           FAIL(TLF_ERROR_VALUE, "order %" PRId64 " is outside 0 to %" PRId64, order, box->taps - 1);
}

static tlf_array *run_rank(box_filter *box, const tlf_array *x)
{
    int line = only_window_axis(box->axes, x->shape.rank);
    if (line < 0 || box->taps <= LONG_RANKED_SIDE || array_is_empty(x))
        return stencil_run(&box->plan, x, box->dtype, box->axes);
    int64_t padded_size = tlf_size(x) / x->shape.dims[line] * (x->shape.dims[line] + box->taps);
    bool has_room = DTYPES[x->dtype].size < 4 || dtype_is_inexact(x->dtype) || padded_size <= 1 << 24;
    bool floats_count_exactly = array_has_f64(x) || (box->taps <= 1 << 20 && has_room);
    return floats_count_exactly ? rank_by_rolling(box, x, line) : stencil_run(&box->plan, x, box->dtype, box->axes);
}

/* A NULL `order` is the middle. */
static tlf_array *rank_box(const tlf_array *x, int rank, const int64_t *sizes, const int64_t *order, tlf_border border,
                           const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {.kind = STENCIL_RANK}};
    if (!read_options(&box, opts) || !plan_box(&box, x, rank, sizes, border))
        return NULL;
    return set_order(&box, order ? *order : box.taps / 2) ? run_rank(&box, x) : NULL;
}

tlf_array *tlf_median_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                             const tlf_filter_opts *opts)
{
    return x ? COMPOSE("median_filter", rank_box(x, rank, sizes, NULL, border, opts)) : NULL;
}

tlf_array *tlf_rank_filter(const tlf_array *x, int rank, const int64_t *sizes, int64_t order, tlf_border border,
                           const tlf_filter_opts *opts)
{
    return x ? COMPOSE("rank_filter", rank_box(x, rank, sizes, &order, border, opts)) : NULL;
}

static bool plan_mask(box_filter *box, const tlf_array *x, const tlf_array *mask, tlf_border border)
{
    return check_table(x, mask, "mask") && plan_box(box, x, mask->shape.rank, mask->shape.dims, border);
}

static tlf_array *rank_mask(const tlf_array *x, const tlf_array *mask, int64_t order, tlf_border border,
                            const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {.kind = STENCIL_RANK}};
    if (!read_options(&box, opts) || !plan_mask(&box, x, mask, border) || !set_order(&box, order))
        return NULL;
    if (box.taps > LARGE_MASK) {
        tlf_array *chosen = nonzero_positions(mask);
        if (!chosen || order < tlf_size(chosen))
            return chosen ? stencil_run_chosen(&box.plan, x, box.axes, chosen) : NULL;
    }
    return table_of(mask, TLF_BOOL, &box.plan.table) ? stencil_run(&box.plan, x, box.dtype, box.axes) : NULL;
}

tlf_array *tlf_masked_rank_filter(const tlf_array *x, const tlf_array *mask, int64_t order, tlf_border border,
                                  const tlf_filter_opts *opts)
{
    return x && mask ? COMPOSE("masked_rank_filter", rank_mask(x, mask, order, border, opts)) : NULL;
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
    if (!read_options(&box, opts) || (box.options.heights && !plan_heights(&box, x, mask)) ||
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
