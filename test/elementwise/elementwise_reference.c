#include "elementwise/elementwise_reference.h"

#include <string.h>

#include "backend/traits.h"

static const struct {
    const char *name;
    tlf_array *(*binary)(const tlf_array *, const tlf_array *);
    tlf_array *(*unary)(const tlf_array *);
    bool no_bool, no_complex;
} formulas[FORMULA_COUNT] = {
    {"add", .binary = tlf_add},
    {"sub", .binary = tlf_sub, .no_bool = true},
    {"mul", .binary = tlf_mul},
    {"div", .binary = tlf_div},
    {"floor_div", .binary = tlf_floor_div, .no_complex = true},
    {"remainder", .binary = tlf_remainder, .no_complex = true},
    {"minimum", .binary = tlf_minimum},
    {"maximum", .binary = tlf_maximum},
    {"neg", .unary = tlf_neg, .no_bool = true},
    {"abs", .unary = tlf_abs},
    {"sqrt", .unary = tlf_sqrt},
    {"equal", .binary = tlf_equal},
    {"not_equal", .binary = tlf_not_equal},
    {"less", .binary = tlf_less},
    {"less_equal", .binary = tlf_less_equal},
    {"greater", .binary = tlf_greater},
    {"greater_equal", .binary = tlf_greater_equal},
};

const char *formula_name(formula f)
{
    return formulas[f].name;
}

bool formula_is_unary(formula f)
{
    return formulas[f].unary != NULL;
}

tlf_array *formula_call(formula f, const tlf_array *a, const tlf_array *b)
{
    return formulas[f].unary ? formulas[f].unary(a) : formulas[f].binary(a, b);
}

bool formula_takes(formula f, tlf_dtype type)
{
    return !(formulas[f].no_bool && type == TLF_BOOL) && !(formulas[f].no_complex && is_complex(type));
}

tlf_dtype numpy_result_type(tlf_dtype a, tlf_dtype b)
{
    /* In NumPy's type codes. The first row is also the list of types, in the order of tlf_dtype. */
    static const char *const table[TYPE_COUNT] = {
        "?bhilBHILefdFD", // bool
        "bbhilhildefdFD", // i8
        "hhhilhildffdFD", // i16
        "iiiiliilddddDD", // i32
        "llllllllddddDD", // i64
        "BhhilBHILefdFD", // u8
        "HiiilHHILffdFD", // u16
        "IllllIIILdddDD", // u32
        "LddddLLLLdddDD", // u64
        "eefddefddefdFD", // f16
        "fffddffddffdFD", // f32
        "ddddddddddddDD", // f64
        "FFFDDFFDDFFDFD", // c64
        "DDDDDDDDDDDDDD", // c128
    };
    return (tlf_dtype)(TLF_BOOL + (strchr(table[0], table[a - TLF_BOOL][b - TLF_BOOL]) - table[0]));
}

/* The type that the operands are cast to. */
static tlf_dtype operand_type(formula f, tlf_dtype a, tlf_dtype b)
{
    tlf_dtype type = formula_is_unary(f) ? a : numpy_result_type(a, b);
    if (f == DIV && !is_inexact(type))
        type = TLF_F64;
    if (f == SQRT)
        type = numpy_result_type(type, TLF_F16);
    if ((f == FLOOR_DIV || f == REMAINDER) && type == TLF_BOOL)
        type = TLF_I8;
    return fixture_type(type);
}

tlf_dtype formula_type(formula f, tlf_dtype a, tlf_dtype b)
{
    tlf_dtype type = operand_type(f, a, b);
    return f >= EQUAL ? TLF_BOOL : f == ABS ? real_type(type) : type;
}

static bool on_comparison(formula f, number a, number b)
{
    bool answers[] = {a == b, a != b, is_less(a, b), is_less(a, b) || a == b, is_less(b, a), is_less(b, a) || a == b};
    return answers[f - EQUAL];
}

static number on_integers(formula f, number a, number b, tlf_dtype type)
{
    __int128 x = (__int128)creall(a), y = (__int128)creall(b);
    __int128 quotient = y ? x / y - (x % y != 0 && (x < 0) != (y < 0)) : 0;
    __int128 answers[FORMULA_COUNT] = {
        [ADD] = x + y,
        [SUB] = x - y,
        [MUL] = (__int128)(number_bits(a) * number_bits(b)),
        [FLOOR_DIV] = quotient,
        [REMAINDER] = y ? x - quotient * y : 0,
        [MINIMUM] = x < y ? x : y,
        [MAXIMUM] = x > y ? x : y,
        [NEG] = -x,
        [ABS] = x < 0 ? -x : x,
    };
    return number_wrap((uint64_t)answers[f], type);
}

static double in_step_type(double x, tlf_dtype type)
{
    return type == TLF_F64 ? x : (float)x;
}

/* Python's divmod, which takes the quotient from the exact remainder, since floor(x / y) can be 1 too high. */
static double on_divmod(formula f, double x, double y, tlf_dtype type)
{
    double rest = fmod(x, y);
    if (y == 0)
        return f == REMAINDER ? rest : x / y;
    bool borrows = rest != 0 && (rest < 0) != (y < 0);
    if (f == REMAINDER)
        return rest == 0 ? copysign(0, y) : borrows ? rest + y : rest;
    double quotient = in_step_type(in_step_type(in_step_type(x - rest, type) / y, type) - borrows, type);
    return quotient == 0 ? copysign(0, x / y) : floor(quotient) + (quotient - floor(quotient) > 0.5);
}

/* A double has over twice the digits of f32, so rounding its result again gives the correctly rounded one. */
static number on_floats(formula f, double x, double y, tlf_dtype type)
{
    double answers[] = {
        [ADD] = x + y,
        [SUB] = x - y,
        [MUL] = x * y,
        [DIV] = x / y,
        [MINIMUM] = isnan(x) || x < y ? x : y,
        [MAXIMUM] = isnan(x) || x > y ? x : y,
        [NEG] = -x,
        [ABS] = fabs(x),
        [SQRT] = sqrt(x),
    };
    return number_round(f == FLOOR_DIV || f == REMAINDER ? on_divmod(f, x, y, type) : answers[f], type);
}

static number on_complex(formula f, number a, number b, tlf_dtype type)
{
    number answers[] = {
        [ADD] = a + b,
        [SUB] = a - b,
        [MUL] = a * b,
        [DIV] = a / b,
        [NEG] = -a,
        [ABS] = cabsl(a),
        [SQRT] = csqrtl(a),
        [MINIMUM] = is_nan(a) || is_less(a, b) || a == b ? a : b,
        [MAXIMUM] = is_nan(a) || is_less(b, a) || a == b ? a : b,
    };
    return number_round(answers[f], type);
}

static tensor with_slack(tensor result, formula f, tlf_dtype type)
{
    /* Each takes a handful of roundings, and OpenCL allows hypot 4 ulp. */
    if (is_complex(type) && f != NEG && f != MINIMUM && f != MAXIMUM && f < EQUAL)
        return tensor_within(result, 8 * step_error(type));
    /* OpenCL allows 3 ulp. */
    if ((f == DIV || f == SQRT || f == FLOOR_DIV) && is_inexact(type) && !context_traits(fixture)->exact_divide)
        return tensor_within(result, 6 * storage_error(type, 1));
    /* Either zero may win a tie between 0 and -0. */
    return f == MINIMUM || f == MAXIMUM ? tensor_within(result, 0) : result;
}

tensor reference_formula(formula f, tensor a, tensor b)
{
    tlf_dtype type = operand_type(f, a.type, b.type);
    tensor result = tensor_zeros(formula_type(f, a.type, b.type), a.shape);
    bool compares_integers = f >= EQUAL && !is_inexact(a.type) && !is_inexact(b.type);
    if (!compares_integers) {
        a = tensor_cast(a, type);
        b = tensor_cast(b, type);
    }
    for (int64_t i = 0; i < result.size; i++) {
        number x = a.values[i], y = b.values[i];
        if (f >= EQUAL)
            result.values[i] = on_comparison(f, x, y);
        else if (is_complex(type))
            result.values[i] = on_complex(f, x, y, type);
        else if (is_inexact(type))
            result.values[i] = on_floats(f, (double)creall(x), (double)creall(y), type);
        else
            result.values[i] = on_integers(f, x, y, type);
    }
    return with_slack(result, f, type);
}

tensor reference_where(tensor condition, tensor a, tensor b)
{
    tensor result = tensor_zeros(fixture_type(numpy_result_type(a.type, b.type)), a.shape);
    for (int64_t i = 0; i < result.size; i++) {
        const tensor *chosen = condition.values[i] != 0 ? &a : &b;
        result.values[i] = number_cast(chosen->values[i], chosen->type, result.type);
    }
    return result;
}
