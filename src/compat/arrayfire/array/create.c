/* Arrays from rules, and choices between arrays. */
#include "common/types.h"

af_err af_constant(af_array *out, double value, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return GIVE(out, filled(read_dims(ndims, dims), byte_type(read_type(type)), value));
}

af_err af_constant_long(af_array *out, long long value, unsigned ndims, const dim_t *dims)
{
    return GIVE(out, filled_signed(read_dims(ndims, dims), TLF_I64, value));
}

af_err af_constant_ulong(af_array *out, unsigned long long value, unsigned ndims, const dim_t *dims)
{
    return GIVE(out, filled_unsigned(read_dims(ndims, dims), TLF_U64, value));
}

static tlf_array *filled_complex(dim4 dims, tlf_dtype type, double real, double imaginary)
{
    if (!CHECK(TYPES[type].kind == COMPLEX, AF_ERR_TYPE, "%s is not a complex type", TYPES[type].name))
        return NULL;
    tlf_array *zeros = filled(dims, type, 0);
    return tlf_full_like(zeros, tlf_complex(zeros, real, imaginary));
}

af_err af_constant_complex(af_array *out, double real, double imaginary, unsigned ndims, const dim_t *dims,
                           af_dtype type)
{
    return GIVE(out, filled_complex(read_dims(ndims, dims), read_type(type), real, imaginary));
}

static tlf_array *range(dim4 dims, int axis, tlf_dtype type)
{
    return spread(along(tlf_cast(tlf_arange(call_context(), TLF_I64, 0, dims.axes[axis], 1), type), axis), dims);
}

af_err af_range(af_array *out, unsigned ndims, const dim_t *dims, int dim, af_dtype type)
{
    return GIVE(out, range(read_dims(ndims, dims), read_axis(dim < 0 ? 0 : dim), read_type(type)));
}

static tlf_array *iota(dim4 dims, dim4 repeats, tlf_dtype type)
{
    int64_t count = tlf_size(filled(dims, type, 0));
    return tiled(reshaped(tlf_cast(tlf_arange(call_context(), TLF_I64, 0, count, 1), type), dims), repeats);
}

af_err af_iota(af_array *out, unsigned ndims, const dim_t *dims, unsigned nrepeats, const dim_t *repeats, af_dtype type)
{
    return GIVE(out, iota(read_dims(ndims, dims), read_list(nrepeats, repeats, 1, "repeats"), read_type(type)));
}

static tlf_array *eye(dim4 dims, tlf_dtype type)
{
    return tlf_eye(call_context(), type, dims.axes[AXIS(1)], dims.axes[AXIS(0)], 0);
}

static tlf_array *identity(dim4 dims, tlf_dtype type)
{
    return spread(eye(dims, type), dims);
}

af_err af_identity(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return GIVE(out, identity(read_dims(ndims, dims), read_type(type)));
}

/* Tilefire holds each matrix's transpose, so the diagonals count the other way, and lower is upper. */

static tlf_array *diagonal_matrices(const tlf_array *x, int64_t offset)
{
    if (!CHECK(length_of(x, 3) == 1, AF_ERR_SIZE, "matrices from dims %s would have 5 dims", DIMS_TEXT(shape_of(x))))
        return NULL;
    return tlf_diag(tlf_squeeze(x, AXIS(3)), -offset);
}

af_err af_diag_create(af_array *out, af_array in, int offset)
{
    return GIVE(out, diagonal_matrices(operand(in), offset));
}

af_err af_diag_extract(af_array *out, af_array in, int offset)
{
    return GIVE(out, lazy_copy(tlf_expand_dims(tlf_diagonal(operand(in), -(int64_t)offset), AXIS(1))));
}

static tlf_array *triangle(const tlf_array *x, bool lower, bool has_unit_diagonal)
{
    tlf_array *kept = lower ? tlf_triu(x, 0) : tlf_tril(x, 0);
    return has_unit_diagonal ? tlf_where(eye(shape_of(x), TLF_BOOL), filled(ONE_ELEMENT, tlf_dtype_of(x), 1), kept)
                             : kept;
}

af_err af_lower(af_array *out, af_array in, bool has_unit_diagonal)
{
    return GIVE(out, triangle(operand(in), true, has_unit_diagonal));
}

af_err af_upper(af_array *out, af_array in, bool has_unit_diagonal)
{
    return GIVE(out, triangle(operand(in), false, has_unit_diagonal));
}

static tlf_array *choose(const tlf_array *condition, const tlf_array *a, const tlf_array *b)
{
    return check_same_type(a, b) && check_broadcast(a, b) && check_broadcast(condition, a) &&
                   check_broadcast(condition, b)
               ? tlf_where(condition, a, b)
               : NULL;
}

static bool keep_where(af_array target, const tlf_array *condition, const tlf_array *otherwise)
{
    tlf_array *x = operand(target), *chosen = choose(condition, x, otherwise);
    return check_same_dims(shape_of(x), shape_of(chosen)) && overwrite(target, chosen);
}

af_err af_select(af_array *out, af_array condition, af_array a, af_array b)
{
    return GIVE(out, choose(side_operand(condition), operand(a), operand(b)));
}

af_err af_replace(af_array a, af_array condition, af_array b)
{
    return CALL(keep_where(a, side_operand(condition), operand(b)));
}

/* The same with a number of C type `T`, which `fill` gives the type of the array beside it. */
#define WITH_SCALAR(T, fill, select_left, select_right, replace)                                                       \
    af_err select_left(af_array *out, af_array condition, T a, af_array b)                                             \
    {                                                                                                                  \
        return GIVE(out, choose(side_operand(condition), fill(ONE_ELEMENT, tlf_dtype_of(operand(b)), a), operand(b))); \
    }                                                                                                                  \
    af_err select_right(af_array *out, af_array condition, af_array a, T b)                                            \
    {                                                                                                                  \
        return GIVE(out, choose(side_operand(condition), operand(a), fill(ONE_ELEMENT, tlf_dtype_of(operand(a)), b))); \
    }                                                                                                                  \
    af_err replace(af_array a, af_array condition, T b)                                                                \
    {                                                                                                                  \
        return CALL(keep_where(a, side_operand(condition), fill(ONE_ELEMENT, tlf_dtype_of(operand(a)), b)));           \
    }

WITH_SCALAR(double, filled, af_select_scalar_l, af_select_scalar_r, af_replace_scalar)
WITH_SCALAR(long long, filled_signed, af_select_scalar_l_long, af_select_scalar_r_long, af_replace_scalar_long)
WITH_SCALAR(unsigned long long, filled_unsigned, af_select_scalar_l_ulong, af_select_scalar_r_ulong,
            af_replace_scalar_ulong)
