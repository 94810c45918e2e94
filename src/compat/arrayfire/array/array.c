/* Making handles from the host's data, reading them back, and asking about them. */
#include <stdatomic.h>

#include "common/sparse.h"

af_err af_create_array(af_array *out, const void *data, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return GIVE(out, upload(data, read_dims(ndims, dims), read_type(type)));
}

af_err af_create_handle(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return GIVE(out, filled(read_dims(ndims, dims), byte_type(read_type(type)), 0));
}

static sparse_array sparse_copy(sparse_array a)
{
    return with_values(a, tlf_copy(a.values));
}

af_err af_copy_array(af_array *out, af_array in)
{
    return CALL(is_sparse(in) ? give_sparse(out, sparse_copy(sparse_operand(in))) : give(out, tlf_copy(operand(in))));
}

static bool retain(af_array *out, af_array in)
{
    if (!give(out, operand(in)))
        return false;
    ((handle *)*out)->lent = ((handle *)in)->lent;
    ((handle *)*out)->is_indexed = ((handle *)in)->is_indexed;
    return true;
}

af_err af_retain_array(af_array *out, af_array in)
{
    return CALL(is_sparse(in) ? give_sparse(out, sparse_operand(in)) : retain(out, in));
}

af_err af_get_data_ptr(void *data, af_array in)
{
    return CALL(tlf_to_host(operand(in), data, SIZE_MAX) == TLF_OK);
}

static tlf_array *first_element(const tlf_array *x)
{
    return CHECK(tlf_size(x) > 0, AF_ERR_SIZE, "the array has no elements")
               ? tlf_get(x, TLF_INDEX(TLF_AT(0), TLF_AT(0), TLF_AT(0), TLF_AT(0)))
               : NULL;
}

af_err af_get_scalar(void *value, af_array in)
{
    return CALL(tlf_to_host(first_element(operand(in)), value, SIZE_MAX) == TLF_OK);
}

static bool evaluate(af_array in)
{
    return tlf_eval(is_sparse(in) ? sparse_operand(in).values : operand(in)) == TLF_OK;
}

af_err af_eval(af_array in)
{
    return CALL(evaluate(in));
}

af_err af_eval_multiple(int count, af_array *arrays)
{
    af_err code = CALL(check_range(count, 0, INT32_MAX, "count") && CHECK_GIVEN(arrays || count == 0, "the list"));
    for (int i = 0; i < count && code == AF_SUCCESS; i++)
        code = CALL(evaluate(arrays[i]));
    return code;
}

/* It is only remembered: an expression is evaluated early only when it must be. */
static atomic_bool evaluates_manually;

af_err af_set_manual_eval_flag(bool flag)
{
    evaluates_manually = flag;
    return AF_SUCCESS;
}

af_err af_get_manual_eval_flag(bool *flag)
{
    return ANSWER(flag, evaluates_manually);
}

static bool put_dims(dim_t *const places[RANK], dim4 values)
{
    if (!CHECK_PLACE(places[0] && places[1] && places[2] && places[3]) || !all_well())
        return false;
    for (int dim = 0; dim < RANK; dim++)
        *places[dim] = values.axes[AXIS(dim)];
    return true;
}

af_err af_get_dims(dim_t *d0, dim_t *d1, dim_t *d2, dim_t *d3, af_array in)
{
    return CALL(put_dims((dim_t *[]){d0, d1, d2, d3}, shape_of(outline(in))));
}

/* A dim of length 1 has no stride of its own, and reports that of a dense array. */
static dim4 strides_of(const tlf_array *x)
{
    dim4 strides = SHAPE(1, 1, 1, 1);
    for (int64_t axis = RANK - 1, dense = 1; x && axis >= 0; axis--) {
        strides.axes[axis] = tlf_dims(x)[axis] > 1 ? tlf_strides(x)[axis] : dense;
        dense = strides.axes[axis] * tlf_dims(x)[axis];
    }
    return strides;
}

af_err af_get_strides(dim_t *s0, dim_t *s1, dim_t *s2, dim_t *s3, af_array in)
{
    return CALL(put_dims((dim_t *[]){s0, s1, s2, s3}, strides_of(operand(in))));
}

/* Whether only this dim is longer than 1. */
static bool lies_along(const tlf_array *x, int dim)
{
    return tlf_size(x) > 1 && tlf_size(x) == length_of(x, dim);
}

static bool is_of_kind(const tlf_array *x, type_kind first, type_kind last)
{
    return type_of(x)->kind >= first && type_of(x)->kind <= last;
}

static bool has_parts_of(const tlf_array *x, af_dtype real, af_dtype complex)
{
    return type_of(x)->code == real || type_of(x)->code == complex;
}

/* `value` is an expression in the array `x`, which `read` gives. */
#define QUERY(name, pointer, read, value)               \
    af_err name(pointer out, af_array in)               \
    {                                                   \
        const tlf_array *x;                             \
        return CALL((x = read(in)) && PUT(out, value)); \
    }

/* A sparse array has no one layout. */
#define PROPERTY(name, pointer, value) QUERY(name, pointer, outline, value)
#define LAYOUT(name, pointer, value) QUERY(name, pointer, operand, value)

PROPERTY(af_get_type, af_dtype *, type_of(x)->code)
PROPERTY(af_get_elements, dim_t *, tlf_size(x))
PROPERTY(af_get_numdims, unsigned *, (unsigned)dims_used(x))
LAYOUT(af_get_offset, dim_t *, tlf_offset(x))
LAYOUT(af_get_data_ref_count, int *, tlf_view_count(x))
LAYOUT(af_get_allocated_bytes, size_t *, (size_t)tlf_storage_size(x) * tlf_dtype_size(tlf_dtype_of(x)))
PROPERTY(af_get_backend_id, af_backend *, AF_BACKEND_OPENCL)
LAYOUT(af_is_linear, bool *, is_linear(x))
LAYOUT(af_is_owner, bool *, is_linear(x) && tlf_size(x) == tlf_storage_size(x))
PROPERTY(af_is_empty, bool *, tlf_size(x) == 0)
PROPERTY(af_is_scalar, bool *, tlf_size(x) == 1)
PROPERTY(af_is_column, bool *, lies_along(x, 0))
PROPERTY(af_is_row, bool *, lies_along(x, 1))
PROPERTY(af_is_vector, bool *, tlf_size(x) > 1 && is_line(shape_of(x)))
PROPERTY(af_is_sparse, bool *, is_sparse(in))
PROPERTY(af_is_bool, bool *, is_of_kind(x, BOOLEAN, BOOLEAN))
PROPERTY(af_is_integer, bool *, is_of_kind(x, UNSIGNED, SIGNED))
PROPERTY(af_is_realfloating, bool *, is_of_kind(x, FLOATING, FLOATING))
PROPERTY(af_is_floating, bool *, is_of_kind(x, FLOATING, COMPLEX))
PROPERTY(af_is_real, bool *, !is_complex(x))
PROPERTY(af_is_complex, bool *, is_complex(x))
PROPERTY(af_is_half, bool *, type_of(x)->code == f16)
PROPERTY(af_is_single, bool *, has_parts_of(x, f32, c32))
PROPERTY(af_is_double, bool *, has_parts_of(x, f64, c64))
