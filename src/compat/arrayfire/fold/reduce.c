/* Reductions: along a dim, of a whole array, and by key. */
#include <inttypes.h>

#include "common/types.h"

typedef tlf_array *reduction(const tlf_array *, tlf_axes, const tlf_reduce_opts *);

static reduction *const REDUCTIONS[] = {
    [TLF_SUM] = tlf_sum, [TLF_PROD] = tlf_prod,     [TLF_MIN] = tlf_min,
    [TLF_MAX] = tlf_max, [TLF_ARGMIN] = tlf_argmin, [TLF_ARGMAX] = tlf_argmax,
    [TLF_ANY] = tlf_any, [TLF_ALL] = tlf_all,       [TLF_COUNT_NONZERO] = tlf_count_nonzero,
};

static bool picks(tlf_op op)
{
    return op == TLF_MIN || op == TLF_MAX || op == TLF_ARGMIN || op == TLF_ARGMAX;
}

static tlf_op position_op(tlf_op op)
{
    return op == TLF_MIN ? TLF_ARGMIN : TLF_ARGMAX;
}

static tlf_dtype result_type(tlf_op op, const tlf_array *x)
{
    return picks(op)                         ? tlf_dtype_of(x)
           : op == TLF_COUNT_NONZERO         ? TLF_U32
           : op == TLF_SUM || op == TLF_PROD ? type_of(x)->sum
                                             : TLF_BOOL;
}

static tlf_reduce_opts options_for(tlf_op op, tlf_dtype type)
{
    return (tlf_reduce_opts){sizeof(tlf_reduce_opts), .keepdims = true, .skip_nan = picks(op),
                             .dtype = op == TLF_SUM || op == TLF_PROD ? type : TLF_DTYPE_AUTO};
}

/* Sums and products of b8 take each byte as true or false. */
static tlf_array *terms(tlf_op op, const tlf_array *x)
{
    return picks(op) ? (tlf_array *)x : as_truth(x);
}

static tlf_array *fold(tlf_op op, const tlf_array *x, tlf_axes axes, tlf_dtype type)
{
    tlf_reduce_opts options = options_for(op, type);
    return as_type(REDUCTIONS[op](terms(op, x), axes, &options), type);
}

/* A result wider than its elements is there to count them, and must reach that far. */
static bool check_reach(tlf_op op, const tlf_array *x, int64_t length)
{
    bool counts = op == TLF_COUNT_NONZERO || (op == TLF_SUM && type_of(x)->sum != tlf_dtype_of(x));
    return !counts || check_countable(length, result_type(op, x));
}

static tlf_array *position_of(tlf_op op, const tlf_array *x, int axis)
{
    return fold(position_op(op), ordering(x), TLF_AXIS(axis), TLF_I64);
}

/* A product of b8 is b8, but by key it is u32. */
static tlf_op keeping_bool(tlf_op op, const tlf_array *x)
{
    return op == TLF_PROD && type_of(x)->code == b8 ? TLF_ALL : op;
}

static tlf_array *reduce(tlf_op op, const tlf_array *x, int axis)
{
    op = keeping_bool(op, x);
    if (tlf_size(x) == 0)
        return as_type(x, result_type(op, x));
    if (picks(op) && is_complex(x))
        return tlf_take_along_axis(x, axis, position_of(op, x, axis));
    return check_reach(op, x, shape_of(x).axes[axis]) ? fold(op, x, TLF_AXIS(axis), result_type(op, x)) : NULL;
}

static bool check_has_elements(const tlf_array *x)
{
    return CHECK(tlf_size(x) > 0, AF_ERR_SIZE, "an array of dims %s has no element to pick", DIMS_TEXT(shape_of(x)));
}

/* A result that will be a double is `wide`: integers then add up in 64 bits. */
static tlf_array *reduce_all(tlf_op op, const tlf_array *x, bool wide)
{
    op = keeping_bool(op, x);
    if (picks(op) && !check_has_elements(x))
        return NULL;
    if (picks(op) && is_complex(x))
        return reduce(op, along(x, 0), 0);
    tlf_dtype type = result_type(op, x);
    if (wide && !picks(op) && (type == TLF_I32 || type == TLF_U32))
        type = type == TLF_I32 || op == TLF_COUNT_NONZERO ? TLF_I64 : TLF_U64;
    return wide || check_reach(op, x, tlf_size(x)) ? fold(op, x, TLF_ALL_AXES, type) : NULL;
}

static bool reduce_by_key(af_array *keys_out, af_array *values_out, tlf_op op, const tlf_array *keys,
                          const tlf_array *x, int axis)
{
    int64_t length = shape_of(x).axes[axis];
    if (!check_line(keys, "the array of keys") || !check_reach(op, x, length) ||
        !CHECK(tlf_size(keys) == length, AF_ERR_SIZE, "%" PRId64 " keys do not match dim %d of %s", tlf_size(keys),
               AXIS(axis), DIMS_TEXT(shape_of(x))))
        return false;
    bool by_magnitude = picks(op) && is_complex(x);
    tlf_reduce_opts options = options_for(op, result_type(op, x));
    tlf_array *run_keys, *reduced;
    tlf_reduce_by_key(vector_of(keys), by_magnitude ? ordering(x) : terms(op, x), by_magnitude ? position_op(op) : op,
                      axis, &run_keys, &reduced, &options);
    reduced = by_magnitude ? tlf_take_along_axis(x, axis, reduced) : as_type(reduced, result_type(op, x));
    return give_both(keys_out, values_out, (tlf_array *[]){along(run_keys, AXIS(0)), reduced});
}

#define REDUCTION(op, along_dim, to_number, to_array, by_key)                                             \
    af_err along_dim(af_array *out, af_array in, int dim)                                                 \
    {                                                                                                     \
        return GIVE(out, reduce(op, operand(in), read_axis(dim)));                                        \
    }                                                                                                     \
    af_err to_number(double *real, double *imaginary, af_array in)                                        \
    {                                                                                                     \
        return CALL(put_number(real, imaginary, reduce_all(op, operand(in), true)));                      \
    }                                                                                                     \
    af_err to_array(af_array *out, af_array in)                                                           \
    {                                                                                                     \
        return GIVE(out, reduce_all(op, operand(in), false));                                             \
    }                                                                                                     \
    af_err by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim)          \
    {                                                                                                     \
        return CALL(reduce_by_key(keys_out, values_out, op, operand(keys), operand(in), read_axis(dim))); \
    }

REDUCTION(TLF_SUM, af_sum, af_sum_all, af_sum_all_array, af_sum_by_key)
REDUCTION(TLF_PROD, af_product, af_product_all, af_product_all_array, af_product_by_key)
REDUCTION(TLF_MIN, af_min, af_min_all, af_min_all_array, af_min_by_key)
REDUCTION(TLF_MAX, af_max, af_max_all, af_max_all_array, af_max_by_key)
REDUCTION(TLF_ALL, af_all_true, af_all_true_all, af_all_true_all_array, af_all_true_by_key)
REDUCTION(TLF_ANY, af_any_true, af_any_true_all, af_any_true_all_array, af_any_true_by_key)
REDUCTION(TLF_COUNT_NONZERO, af_count, af_count_all, af_count_all_array, af_count_by_key)

static tlf_array *without_nan(af_array in, double substitute)
{
    tlf_array *x = operand(in);
    return type_of(x)->kind < FLOATING ? x : tlf_where(tlf_isnan(x), tlf_real(x, substitute), x);
}

#define REDUCTION_WITHOUT_NAN(op, along_dim, to_number, to_array, by_key)                                           \
    af_err along_dim(af_array *out, af_array in, int dim, double substitute)                                        \
    {                                                                                                               \
        return GIVE(out, reduce(op, without_nan(in, substitute), read_axis(dim)));                                  \
    }                                                                                                               \
    af_err to_number(double *real, double *imaginary, af_array in, double substitute)                               \
    {                                                                                                               \
        return CALL(put_number(real, imaginary, reduce_all(op, without_nan(in, substitute), true)));                \
    }                                                                                                               \
    af_err to_array(af_array *out, af_array in, double substitute)                                                  \
    {                                                                                                               \
        return GIVE(out, reduce_all(op, without_nan(in, substitute), false));                                       \
    }                                                                                                               \
    af_err by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim, double substitute) \
    {                                                                                                               \
        return CALL(                                                                                                \
            reduce_by_key(keys_out, values_out, op, operand(keys), without_nan(in, substitute), read_axis(dim)));   \
    }

REDUCTION_WITHOUT_NAN(TLF_SUM, af_sum_nan, af_sum_nan_all, af_sum_nan_all_array, af_sum_by_key_nan)
REDUCTION_WITHOUT_NAN(TLF_PROD, af_product_nan, af_product_nan_all, af_product_nan_all_array, af_product_by_key_nan)

static bool pick(af_array *values, af_array *positions, tlf_op op, const tlf_array *x, int axis)
{
    int64_t length = shape_of(x).axes[axis];
    if (tlf_size(x) == 0)
        return give_both(values, positions, (tlf_array *[]){(tlf_array *)x, tlf_cast(x, TLF_U32)});
    tlf_array *found = position_of(op, x, axis);
    return give_both(values, positions,
                     (tlf_array *[]){tlf_take_along_axis(x, axis, found), as_positions(found, length)});
}

af_err af_imin(af_array *values, af_array *positions, af_array in, int dim)
{
    return CALL(pick(values, positions, TLF_MIN, operand(in), read_axis(dim)));
}

af_err af_imax(af_array *values, af_array *positions, af_array in, int dim)
{
    return CALL(pick(values, positions, TLF_MAX, operand(in), read_axis(dim)));
}

static bool pick_from_all(double *real, double *imaginary, unsigned *position, tlf_op op, const tlf_array *x)
{
    if (!CHECK_PLACE(position) || !check_has_elements(x) || !check_countable(tlf_size(x), TLF_U32))
        return false;
    uint64_t found = read_number(fold(position_op(op), ordering(x), TLF_ALL_AXES, TLF_I64)).bits;
    for (int64_t axis = RANK - 1, rest = (int64_t)found; axis >= 0 && x; axis--) {
        int64_t length = tlf_dims(x)[axis];
        x = tlf_select(x, (int)axis, rest % length);
        rest /= length;
    }
    return put_number(real, imaginary, x) && PUT(position, (unsigned)found);
}

af_err af_imin_all(double *real, double *imaginary, unsigned *position, af_array in)
{
    return CALL(pick_from_all(real, imaginary, position, TLF_MIN, operand(in)));
}

af_err af_imax_all(double *real, double *imaginary, unsigned *position, af_array in)
{
    return CALL(pick_from_all(real, imaginary, position, TLF_MAX, operand(in)));
}

/* What lies past a line's own length becomes its first value, and loses the tie by coming later. A line of no length
 * gives the lowest value. */
static bool pick_from_ragged(af_array *values, af_array *positions, const tlf_array *x, const tlf_array *lengths,
                             int axis)
{
    dim4 lines = shape_of(x);
    tlf_array *places = along(tlf_arange(call_context(), TLF_I64, 0, lines.axes[axis], 1), axis);
    lines.axes[axis] = 1;
    if (!check_same_dims(shape_of(lengths), lines))
        return false;
    tlf_array *beyond = tlf_where(tlf_greater(lengths, tlf_int(lengths, 0)), tlf_slice(x, axis, 0, 1, 1),
                                  extreme(tlf_dtype_of(x), false));
    return pick(values, positions, TLF_MAX, tlf_where(tlf_less(places, lengths), x, beyond), axis);
}

af_err af_max_ragged(af_array *values, af_array *positions, af_array in, af_array lengths, int dim)
{
    return CALL(pick_from_ragged(values, positions, operand(in), operand(lengths), read_axis(dim)));
}
