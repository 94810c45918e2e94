/* Products and transposes. Tilefire holds each matrix's transpose, so it multiplies them in the other order. */
#include "common/types.h"
#include "sparse/arithmetic.h"

static bool check_form(af_mat_prop form)
{
    return CHECK(form == AF_MAT_NONE || form == AF_MAT_TRANS || form == AF_MAT_CTRANS || form == AF_MAT_CONJ,
                 AF_ERR_NOT_SUPPORTED, "property %d is not NONE, TRANS, CTRANS or CONJ", (int)form);
}

static tlf_array *factor(af_array given, af_mat_prop form)
{
    tlf_array *x = as_bytes(operand(given));
    bool turns = form == AF_MAT_TRANS || form == AF_MAT_CTRANS;
    if (!check_form(form))
        return NULL;
    x = form == AF_MAT_CTRANS || form == AF_MAT_CONJ ? conjugated(x) : x;
    return turns ? tlf_swap_axes(x, AXIS(0), AXIS(1)) : x;
}

static bool plan_product(dim4 *dims, const tlf_array *a, const tlf_array *b)
{
    bool match = length_of(a, 1) == length_of(b, 0);
    *dims = SHAPE(length_of(a, 0), length_of(b, 1), 1, 1);
    for (int dim = 2; dim < RANK; dim++) {
        int64_t left = length_of(a, dim), right = length_of(b, dim);
        match &= left == right || left == 1 || right == 1;
        dims->axes[AXIS(dim)] = left == 1 ? right : left;
    }
    return check_same_type(a, b) &&
           CHECK(match, AF_ERR_SIZE, "matrices of dims %s and %s cannot be multiplied", DIMS_TEXT(shape_of(a)),
                 DIMS_TEXT(shape_of(b))) &&
           all_well();
}

static tlf_array *multiply(const tlf_array *a, const tlf_array *b)
{
    return plan_product(&(dim4){{0}}, a, b) ? tlf_matmul(b, a) : NULL;
}

static tlf_array *multiply_sparse(af_array a, af_mat_prop form, const tlf_array *b)
{
    return check_form(form) ? sparse_product(sparse_operand(a), form, b) : NULL;
}

af_err af_matmul(af_array *out, af_array lhs, af_array rhs, af_mat_prop lhs_form, af_mat_prop rhs_form)
{
    return GIVE(out, is_sparse(lhs) ? multiply_sparse(lhs, lhs_form, factor(rhs, rhs_form))
                                    : multiply(factor(lhs, lhs_form), factor(rhs, rhs_form)));
}

/* A weak scalar, from an element of the type of `like` in the host's memory. */
static tlf_array *read_scale(const tlf_array *like, const void *element)
{
    tlf_dtype type = tlf_dtype_of(like);
    number value =
        type == TLF_F16 ? read_number(tlf_from_host(call_context(), type, 0, NULL, element)) : decode(element, type);
    return is_complex(like)                  ? tlf_complex(like, value.real, value.imaginary)
           : type_of(like)->kind == FLOATING ? tlf_real(like, value.real)
           : type_of(like)->kind == UNSIGNED ? tlf_uint(like, value.bits)
                                             : tlf_int(like, (int64_t)value.bits);
}

static bool scale_is(const tlf_array *like, const void *element, double wanted)
{
    number value = decode(element, tlf_dtype_of(like));
    return value.real == wanted && value.imaginary == 0;
}

/* The rest of a gemm whose product is there already. If beta is 0, what `*c` held does not matter, even NaN. */
static bool accumulate(af_array *c, const void *alpha, const tlf_array *product, const void *beta)
{
    if (!product || !CHECK_PLACE(c) || !CHECK_GIVEN(alpha && beta, "alpha or beta"))
        return false;
    if (!scale_is(product, alpha, 1))
        product = tlf_mul(read_scale(product, alpha), product);
    if (!*c || scale_is(product, beta, 0))
        return give_into(c, product);
    tlf_array *before = operand(*c);
    return check_same_dims(shape_of(before), shape_of(product)) && check_same_type(before, product) &&
           give_into(c, tlf_add(product, tlf_mul(read_scale(product, beta), as_bytes(before))));
}

static bool gemm(af_array *c, const void *alpha, const tlf_array *a, const tlf_array *b, const void *beta)
{
    if (type_of(a)->code == b8) /* `*c` may not be held as the product is */
        return accumulate(c, alpha, multiply(a, b), beta);
    dim4 dims;
    if (!CHECK_PLACE(c) || !CHECK_GIVEN(alpha && beta, "alpha or beta") || !plan_product(&dims, a, b))
        return false;
    if (*c && (!check_same_dims(shape_of(operand(*c)), dims) || !check_same_type(operand(*c), a)))
        return false;
    tlf_array *out = !*c                          ? tlf_empty(call_context(), tlf_dtype_of(a), RANK, dims.axes)
                     : ((handle *)*c)->is_indexed ? operand(*c)
                                                  : writable(*c);
    return tlf_gemm(out, read_scale(a, alpha), b, a, *c ? read_scale(a, beta) : tlf_int(a, 0)) == TLF_OK &&
           (*c ? rebind(*c, out) : give(c, out));
}

af_err af_gemm(af_array *c, af_mat_prop a_form, af_mat_prop b_form, const void *alpha, af_array a, af_array b,
               const void *beta)
{
    return CALL(is_sparse(a) ? accumulate(c, alpha, multiply_sparse(a, a_form, factor(b, b_form)), beta)
                             : gemm(c, alpha, factor(a, a_form), factor(b, b_form), beta));
}

static tlf_array *dot(const tlf_array *a, const tlf_array *b)
{
    if (!check_line(a, "lhs") || !check_line(b, "rhs") || !check_same_type(a, b))
        return NULL;
    a = along(a, AXIS(0));
    b = along(b, AXIS(0));
    return check_same_dims(shape_of(a), shape_of(b)) ? along(tlf_dot(vector_of(a), vector_of(b)), 0) : NULL;
}

af_err af_dot(af_array *out, af_array lhs, af_array rhs, af_mat_prop lhs_form, af_mat_prop rhs_form)
{
    return GIVE(out, dot(factor(lhs, lhs_form), factor(rhs, rhs_form)));
}

af_err af_dot_all(double *real, double *imaginary, af_array lhs, af_array rhs, af_mat_prop lhs_form,
                  af_mat_prop rhs_form)
{
    return CALL(put_number(real, imaginary, dot(factor(lhs, lhs_form), factor(rhs, rhs_form))));
}

/* A row and a column have the same bytes. */
static tlf_array *transpose(const tlf_array *x, bool conjugate)
{
    if (length_of(x, 0) == 1 || length_of(x, 1) == 1)
        return lazy_copy(tlf_swap_axes(conjugate ? conjugated(x) : x, AXIS(0), AXIS(1)));
    return tlf_transpose(x, TLF_OPTS(tlf_transpose_opts, .conjugate = conjugate));
}

af_err af_transpose(af_array *out, af_array in, bool conjugate)
{
    return GIVE(out, transpose(operand(in), conjugate));
}

static bool transpose_in_place(af_array target, bool conjugate)
{
    tlf_array *x = operand(target);
    if (!CHECK(length_of(x, 0) == length_of(x, 1), AF_ERR_SIZE, "dims %s are not square", DIMS_TEXT(shape_of(x))))
        return false;
    if (!takes_writes(x))
        return rebind(target, transpose(x, conjugate));
    return tlf_transpose_in_place(x, TLF_OPTS(tlf_transpose_opts, .conjugate = conjugate)) == TLF_OK;
}

af_err af_transpose_inplace(af_array in, bool conjugate)
{
    return CALL(transpose_in_place(in, conjugate));
}
