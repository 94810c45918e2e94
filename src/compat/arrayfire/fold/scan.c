/* Running results along a dim, and differences. */
#include "common/types.h"

static tlf_array *all_but_last(const tlf_array *x, int axis)
{
    return tlf_slice(x, axis, 0, -1, 1);
}

/* Each element moves one place on, and `identity` starts each run. */
static tlf_array *delayed(const tlf_array *keys, const tlf_array *x, const tlf_array *identity, int axis)
{
    dim4 first = shape_of(x);
    first.axes[axis] = 1;
    tlf_array *continues = tlf_equal(all_but_last(keys, axis), tlf_slice(keys, axis, 1, TLF_EDGE, 1));
    return tlf_concat(
        2, (tlf_array *[]){spread(identity, first), tlf_where(continues, all_but_last(x, axis), identity)}, axis);
}

static tlf_array *scan_magnitudes(const tlf_array *keys, const tlf_array *x, tlf_op op, int axis, bool inclusive)
{
    keys = keys ? keys : filled(shape_of(x), TLF_U8, 0);
    x = inclusive ? x : delayed(keys, x, extreme(tlf_dtype_of(x), op == TLF_MIN), axis);
    return tlf_take_along_axis(x, axis,
                               tlf_scan_by_key(keys, ordering(x), op == TLF_MIN ? TLF_ARGMIN : TLF_ARGMAX, axis,
                                               TLF_OPTS(tlf_scan_opts, .skip_nan = true)));
}

/* Tilefire's own way to skip NaN would start an exclusive scan with NaN, and not with the identity. */
static tlf_array *skipping_nan(const tlf_array *x, tlf_op op)
{
    return type_of(x)->kind == FLOATING ? tlf_where(tlf_isnan(x), extreme(tlf_dtype_of(x), op == TLF_MIN), x)
                                        : (tlf_array *)x;
}

/* `keys` may be NULL. */
static tlf_array *scan(const tlf_array *keys, const tlf_array *x, int axis, af_binary_op code, bool inclusive)
{
    static const tlf_op OPS[] = {
        [AF_BINARY_ADD] = TLF_SUM, [AF_BINARY_MUL] = TLF_PROD, [AF_BINARY_MIN] = TLF_MIN, [AF_BINARY_MAX] = TLF_MAX};
    if (!check_range(code, AF_BINARY_ADD, AF_BINARY_MAX, "operation") ||
        (keys && !check_same_dims(shape_of(keys), shape_of(x))) || !all_well())
        return NULL;
    x = as_truth(x);
    tlf_op op = OPS[code];
    tlf_dtype type = type_of(x)->sum;
    bool picks = op == TLF_MIN || op == TLF_MAX;
    if (op == TLF_SUM && type != tlf_dtype_of(x) && !check_countable(shape_of(x).axes[axis], type))
        return NULL;
    if (picks && is_complex(x))
        return tlf_size(x) ? scan_magnitudes(keys, x, op, axis, inclusive) : (tlf_array *)x;
    const tlf_scan_opts *options =
        TLF_OPTS(tlf_scan_opts, .exclusive = !inclusive, .dtype = picks ? TLF_DTYPE_AUTO : type);
    x = picks ? skipping_nan(as_type(x, type), op) : x;
    return keys ? tlf_scan_by_key(keys, x, op, axis, options) : tlf_scan(x, op, axis, options);
}

af_err af_accum(af_array *out, af_array in, int dim)
{
    return GIVE(out, scan(NULL, operand(in), read_axis(dim), AF_BINARY_ADD, true));
}

af_err af_scan(af_array *out, af_array in, int dim, af_binary_op op, bool inclusive)
{
    return GIVE(out, scan(NULL, operand(in), read_axis(dim), op, inclusive));
}

af_err af_scan_by_key(af_array *out, af_array keys, af_array in, int dim, af_binary_op op, bool inclusive)
{
    return GIVE(out, scan(operand(keys), operand(in), read_axis(dim), op, inclusive));
}

static tlf_array *summed_area(const tlf_array *x)
{
    return scan(NULL, scan(NULL, x, AXIS(0), AF_BINARY_ADD, true), AXIS(1), AF_BINARY_ADD, true);
}

af_err af_sat(af_array *out, af_array in)
{
    return GIVE(out, summed_area(operand(in)));
}

static tlf_array *difference(const tlf_array *x, int axis, int order)
{
    return shape_of(x).axes[axis] > order ? tlf_diff(as_bytes(x), axis, order)
                                          : filled(NO_ELEMENTS, tlf_dtype_of(x), 0);
}

af_err af_diff1(af_array *out, af_array in, int dim)
{
    return GIVE(out, difference(operand(in), read_axis(dim), 1));
}

af_err af_diff2(af_array *out, af_array in, int dim)
{
    return GIVE(out, difference(operand(in), read_axis(dim), 2));
}
