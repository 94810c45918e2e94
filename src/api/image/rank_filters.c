/* The filters that choose an element of a window by its rank. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/image/box.h"
#include "api/image/padded.h"
#include "engine/scope.h"

enum {
    LONG_SIDE = 64,  /* past this, a rolling quantile beats reading every tap */
    LARGE_MASK = 49, /* past this, it pays to wait and learn which taps count */
};

static tlf_array *rolling_rank(const tlf_array *padded, int axis, stencil_axis line, int64_t order)
{
    tlf_array *ranked =
        tlf_rolling_quantile(padded, (double)order / (double)(line.taps - 1), axis, 0, line.taps - 1, line.taps,
                             TLF_OPTS(tlf_rolling_quantile_opts, .method = TLF_QUANTILE_NEAREST));
    return tlf_slice(ranked, axis, 0, line.results, 1);
}

/* A rolling quantile takes floats. Integers that are too wide for those go by their places among all the elements. */
static tlf_array *rank_by_rolling(const stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    int axis = only_window_axis(axes, x->shape.rank);
    tlf_dtype real = smooth_type(x);
    bool is_exact = dtype_is_inexact(dtype) || DTYPES[dtype].size < DTYPES[real].size;
    tlf_array *padded = stencil_pad(plan, x, dtype, axes);
    if (is_exact)
        return tlf_contiguous(as_type(rolling_rank(as_type(padded, real), axis, axes[axis], plan->order), dtype));
    tlf_array *sorted = tlf_sort(flattened(padded), 0, NULL), *places = tlf_searchsorted(sorted, padded, 0, NULL);
    tlf_array *chosen = rolling_rank(places, axis, axes[axis], plan->order);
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
    if (line < 0 || box->taps <= LONG_SIDE || array_is_empty(x))
        return stencil_run(&box->plan, x, box->dtype, box->axes);
    int64_t padded_size = tlf_size(x) / x->shape.dims[line] * (x->shape.dims[line] + box->taps);
    bool has_room = DTYPES[x->dtype].size < 4 || dtype_is_inexact(x->dtype) || padded_size <= 1 << 24;
    bool floats_count_exactly = array_has_f64(x) || (box->taps <= 1 << 20 && has_room);
    return floats_count_exactly ? stencil_in_strips(rank_by_rolling, &box->plan, x, box->dtype, box->axes)
                                : stencil_run(&box->plan, x, box->dtype, box->axes);
}

/* A NULL `order` is the middle. */
static tlf_array *rank_box(const tlf_array *x, int rank, const int64_t *sizes, const int64_t *order, tlf_border border,
                           const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {.kind = STENCIL_RANK}};
    if (!read_box_options(&box, opts) || !plan_box(&box, x, rank, sizes, border))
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

static tlf_array *rank_mask(const tlf_array *x, const tlf_array *mask, int64_t order, tlf_border border,
                            const tlf_filter_opts *opts)
{
    box_filter box = {.plan = {.kind = STENCIL_RANK}};
    if (!read_box_options(&box, opts) || !plan_mask(&box, x, mask, border) || !set_order(&box, order))
        return NULL;
    if (box.taps > LARGE_MASK && !array_is_empty(x)) {
        if (!(box.plan.chosen = nonzero_positions(mask)))
            return NULL;
        if (order < tlf_size(box.plan.chosen))
            return stencil_in_strips(stencil_run_listed, &box.plan, x, box.dtype, box.axes);
        box.plan.chosen = NULL;
    }
    return table_of(mask, TLF_BOOL, &box.plan.table) ? stencil_run(&box.plan, x, box.dtype, box.axes) : NULL;
}

tlf_array *tlf_masked_rank_filter(const tlf_array *x, const tlf_array *mask, int64_t order, tlf_border border,
                                  const tlf_filter_opts *opts)
{
    return x && mask ? COMPOSE("masked_rank_filter", rank_mask(x, mask, order, border, opts)) : NULL;
}
