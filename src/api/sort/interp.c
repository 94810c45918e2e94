#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/sort/sort.h"
#include "backend/sort.h"
#include "engine/scope.h"

/* `knots` and `x` have the type of the parts of `heights` and `beyond`. Any may be NULL. */
static tlf_array *look_up(const tlf_array *x, const tlf_array *knots, const tlf_array *heights, const tlf_array *beyond)
{
    tlf_array *result =
        x && knots && heights && beyond ? scoped(array_new(x->context, heights->dtype, &x->shape)) : NULL;
    if (!result || array_is_empty(result))
        return result;
    expression sought;
    if (!array_input(x, x->dtype, "interp", &sought))
        return NULL;
    polyline line = {.dtype = heights->dtype, .length = last_dim(knots)};
    bool queued = (line.knots = array_packed(knots)) && (line.heights = array_packed(heights)) &&
                  (line.beyond = array_packed(beyond)) &&
                  launch_interp(x->context, array_buffer(result), &sought, &line);
    buffer_release(line.beyond);
    buffer_release(line.heights);
    buffer_release(line.knots);
    expression_release(&sought);
    return queued ? result : NULL;
}

static tlf_array *ends_of(const tlf_array *heights, const tlf_array *left, const tlf_array *right)
{
    if (!heights)
        return NULL;
    tlf_array *ends[] = {left ? flattened(left) : slice_last(heights, 0, 1),
                         right ? flattened(right) : slice_last(heights, -1, TLF_EDGE)};
    return tlf_concat(2, (tlf_array *[]){as_type(ends[0], heights->dtype), as_type(ends[1], heights->dtype)}, 0);
}

/* One period's knots, with a neighbour from the next on either side. */
static tlf_array *look_up_periodic(const tlf_array *x, const tlf_array *knots, const tlf_array *heights, double length)
{
    tlf_array *period = tlf_real(knots, length), *order = NULL;
    tlf_array *sorted = sort_lines(tlf_remainder(knots, period), false, &order);
    if (!sorted)
        return NULL;
    tlf_array *parts[] = {tlf_sub(slice_last(sorted, -1, TLF_EDGE), period), sorted,
                          tlf_add(slice_last(sorted, 0, 1), period)};
    heights = tlf_pad(gather_along(heights, 0, order), 1, (int64_t[]){1}, (int64_t[]){1}, TLF_BORDER_WRAP);
    return look_up(tlf_remainder(x, period), tlf_concat(3, parts, 0), heights, ends_of(heights, NULL, NULL));
}

static bool check_end(const tlf_array *end, const char *what, const tlf_array *heights)
{
    if (!end)
        return true;
    return array_check_context(heights, end, what) &&
           (DTYPES[heights->dtype].kind == KIND_COMPLEX || check_real(end)) &&
           (end->shape.rank == 0 ||
            FAIL(TLF_ERROR_VALUE, "%s has shape %s, and must be one number", what, SHAPE_TEXT(&end->shape)));
}

static tlf_array *interp(const tlf_array *x, const tlf_array *knots, const tlf_array *heights,
                         const tlf_interp_opts *opts)
{
    tlf_interp_opts options;
    if (!options_read(&options, sizeof options, opts) || !array_check_context(x, knots, "knots") ||
        !array_check_context(x, heights, "heights") || !check_real(x) || !check_real(knots) ||
        !check_end(options.left, "left", heights) || !check_end(options.right, "right", heights))
        return NULL;
    if (knots->shape.rank != 1 || !shape_equal(&knots->shape, &heights->shape))
        return FAIL_NULL(TLF_ERROR_VALUE, "knots of shape %s and heights of shape %s are not vectors of one length",
                         SHAPE_TEXT(&knots->shape), SHAPE_TEXT(&heights->shape));
    tlf_dtype dtype = statistic_type(x, dtype_promote(common_type(x, knots), heights->dtype));
    if (array_is_empty(x))
        return scoped(array_new(x->context, dtype, &x->shape));
    if (array_is_empty(knots))
        return FAIL_NULL(TLF_ERROR_VALUE, "there are no knots");

    tlf_dtype real = DTYPES[computed_type(dtype)].real;
    x = as_type(x, real);
    knots = as_type(knots, real);
    heights = as_type(heights, computed_type(dtype));
    return as_type(options.period != 0 ? look_up_periodic(x, knots, heights, fabs(options.period))
                                       : look_up(x, knots, heights, ends_of(heights, options.left, options.right)),
                   dtype);
}

tlf_array *tlf_interp(const tlf_array *x, const tlf_array *knots, const tlf_array *heights, const tlf_interp_opts *opts)
{
    return x && knots && heights ? COMPOSE("interp", interp(x, knots, heights, opts)) : NULL;
}
