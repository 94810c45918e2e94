#include "elementwise/exact_reference.h"

enum { NO_BOOL = 1, NO_FLOAT = 2, NO_COMPLEX = 4, BOOL_AS_I8 = 8, BITS = NO_FLOAT | NO_COMPLEX };

static const struct {
    const char *name;
    int rules;
    tlf_array *(*unary)(const tlf_array *);
    tlf_array *(*binary)(const tlf_array *, const tlf_array *);
} operators[EXACT_COUNT] = {
    {"positive", NO_BOOL, .unary = tlf_positive},
    {"square", BOOL_AS_I8, .unary = tlf_square},
    {"reciprocal", BOOL_AS_I8, .unary = tlf_reciprocal},
    {"pow", BOOL_AS_I8, .binary = tlf_pow},
    {"real_part", .unary = tlf_real_part},
    {"imag_part", .unary = tlf_imag_part},
    {"conj", BOOL_AS_I8, .unary = tlf_conj},
    {"sign", NO_BOOL, .unary = tlf_sign},
    {"floor", NO_COMPLEX, .unary = tlf_floor},
    {"ceil", NO_COMPLEX, .unary = tlf_ceil},
    {"trunc", NO_COMPLEX, .unary = tlf_trunc},
    {"round", .unary = tlf_round},
    {"round_away", .unary = tlf_round_away},
    {"trunc_div", BITS | BOOL_AS_I8, .binary = tlf_trunc_div},
    {"fmod", NO_COMPLEX | BOOL_AS_I8, .binary = tlf_fmod},
    {"fmin", 0, .binary = tlf_fmin},
    {"fmax", 0, .binary = tlf_fmax},
    {"bitwise_and", BITS, .binary = tlf_bitwise_and},
    {"bitwise_or", BITS, .binary = tlf_bitwise_or},
    {"bitwise_xor", BITS, .binary = tlf_bitwise_xor},
    {"bitwise_invert", BITS, .unary = tlf_bitwise_invert},
    {"left_shift", BITS | BOOL_AS_I8, .binary = tlf_left_shift},
    {"right_shift", BITS | BOOL_AS_I8, .binary = tlf_right_shift},
    {"isnan", .unary = tlf_isnan},
    {"isinf", .unary = tlf_isinf},
    {"isfinite", .unary = tlf_isfinite},
    {"signbit", NO_COMPLEX, .unary = tlf_signbit},
    {"logical_and", .binary = tlf_logical_and},
    {"logical_or", .binary = tlf_logical_or},
    {"logical_xor", .binary = tlf_logical_xor},
    {"logical_not", .unary = tlf_logical_not},
};

const char *exact_name(exact_operator op)
{
    return operators[op].name;
}

bool exact_is_unary(exact_operator op)
{
    return operators[op].unary != NULL;
}

tlf_array *exact_call(exact_operator op, const tlf_array *a, const tlf_array *b)
{
    return operators[op].unary ? operators[op].unary(a) : operators[op].binary(a, b);
}

tlf_dtype exact_type(exact_operator op, tlf_dtype type)
{
    int rules = operators[op].rules;
    if (rules & (type == TLF_BOOL ? NO_BOOL : is_complex(type) ? NO_COMPLEX : is_inexact(type) ? NO_FLOAT : 0))
        return TLF_DTYPE_AUTO;
    if (op >= IS_NAN)
        return TLF_BOOL;
    if (type == TLF_BOOL && rules & BOOL_AS_I8)
        return TLF_I8;
    return op == REAL_PART || op == IMAG_PART ? real_type(type) : type;
}

static bool on_test(exact_operator op, number a, number b)
{
    bool infinite = isinf(creall(a)) || isinf(cimagl(a)), x = a != 0, y = b != 0;
    bool answers[] = {is_nan(a), infinite, !infinite && !is_nan(a), signbit(creall(a)), x && y, x || y, x != y, !x};
    return answers[op - IS_NAN];
}

/* A negative power is a fraction, unless the base is 1 or -1. */
static uint64_t integer_power(__int128 base, __int128 exponent)
{
    if (exponent < 0 && base != 1 && base != -1)
        return 0;
    uint64_t result = 1;
    for (int bit = 63; bit >= 0; bit--)
        result *= result * (exponent >> bit & 1 ? (uint64_t)base : 1);
    return result;
}

static number on_integers(exact_operator op, number a, number b, tlf_dtype type)
{
    __int128 x = (__int128)creall(a), y = (__int128)creall(b);
    int count = y < 0 || y > 64 ? 64 : (int)y;
    __int128 answers[IS_NAN] = {
        [POSITIVE] = x,
        [SQUARE] = integer_power(x, 2),
        [RECIPROCAL] = integer_power(x, -1),
        [POW] = integer_power(x, y),
        [REAL_PART] = x,
        [CONJ] = x,
        [SIGN] = (x > 0) - (x < 0),
        [FLOOR] = x,
        [CEIL] = x,
        [TRUNC] = x,
        [ROUND] = x,
        [ROUND_AWAY] = x,
        [TRUNC_DIV] = y ? x / y : 0,
        [FMOD] = y ? x % y : 0,
        [FMIN] = x < y ? x : y,
        [FMAX] = x > y ? x : y,
        [BITWISE_AND] = x & y,
        [BITWISE_OR] = x | y,
        [BITWISE_XOR] = x ^ y,
        [BITWISE_INVERT] = type == TLF_BOOL ? !x : ~x,
        [LEFT_SHIFT] = count < 64 ? (uint64_t)x << count : 0,
        [RIGHT_SHIFT] = x >> count,
    };
    return number_wrap((uint64_t)answers[op], type);
}

/* As in NumPy, a single infinite part gives the direction. */
static number complex_sign(number a)
{
    long double x = creall(a), y = cimagl(a);
    if (!isinf(x) != !isinf(y))
        return isinf(x) ? copysignl(1, x) : complex_of(0, copysignl(1, y));
    return a == 0 ? 0 : complex_of(x / cabsl(a), y / cabsl(a));
}

static number on_inexact(exact_operator op, number a, number b, bool is_real)
{
    long double x = creall(a), y = cimagl(a), other = creall(b);
    number answers[IS_NAN] = {
        [POSITIVE] = a,
        [SQUARE] = is_real ? (double)x * (double)x : a * a,
        [RECIPROCAL] = is_real ? 1 / x : 1 / a,
        [REAL_PART] = x,
        [IMAG_PART] = y,
        [CONJ] = conjl(a),
        [SIGN] = is_real ? (isnan(x) ? x : (x > 0) - (x < 0)) : complex_sign(a),
        [FLOOR] = floorl(x),
        [CEIL] = ceill(x),
        [TRUNC] = truncl(x),
        [ROUND] = complex_of(rintl(x), rintl(y)),
        [ROUND_AWAY] = complex_of(roundl(x), roundl(y)),
        [FMOD] = fmodl(x, other),
        [FMIN] = is_nan(b) || is_less(a, b) || (!is_real && a == b) ? a : b, /* of two real zeros, the second */
        [FMAX] = is_nan(b) || is_less(b, a) || (!is_real && a == b) ? a : b,
    };
    return answers[op];
}

static tensor with_slack(tensor result, exact_operator op)
{
    bool rounds = op == RECIPROCAL || (is_complex(result.type) && (op == SQUARE || op == SIGN));
    if (!rounds || !is_inexact(result.type))
        return result;
    /* OpenCL allows a division 2.5 ulp. Complex numbers take a handful of roundings, or a hypot's 4 ulp as well. */
    result = tensor_within(result, 0);
    for (int64_t i = 0; i < result.size; i++)
        result.slack[i] = (is_complex(result.type) ? 16 : 5) * storage_error(result.type, cabsl(result.values[i]));
    return result;
}

tensor reference_exact(exact_operator op, tensor a, tensor b)
{
    tensor result = tensor_zeros(exact_type(op, a.type), a.shape);
    for (int64_t i = 0; i < result.size; i++) {
        if (op >= IS_NAN)
            result.values[i] = on_test(op, a.values[i], b.values[i]);
        else if (is_inexact(a.type))
            result.values[i] = number_round(on_inexact(op, a.values[i], b.values[i], !is_complex(a.type)), result.type);
        else
            result.values[i] = on_integers(op, a.values[i], b.values[i], result.type);
    }
    return with_slack(result, op);
}
