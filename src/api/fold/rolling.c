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
    if ((asked.before < 0 && asked.before != TLF_EDGE) || (asked.after < 0 && asked.after != TLF_EDGE))
        return FAIL(TLF_ERROR_VALUE, "the window reaches %" PRId64 " %s, which is below 0",
                    asked.before < 0 && asked.before != TLF_EDGE ? asked.before : asked.after,
                    asked.before < 0 && asked.before != TLF_EDGE ? "before" : "after");
    if (asked.min_count < 0)
        return FAIL(TLF_ERROR_VALUE, "min_count %" PRId64 " is below 0", asked.min_count);
    if (asked.before >= 0 && asked.after >= 0 && asked.min_count - 1 - asked.before > asked.after)
        return FAIL(TLF_ERROR_VALUE, "min_count %" PRId64 " is more than the window's %" PRId64 " values",
                    asked.min_count, asked.before + asked.after + 1);
    return true;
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
    if (fold->id == COMBINE_VAR || fold->id == COMBINE_STD)
        return (int64_t)fmin(fmax(fold->ddof, 0), 0x1p62) + 1;
    return fold->id != COMBINE_SUM && fold->id != COMBINE_PROD;
}

/* Integers become floats so that a short window can give NaN, but an extreme must be one of the elements. */
static const tlf_array *exact_extremes(const tlf_array *x, int64_t min_count)
{
    tlf_dtype dtype = statistic_type(x, x->dtype);
    if (DTYPES[x->dtype].size < DTYPES[dtype].size)
        return tlf_cast(x, dtype);
    if (min_count <= 1)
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
                                    "min_count 1 the result is %s",
                                    bits, DTYPES[dtype].name, DTYPES[x->dtype].name);
}

static tlf_array *rolling(const tlf_array *x, tlf_op op, int axis, rolling_window asked, const tlf_rolling_opts *opts)
{
    tlf_rolling_opts options;
    combiner_id id;
    if (!options_read(&options, sizeof options, opts) || !combiner_of_op(&id, op, TLF_STD) ||
        !shape_axis(&x->shape, &axis) || !check_window(asked) || !check_ddof(options.ddof))
        return NULL;
    if (op == TLF_COUNT)
        x = tlf_equal(x, x);
    else if (!dtype_is_inexact(x->dtype))
        x = op == TLF_MIN || op == TLF_MAX ? exact_extremes(x, asked.min_count)
                                           : tlf_cast(x, statistic_type(x, x->dtype));

    combiner fold;
    if (!x || !combiner_plan(&fold, id, x->dtype, TLF_DTYPE_AUTO, array_has_f64(x)))
        return NULL;
    fold.ddof = options.ddof;
    return scoped(array_rolling(x, &fold, axis, window_within(asked, x->shape.dims[axis], least_count(&fold))));
}

tlf_array *tlf_rolling(const tlf_array *x, tlf_op op, int axis, int64_t before, int64_t after, int64_t min_count,
                       const tlf_rolling_opts *opts)
{
    return x ? COMPOSE("rolling", rolling(x, op, axis, (rolling_window){before, after, min_count}, opts)) : NULL;
}
