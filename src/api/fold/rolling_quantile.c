/* A short window is sorted outright. For a long one, each line is cut into blocks that overlap by a window, so that
 * every window lies in one. The blocks are sorted once, and the kernels then work with ranks in them. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/fold/rolling.h"
#include "backend/fold.h"
#include "core/integers.h"
#include "engine/scope.h"

enum {
    WINDOWS_IN_STEP = 3,   /* so a third of the elements are sorted twice */
    LEAST_CPU_STEP = 2048, /* each block costs a radix sort a table of counts */
};

static tlf_array *short_quantiles(const tlf_array *x, int axis, const window_quantile *wanted)
{
    int64_t length = x->shape.dims[axis], inner = layout_dense(&x->shape).strides[axis];
    tlf_array *result = scoped(array_new(x->context, x->dtype, &x->shape));
    buffer *in = result ? array_packed(x) : NULL;
    bool queued = in && launch_short_quantiles(x->context, array_buffer(result), in,
                                               (fold_extent){tlf_size(x) / length / inner, length, inner}, wanted);
    buffer_release(in);
    return queued ? result : NULL;
}

static sorted_blocks plan_blocks(const tlf_array *lines, rolling_window reach)
{
    int64_t length = last_dim(lines), width = min64(reach.before + reach.after + 1, length),
            starts = length - width + 1;
    int64_t longest_step =
        max64(WINDOWS_IN_STEP * width, context_traits(lines->context)->gpu_shape ? 0 : LEAST_CPU_STEP);
    int64_t in_line = ceil_div(starts, longest_step), step = ceil_div(starts, in_line);
    return (sorted_blocks){.lines = tlf_size(lines) / length,
                           .line_length = length,
                           .in_line = in_line,
                           .length = step + width - 1,
                           .step = step};
}

/* (lines, blocks, length). The last block of a line is filled out with its last element, which no window reads. */
static tlf_array *cut_blocks(const tlf_array *lines, const sorted_blocks *plan)
{
    tlf_array *rows = reshaped(lines, (shape){3, {plan->lines, 1, plan->line_length}});
    if (plan->in_line == 1)
        return rows;
    shape dims = {3, {1, plan->in_line, plan->length}};
    tlf_array *places = scoped(array_positions(lines->context, &dims, &(layout){0, {0, plan->step, 1}}));
    rows = tlf_broadcast_to(tlf_contiguous(rows), 3, (int64_t[]){plan->lines, plan->in_line, plan->line_length});
    return gather_along(rows, 2, tlf_minimum(places, tlf_int(lines, plan->line_length - 1)));
}

/* Along the last axis. `lines` may be NULL. */
static tlf_array *long_quantiles(const tlf_array *lines, const window_quantile *wanted)
{
    if (!lines)
        return NULL;
    sorted_blocks plan = plan_blocks(lines, wanted->reach);
    int64_t size = plan.lines * plan.in_line * plan.length;
    if (size > MOST_IN_BLOCKS)
        return FAIL_NULL(TLF_ERROR_VALUE, "long windows need %" PRId64 " elements ranked, and the most is %d", size,
                         MOST_IN_BLOCKS);
    tlf_array *blocks = cut_blocks(lines, &plan), *values = NULL, *origins = NULL;
    tlf_array *places = tlf_arange(lines->context, TLF_U32, 0, plan.length, 1);
    if (!blocks || tlf_sort_by_key(blocks, tlf_broadcast_to(places, 3, blocks->shape.dims), 2, &values, &origins, NULL))
        return NULL;
    tlf_release(blocks);

    tlf_array *result = scoped(array_new(lines->context, lines->dtype, &lines->shape));
    bool queued = result && (plan.values = array_packed(values)) && (plan.origins = array_packed(origins)) &&
                  launch_long_quantiles(lines->context, array_buffer(result), &plan, wanted);
    buffer_release(plan.origins);
    buffer_release(plan.values);
    return queued ? result : NULL;
}

static tlf_array *rolling_quantile(const tlf_array *x, double q, int axis, rolling_window asked,
                                   const tlf_rolling_quantile_opts *opts)
{
    tlf_rolling_quantile_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis) || !check_window(asked) ||
        !check_real(x))
        return NULL;
    if (!(q >= 0 && q <= 1))
        return FAIL_NULL(TLF_ERROR_VALUE, "the quantile %g is outside 0 to 1", q);
    if (options.method < TLF_QUANTILE_LINEAR || options.method > TLF_QUANTILE_MIDPOINT)
        return FAIL_NULL(TLF_ERROR_VALUE, "method %d is not linear, lower, higher, nearest or midpoint",
                         (int)options.method);
    tlf_dtype dtype = statistic_type(x, x->dtype);
    if (array_is_empty(x))
        return scoped(array_new(x->context, dtype, &x->shape));

    if (!(x = move_under_window(as_type(x, computed_type(dtype)), axis, &asked)))
        return NULL;
    window_quantile wanted = {x->dtype, window_within(asked, x->shape.dims[axis], 1), q, options.method};
    return as_type(wanted.reach.before + wanted.reach.after < WIDEST_SHORT_QUANTILE
                       ? short_quantiles(x, axis, &wanted)
                       : tlf_swap_axes(long_quantiles(tlf_swap_axes(x, axis, -1), &wanted), axis, -1),
                   dtype);
}

tlf_array *tlf_rolling_quantile(const tlf_array *x, double q, int axis, int64_t before, int64_t after,
                                int64_t min_count, const tlf_rolling_quantile_opts *opts)
{
    rolling_window asked = {before, after, min_count};
    return x ? COMPOSE("rolling_quantile", rolling_quantile(x, q, axis, asked, opts)) : NULL;
}
