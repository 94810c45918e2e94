/* Elementwise functions. Operands always broadcast, so `batch` changes nothing. */
#include "common/types.h"
#include "sparse/arithmetic.h"

typedef tlf_array *unary_function(const tlf_array *);
typedef tlf_array *binary_function(const tlf_array *, const tlf_array *);

/* The type that operands are given before the function is applied. */
typedef enum type_rule {
    AS_GIVEN,
    AS_COMMON,
    AS_NUMBER, /* the common type; b8 is computed on its bytes */
    AS_FLOAT,
} type_rule;

static tlf_dtype working_type(type_rule rule, tlf_dtype common)
{
    return rule == AS_FLOAT ? TYPES[common].floating : rule == AS_NUMBER ? byte_type(common) : common;
}

static tlf_array *unary(unary_function *function, type_rule rule, const tlf_array *x)
{
    return function(as_type(x, working_type(rule, tlf_dtype_of(x))));
}

static tlf_array *binary(binary_function *function, type_rule rule, const tlf_array *a, const tlf_array *b)
{
    if (!check_broadcast(a, b))
        return NULL;
    tlf_dtype working = working_type(rule, implicit_type(tlf_dtype_of(a), tlf_dtype_of(b)));
    return rule == AS_GIVEN ? function(a, b) : function(as_type(a, working), as_type(b, working));
}

static bool is_whole(const tlf_array *x)
{
    return type_of(x)->kind < FLOATING;
}

static tlf_array *divide(const tlf_array *a, const tlf_array *b)
{
    return is_whole(a) ? tlf_trunc_div(a, b) : tlf_div(a, b);
}

static tlf_array *nearest_remainder(const tlf_array *a, const tlf_array *b)
{
    return is_whole(a) ? tlf_fmod(a, b) : tlf_ieee_remainder(a, b);
}

static tlf_array *root(const tlf_array *degree, const tlf_array *x)
{
    return tlf_pow(x, tlf_reciprocal(degree));
}

static tlf_array *first_if(const tlf_array *wins, const tlf_array *a, const tlf_array *b)
{
    return tlf_where(tlf_logical_or(wins, tlf_isnan(ordering(b))), a, b);
}

static tlf_array *lesser(const tlf_array *a, const tlf_array *b)
{
    return is_complex(a) ? first_if(tlf_less(ordering(a), ordering(b)), a, b) : tlf_fmin(a, b);
}

static tlf_array *greater(const tlf_array *a, const tlf_array *b)
{
    return is_complex(a) ? first_if(tlf_greater(ordering(a), ordering(b)), a, b) : tlf_fmax(a, b);
}

static tlf_array *from_parts(const tlf_array *real, const tlf_array *imaginary)
{
    return check_real(real) ? tlf_from_parts(real, imaginary) : NULL;
}

static tlf_array *to_complex(const tlf_array *x)
{
    return tlf_cast(x, implicit_type(tlf_dtype_of(x), TLF_C64));
}

static tlf_array *angle(const tlf_array *x)
{
    return tlf_atan2(tlf_imag_part(x), tlf_real_part(x));
}

static tlf_array *invert(const tlf_array *x)
{
    return tlf_bitwise_invert(as_truth(x));
}

static tlf_array *real_part(const tlf_array *x)
{
    return lazy_copy(tlf_real_part(x));
}

static tlf_array *imag_part(const tlf_array *x)
{
    return lazy_copy(tlf_imag_part(x));
}

static tlf_array *is_negative(const tlf_array *x)
{
    return tlf_cast(tlf_less(x, tlf_int(x, 0)), tlf_dtype_of(x));
}

static tlf_array *power_of_two(const tlf_array *x)
{
    return is_whole(x) ? tlf_left_shift(tlf_int(x, 1), x) : tlf_exp2(x);
}

static tlf_array *factorial(const tlf_array *x)
{
    return tlf_gamma(tlf_add(x, tlf_int(x, 1)));
}

static tlf_array *compare(binary_function *function, const tlf_array *a, const tlf_array *b)
{
    tlf_dtype common = implicit_type(tlf_dtype_of(a), tlf_dtype_of(b));
    return binary(function, AS_GIVEN, ordering(as_type(a, common)), ordering(as_type(b, common)));
}

#define UNARY(name, function, rule)                           \
    af_err name(af_array *out, af_array in)                   \
    {                                                         \
        return GIVE(out, unary(function, rule, operand(in))); \
    }

#define OF_TWO(name, result)                                           \
    af_err name(af_array *out, af_array lhs, af_array rhs, bool batch) \
    {                                                                  \
        (void)batch;                                                   \
        return GIVE(out, result);                                      \
    }

#define BINARY(name, function, rule) OF_TWO(name, binary(function, rule, operand(lhs), operand(rhs)))
#define ORDER(name, function) OF_TWO(name, compare(function, operand(lhs), operand(rhs)))

#define ARITHMETIC(name, function, rule, if_sparse)                                                                    \
    af_err name(af_array *out, af_array lhs, af_array rhs, bool batch)                                                 \
    {                                                                                                                  \
        (void)batch;                                                                                                   \
        return CALL(is_sparse(lhs) || is_sparse(rhs) ? give_sparse_arithmetic(out, if_sparse, lhs, rhs)                \
                                                     : give(out, binary(function, rule, operand(lhs), operand(rhs)))); \
    }

ARITHMETIC(af_add, tlf_add, AS_NUMBER, SPARSE_ADD)
ARITHMETIC(af_sub, tlf_sub, AS_NUMBER, SPARSE_SUB)
ARITHMETIC(af_mul, tlf_mul, AS_COMMON, SPARSE_MUL)
ARITHMETIC(af_div, divide, AS_NUMBER, SPARSE_DIV)
BINARY(af_mod, tlf_fmod, AS_NUMBER)
BINARY(af_rem, nearest_remainder, AS_NUMBER)
BINARY(af_pow, tlf_pow, AS_NUMBER)
BINARY(af_root, root, AS_FLOAT)
BINARY(af_hypot, tlf_hypot, AS_FLOAT)
BINARY(af_atan2, tlf_atan2, AS_FLOAT)
BINARY(af_cplx2, from_parts, AS_FLOAT)
BINARY(af_minof, lesser, AS_COMMON)
BINARY(af_maxof, greater, AS_COMMON)
BINARY(af_eq, tlf_equal, AS_COMMON)
BINARY(af_neq, tlf_not_equal, AS_COMMON)
ORDER(af_lt, tlf_less)
ORDER(af_le, tlf_less_equal)
ORDER(af_gt, tlf_greater)
ORDER(af_ge, tlf_greater_equal)
BINARY(af_and, tlf_logical_and, AS_GIVEN)
BINARY(af_or, tlf_logical_or, AS_GIVEN)
BINARY(af_bitand, tlf_bitwise_and, AS_COMMON)
BINARY(af_bitor, tlf_bitwise_or, AS_COMMON)
BINARY(af_bitxor, tlf_bitwise_xor, AS_COMMON)
BINARY(af_bitshiftl, tlf_left_shift, AS_NUMBER)
BINARY(af_bitshiftr, tlf_right_shift, AS_NUMBER)

UNARY(af_not, tlf_logical_not, AS_GIVEN)
UNARY(af_iszero, tlf_logical_not, AS_GIVEN)
UNARY(af_isinf, tlf_isinf, AS_GIVEN)
UNARY(af_isnan, tlf_isnan, AS_GIVEN)
UNARY(af_bitnot, invert, AS_GIVEN)
UNARY(af_real, real_part, AS_GIVEN)
UNARY(af_imag, imag_part, AS_GIVEN)
UNARY(af_conjg, tlf_conj, AS_NUMBER)
UNARY(af_cplx, to_complex, AS_GIVEN)
UNARY(af_pow2, power_of_two, AS_NUMBER)
UNARY(af_abs, tlf_abs, AS_FLOAT)
UNARY(af_arg, angle, AS_FLOAT)
UNARY(af_sign, is_negative, AS_FLOAT)
UNARY(af_round, tlf_round_away, AS_FLOAT)
UNARY(af_trunc, tlf_trunc, AS_FLOAT)
UNARY(af_floor, tlf_floor, AS_FLOAT)
UNARY(af_ceil, tlf_ceil, AS_FLOAT)
UNARY(af_sqrt, tlf_sqrt, AS_FLOAT)
UNARY(af_rsqrt, tlf_rsqrt, AS_FLOAT)
UNARY(af_cbrt, tlf_cbrt, AS_FLOAT)
UNARY(af_exp, tlf_exp, AS_FLOAT)
UNARY(af_expm1, tlf_expm1, AS_FLOAT)
UNARY(af_log, tlf_log, AS_FLOAT)
UNARY(af_log2, tlf_log2, AS_FLOAT)
UNARY(af_log10, tlf_log10, AS_FLOAT)
UNARY(af_log1p, tlf_log1p, AS_FLOAT)
UNARY(af_sigmoid, tlf_sigmoid, AS_FLOAT)
UNARY(af_sin, tlf_sin, AS_FLOAT)
UNARY(af_cos, tlf_cos, AS_FLOAT)
UNARY(af_tan, tlf_tan, AS_FLOAT)
UNARY(af_asin, tlf_asin, AS_FLOAT)
UNARY(af_acos, tlf_acos, AS_FLOAT)
UNARY(af_atan, tlf_atan, AS_FLOAT)
UNARY(af_sinh, tlf_sinh, AS_FLOAT)
UNARY(af_cosh, tlf_cosh, AS_FLOAT)
UNARY(af_tanh, tlf_tanh, AS_FLOAT)
UNARY(af_asinh, tlf_asinh, AS_FLOAT)
UNARY(af_acosh, tlf_acosh, AS_FLOAT)
UNARY(af_atanh, tlf_atanh, AS_FLOAT)
UNARY(af_erf, tlf_erf, AS_FLOAT)
UNARY(af_erfc, tlf_erfc, AS_FLOAT)
UNARY(af_tgamma, tlf_gamma, AS_FLOAT)
UNARY(af_lgamma, tlf_lgamma, AS_FLOAT)
UNARY(af_factorial, factorial, AS_FLOAT)

af_err af_clamp(af_array *out, af_array in, af_array low, af_array high, bool batch)
{
    (void)batch;
    return GIVE(out, binary(lesser, AS_COMMON, binary(greater, AS_COMMON, operand(in), operand(low)), operand(high)));
}

static tlf_array *cast(const tlf_array *x, af_dtype code)
{
    if (type_of(x)->code == code)
        return (tlf_array *)x;
    tlf_dtype type = read_type(code);
    bool keeps_parts = !is_complex(x) || TYPES[type].kind == COMPLEX;
    return CHECK(keeps_parts, AF_ERR_TYPE, "%s would lose its imaginary parts in %s; use af_real or af_abs",
                 type_of(x)->name, TYPES[type].name)
               ? as_type(x, type)
               : NULL;
}

af_err af_cast(af_array *out, af_array in, af_dtype type)
{
    return CALL(is_sparse(in) ? give_sparse_cast(out, sparse_operand(in), type) : give(out, cast(operand(in), type)));
}
