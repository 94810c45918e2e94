#include "api/fold/rolling.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/fold_input.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "core/integers.h"
#include "engine/scope.h"
#include "engine/transfer.h"

bool check_window(rolling_window asked)
{
    bool has_ends = asked.before != TLF_EDGE && asked.after != TLF_EDGE;
    if (has_ends && asked.before < -asked.after)
        return FAIL(TLF_ERROR_VALUE, "a window from %" PRId64 " before to %" PRId64 " after ends before it starts",
                    asked.before, asked.after);
    if (asked.min_count < 0)
        return FAIL(TLF_ERROR_VALUE, "min_count %" PRId64 " is below 0", asked.min_count);
    if (has_ends && asked.min_count > 0 &&
        (uint64_t)asked.min_count - 1 > (uint64_t)asked.before + (uint64_t)asked.after)
        return FAIL(TLF_ERROR_VALUE, "min_count %" PRId64 " is more than the window's %" PRId64 " values",
                    asked.min_count, asked.before + asked.after + 1);
    return true;
}

static bool falls_short(int64_t reach)
{
    return reach < 0 && reach != TLF_EDGE;
}

const tlf_array *move_under_window(const tlf_array *x, int axis, rolling_window *asked)
{
    bool is_behind = falls_short(asked->after);
    int64_t *near = is_behind ? &asked->after : &asked->before, *far = is_behind ? &asked->before : &asked->after;
    if (!x || !falls_short(*near))
        return x;
    int64_t length = x->shape.dims[axis], distance = min64(-*near, length), widths[2][TLF_MAX_RANK] = {{0}};
    *far += *far == TLF_EDGE ? 0 : *near;
    *near = 0;
    widths[!is_behind][axis] = distance;
    tlf_array *kept = tlf_slice(x, axis, is_behind ? 0 : distance, is_behind ? length - distance : length, 1);
    return tlf_pad_with(kept, x->shape.rank, widths[0], widths[1], tlf_real(x, NAN));
}

static int64_t within(int64_t reach, int64_t length)
{
    return min64(reach == TLF_EDGE ? INT64_MAX : reach, max64(length - 1, 0));
}

rolling_window window_within(rolling_window asked, int64_t length, int64_t least)
{
    return (rolling_window){within(asked.before, length), within(asked.after, length),
                            min64(max64(asked.min_count, least), length + 1)};
}

/* The fewest values for which the combiner has a result. */
static int64_t least_count(const combiner *fold)
{
    if (fold->id == COMBINE_VAR || fold->id == COMBINE_STD || fold->id == COMBINE_COV)
        return (int64_t)fmin(fmax(fold->ddof, 0), 0x1p62) + 1;
    return fold->id != COMBINE_SUM && fold->id != COMBINE_PROD;
}

/* Integers become floats so that a short window can give NaN, but an extreme must be one of the elements. */
static const tlf_array *exact_extremes(const tlf_array *x, rolling_window asked)
{
    tlf_dtype dtype = statistic_type(x, x->dtype);
    if (DTYPES[x->dtype].size < DTYPES[dtype].size)
        return tlf_cast(x, dtype);
    if (asked.min_count <= 1 && !falls_short(asked.before) && !falls_short(asked.after))
        return x;
    int bits = dtype == TLF_F64 ? DBL_MANT_DIG : FLT_MANT_DIG;
    tlf_array *beyond = tlf_greater(x, tlf_int(x, INT64_C(1) << bits));
    if (DTYPES[x->dtype].kind == KIND_SIGNED)
        beyond = tlf_logical_or(beyond, tlf_less(x, tlf_int(x, -(INT64_C(1) << bits))));
    uint64_t would_round;
    if (!read_integer(tlf_any(beyond, TLF_ALL_AXES, NULL), &would_round))
        return NULL;
    return !would_round ? tlf_cast(x, dtype)
                        : FAIL_NULL(TLF_ERROR_VALUE,
                                    "values past 2^%d would be rounded in the %s that a short window's NaN needs; with "
                                    "min_count 1, and its own element in it, the result is %s",
                                    bits, DTYPES[dtype].name, DTYPES[x->dtype].name);
}

/* The window has been moved under. */
static tlf_array *roll(const tlf_array *x, combiner_id id, int axis, rolling_window asked, double ddof)
{
    combiner fold;
    if (!x || !combiner_plan(&fold, id, x->dtype, TLF_DTYPE_AUTO, array_has_f64(x)))
        return NULL;
    fold.ddof = ddof;
    return scoped(array_rolling(x, &fold, axis, window_within(asked, x->shape.dims[axis], least_count(&fold))));
}

static tlf_array *rolling(const tlf_array *x, tlf_op op, int axis, rolling_window asked, const tlf_rolling_opts *opts)
{
    tlf_rolling_opts options;
    combiner_id id;
    if (!options_read(&options, sizeof options, opts) || !combiner_of_op(&id, op, TLF_STD) ||
        !shape_axis(&x->shape, &axis) || !check_window(asked) || !check_ddof(options.ddof))
        return NULL;
    if (!dtype_is_inexact(x->dtype))
        x = op == TLF_MIN || op == TLF_MAX ? exact_extremes(x, asked) : tlf_cast(x, statistic_type(x, x->dtype));
    x = move_under_window(x, axis, &asked);
    return roll(op == TLF_COUNT ? tlf_equal(x, x) : x, id, axis, asked, options.ddof);
}

tlf_array *tlf_rolling(const tlf_array *x, tlf_op op, int axis, int64_t before, int64_t after, int64_t min_count,
                       const tlf_rolling_opts *opts)
{
    return x ? COMPOSE("rolling", rolling(x, op, axis, (rolling_window){before, after, min_count}, opts)) : NULL;
}

/* The two travel as the parts of complex numbers, so that one load reads both, and a NaN in either empties the place.
 */
static tlf_array *rolling_pair(const tlf_array *x, const tlf_array *y, int axis, rolling_window asked,
                               const tlf_rolling_opts *opts, bool correlates)
{
    tlf_rolling_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_real(x) || !check_real(y) || !check_window(asked) ||
        !check_ddof(options.ddof))
        return NULL;
    tlf_dtype dtype = statistic_type(x, common_type(x, y));
    const tlf_array *pairs = tlf_from_parts(as_type(x, computed_type(dtype)), as_type(y, computed_type(dtype)));
    if (!pairs || !shape_axis(&pairs->shape, &axis))
        return NULL;
    pairs = move_under_window(pairs, axis, &asked);
    tlf_array *result = roll(pairs, COMBINE_COV, axis, asked, options.ddof), *empty = tlf_isnan(pairs);
    for (int side = 0; correlates && side < 2; side++) {
        tlf_array *values = tlf_where(empty, tlf_real(x, NAN), (side ? tlf_imag_part : tlf_real_part)(pairs));
        result = tlf_div(result, roll(values, COMBINE_STD, axis, asked, 0));
    }
    return as_type(correlates ? tlf_clip(result, tlf_int(x, -1), tlf_int(x, 1)) : result, dtype);
}

tlf_array *tlf_rolling_cov(const tlf_array *x, const tlf_array *y, int axis, int64_t before, int64_t after,
                           int64_t min_count, const tlf_rolling_opts *opts)
{
    rolling_window asked = {before, after, min_count};
    return x && y ? COMPOSE("rolling_cov", rolling_pair(x, y, axis, asked, opts, false)) : NULL;
}

tlf_array *tlf_rolling_corr(const tlf_array *x, const tlf_array *y, int axis, int64_t before, int64_t after,
                            int64_t min_count)
{
    rolling_window asked = {before, after, min_count};
    return x && y ? COMPOSE("rolling_corr", rolling_pair(x, y, axis, asked, NULL, true)) : NULL;
}
