#include <inttypes.h>

#include <tilefire/elementwise.h>
#include <tilefire/functions.h>
#include <tilefire/special.h>
#include <tilefire/view.h>

#include "engine/apply.h"
#include "engine/scope.h"

static tlf_array *weak(const char *operation, const tlf_array *like, weak_number value)
{
    return like ? deliver(operation, weak_scalar(like->context, value)) : NULL;
}

tlf_array *tlf_int(const tlf_array *like, int64_t value)
{
    return weak("int", like, (weak_number){TLF_I64, .integer = (uint64_t)value});
}

tlf_array *tlf_uint(const tlf_array *like, uint64_t value)
{
    return weak("uint", like, (weak_number){TLF_U64, .integer = value});
}

tlf_array *tlf_real(const tlf_array *like, double value)
{
    return weak("real", like, (weak_number){TLF_F64, .real = value});
}

tlf_array *tlf_complex(const tlf_array *like, double real, double imaginary)
{
    return weak("complex", like, (weak_number){TLF_C128, .real = real, .imaginary = imaginary});
}

tlf_array *tlf_cast(const tlf_array *a, tlf_dtype dtype)
{
    return a ? deliver("cast", apply_cast(a, dtype)) : NULL;
}

tlf_array *tlf_where(const tlf_array *condition, const tlf_array *a, const tlf_array *b)
{
    return condition && a && b ? deliver("where", apply(OP_WHERE, (const tlf_array *[]){condition, a, b})) : NULL;
}

/* A weak power that has an operator of its own uses that, as in NumPy. */
static tlf_array *power(const tlf_array *a, const tlf_array *b)
{
    const weak_number *exponent = &b->weak;
    bool is_real = exponent->dtype == TLF_F64, is_whole = exponent->dtype && !dtype_is_inexact(exponent->dtype);
    if (is_whole && number_is_negative(exponent) && !dtype_is_inexact(a->dtype))
        return FAIL_NULL(TLF_ERROR_VALUE, "%s is an integer type, and the power %" PRId64 " is below 0",
                         DTYPES[a->dtype].name, (int64_t)exponent->integer);
    if (is_real && dtype_is_inexact(a->dtype) && (exponent->real == 2 || exponent->real == 0.5))
        return apply(exponent->real == 2 ? OP_SQUARE : OP_SQRT, &a);
    if (is_whole && exponent->integer == 2 && a->dtype != TLF_BOOL)
        return apply(OP_SQUARE, &a);
    return apply(OP_POW, (const tlf_array *[]){a, b});
}

tlf_array *tlf_pow(const tlf_array *a, const tlf_array *b)
{
    return a && b ? deliver("pow", power(a, b)) : NULL;
}

/* Whether the bound is a weak integer that lies beyond all that `a` can hold, below or above. */
static bool is_beyond(const tlf_array *bound, const tlf_array *a, bool below)
{
    return bound->weak.dtype && !dtype_is_inexact(bound->weak.dtype) && a->dtype != TLF_BOOL &&
           !number_fits(&bound->weak, a->dtype) && number_is_negative(&bound->weak) == below;
}

static tlf_array *clip(const tlf_array *a, const tlf_array *low, const tlf_array *high)
{
    tlf_array *raised = is_beyond(low, a, true) ? tlf_positive(a) : tlf_maximum(a, low);
    return is_beyond(high, a, false) ? raised : tlf_minimum(raised, high);
}

tlf_array *tlf_clip(const tlf_array *a, const tlf_array *low, const tlf_array *high)
{
    return a && low && high ? COMPOSE("clip", clip(a, low, high)) : NULL;
}

static tlf_array *part(const tlf_array *a, bool imaginary)
{
    if (DTYPES[a->dtype].kind == KIND_COMPLEX)
        return array_part(a, imaginary);
    if (!imaginary)
        return array_alias(a, &a->shape, &a->layout);
    tlf_array *zero = scoped(typed_scalar(a->context, weak_integer(0), a->dtype));
    tlf_array *zeros = tlf_cast(tlf_broadcast_to(zero, a->shape.rank, a->shape.dims), a->dtype);
    if (zeros)
        zeros->is_read_only = true;
    return zeros;
}

tlf_array *tlf_real_part(const tlf_array *a)
{
    return a ? deliver("real_part", part(a, false)) : NULL;
}

tlf_array *tlf_imag_part(const tlf_array *a)
{
    return a ? COMPOSE("imag_part", part(a, true)) : NULL;
}

tlf_array *tlf_bitwise_count(const tlf_array *a)
{
    return a ? COMPOSE("bitwise_count", tlf_cast(scoped(apply(OP_BITWISE_COUNT, &a)), TLF_U8)) : NULL;
}

/* The power becomes a float. Any that this rounds is so large that the result is 0 or infinite either way. */
static tlf_array *scaled(const tlf_array *a, const tlf_array *power)
{
    if (dtype_is_inexact(power->dtype))
        return FAIL_NULL(TLF_ERROR_TYPE, "the power is %s, and must be an integer", DTYPES[power->dtype].name);
    tlf_array *whole = tlf_cast(power, dtype_available(DTYPES[a->dtype].inexact, array_has_f64(a)));
    return whole ? scoped(apply(OP_LDEXP, (const tlf_array *[]){a, whole})) : NULL;
}

tlf_array *tlf_ldexp(const tlf_array *a, const tlf_array *power)
{
    return a && power ? COMPOSE("ldexp", scaled(a, power)) : NULL;
}

tlf_array *tlf_binary_exponent(const tlf_array *a)
{
    return a ? COMPOSE("binary_exponent", tlf_cast(scoped(apply(OP_BINARY_EXPONENT, &a)), TLF_I32)) : NULL;
}

#define UNARY(function, op)                                           \
    tlf_array *function(const tlf_array *a)                           \
    {                                                                 \
        return a ? deliver(OPERATORS[op].name, apply(op, &a)) : NULL; \
    }

#define BINARY(function, op)                                                                        \
    tlf_array *function(const tlf_array *a, const tlf_array *b)                                     \
    {                                                                                               \
        return a && b ? deliver(OPERATORS[op].name, apply(op, (const tlf_array *[]){a, b})) : NULL; \
    }

BINARY(tlf_add, OP_ADD)
BINARY(tlf_sub, OP_SUB)
BINARY(tlf_mul, OP_MUL)
UNARY(tlf_neg, OP_NEG)
UNARY(tlf_positive, OP_POSITIVE)
BINARY(tlf_div, OP_DIV)
BINARY(tlf_floor_div, OP_FLOOR_DIV)
BINARY(tlf_remainder, OP_REMAINDER)
BINARY(tlf_trunc_div, OP_TRUNC_DIV)
BINARY(tlf_fmod, OP_FMOD)
BINARY(tlf_ieee_remainder, OP_IEEE_REMAINDER)
UNARY(tlf_square, OP_SQUARE)
UNARY(tlf_reciprocal, OP_RECIPROCAL)
UNARY(tlf_abs, OP_ABS)
BINARY(tlf_from_parts, OP_FROM_PARTS)
UNARY(tlf_conj, OP_CONJ)
UNARY(tlf_sign, OP_SIGN)
UNARY(tlf_floor, OP_FLOOR)
UNARY(tlf_ceil, OP_CEIL)
UNARY(tlf_trunc, OP_TRUNC)
UNARY(tlf_round, OP_ROUND)
UNARY(tlf_round_away, OP_ROUND_AWAY)
BINARY(tlf_minimum, OP_MINIMUM)
BINARY(tlf_maximum, OP_MAXIMUM)
BINARY(tlf_fmin, OP_FMIN)
BINARY(tlf_fmax, OP_FMAX)
BINARY(tlf_equal, OP_EQUAL)
BINARY(tlf_not_equal, OP_NOT_EQUAL)
BINARY(tlf_less, OP_LESS)
BINARY(tlf_less_equal, OP_LESS_EQUAL)
BINARY(tlf_greater, OP_GREATER)
BINARY(tlf_greater_equal, OP_GREATER_EQUAL)
UNARY(tlf_isnan, OP_ISNAN)
UNARY(tlf_isinf, OP_ISINF)
UNARY(tlf_isfinite, OP_ISFINITE)
UNARY(tlf_signbit, OP_SIGNBIT)
BINARY(tlf_logical_and, OP_LOGICAL_AND)
BINARY(tlf_logical_or, OP_LOGICAL_OR)
BINARY(tlf_logical_xor, OP_LOGICAL_XOR)
UNARY(tlf_logical_not, OP_LOGICAL_NOT)
BINARY(tlf_bitwise_and, OP_BITWISE_AND)
BINARY(tlf_bitwise_or, OP_BITWISE_OR)
BINARY(tlf_bitwise_xor, OP_BITWISE_XOR)
UNARY(tlf_bitwise_invert, OP_BITWISE_INVERT)
BINARY(tlf_left_shift, OP_LEFT_SHIFT)
BINARY(tlf_right_shift, OP_RIGHT_SHIFT)
BINARY(tlf_gcd, OP_GCD)
UNARY(tlf_sqrt, OP_SQRT)
UNARY(tlf_rsqrt, OP_RSQRT)
UNARY(tlf_exp, OP_EXP)
UNARY(tlf_exp2, OP_EXP2)
UNARY(tlf_expm1, OP_EXPM1)
UNARY(tlf_log, OP_LOG)
UNARY(tlf_log2, OP_LOG2)
UNARY(tlf_log10, OP_LOG10)
UNARY(tlf_log1p, OP_LOG1P)
UNARY(tlf_sigmoid, OP_SIGMOID)
UNARY(tlf_sin, OP_SIN)
UNARY(tlf_cos, OP_COS)
UNARY(tlf_tan, OP_TAN)
UNARY(tlf_asin, OP_ASIN)
UNARY(tlf_acos, OP_ACOS)
UNARY(tlf_atan, OP_ATAN)
UNARY(tlf_sinh, OP_SINH)
UNARY(tlf_cosh, OP_COSH)
UNARY(tlf_tanh, OP_TANH)
UNARY(tlf_asinh, OP_ASINH)
UNARY(tlf_acosh, OP_ACOSH)
UNARY(tlf_atanh, OP_ATANH)
UNARY(tlf_cbrt, OP_CBRT)
UNARY(tlf_erf, OP_ERF)
UNARY(tlf_erfc, OP_ERFC)
UNARY(tlf_gamma, OP_GAMMA)
UNARY(tlf_lgamma, OP_LGAMMA)
BINARY(tlf_atan2, OP_ATAN2)
BINARY(tlf_hypot, OP_HYPOT)
BINARY(tlf_logaddexp, OP_LOGADDEXP)
BINARY(tlf_copysign, OP_COPYSIGN)
BINARY(tlf_nextafter, OP_NEXTAFTER)
UNARY(tlf_erfcx, OP_ERFCX)
UNARY(tlf_erfinv, OP_ERFINV)
UNARY(tlf_erfcinv, OP_ERFCINV)
UNARY(tlf_ndtr, OP_NDTR)
UNARY(tlf_log_ndtr, OP_LOG_NDTR)
UNARY(tlf_ndtri, OP_NDTRI)
BINARY(tlf_rel_entr, OP_REL_ENTR)
UNARY(tlf_digamma, OP_DIGAMMA)
BINARY(tlf_beta, OP_BETA)
BINARY(tlf_betaln, OP_BETALN)
BINARY(tlf_gammainc, OP_GAMMAINC)
BINARY(tlf_gammaincc, OP_GAMMAINCC)
UNARY(tlf_j0, OP_J0)
UNARY(tlf_j1, OP_J1)
UNARY(tlf_y0, OP_Y0)
UNARY(tlf_y1, OP_Y1)
UNARY(tlf_i0, OP_I0)
UNARY(tlf_i1, OP_I1)
UNARY(tlf_i0e, OP_I0E)
UNARY(tlf_i1e, OP_I1E)
UNARY(tlf_k0, OP_K0)
UNARY(tlf_k1, OP_K1)
UNARY(tlf_k0e, OP_K0E)
UNARY(tlf_k1e, OP_K1E)
