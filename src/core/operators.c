#include "core/operators.h"

#define BOOLS(text) [KIND_BOOL] = (text)
#define INTEGERS(text) [KIND_UNSIGNED] = (text), [KIND_SIGNED] = (text)
#define FLOATS(text) [KIND_FLOAT] = (text)
#define COMPLEXES(text) [KIND_COMPLEX] = (text)
#define EXACTS(text) BOOLS(text), INTEGERS(text)
#define NUMBERS(text) INTEGERS(text), FLOATS(text)
#define REALS(text) EXACTS(text), FLOATS(text)

/* $_wrap is unsigned for integers, where overflow is defined, and the type itself otherwise. A function whose name
 * ends in _$ is in kernels/common/integer_operators.cl, float_operators.cl or complex_operators.cl, or for floats at
 * COST_FUNCTION or more in kernels/functions. Swapping a complex number's parts, with .yx, turns a hyperbolic function
 * that is odd into its circular twin. The macros are in kernels/common/types.cl. */
const operator_info OPERATORS[] = {
    [OP_FOLD] = {"fold", 2, RULE_SAME, COST_READ, {NULL}},
    [OP_PRODUCT] = {"product", 3, RULE_SAME, COST_READ, {NULL}},
    [OP_PAIR] = {"pair", 2, RULE_SAME, 0, {NULL}},
    [OP_CALL] = {"call", 1, RULE_SAME, COST_FUNCTION, {NULL}},
    [OP_KEEP] = {"keep", 3, RULE_SAME, COST_READ, {REALS("c"), COMPLEXES("c")}},
    [OP_CAST] = {"cast", 1, RULE_SAME, COST_STEP, {NULL}},

    [OP_ADD] = {"add", 2, RULE_SAME, COST_STEP, {BOOLS("a | b"), NUMBERS("($_wrap)a + ($_wrap)b"), COMPLEXES("a + b")}},
    [OP_SUB] = {"sub", 2, RULE_SAME, COST_STEP, {NUMBERS("($_wrap)a - ($_wrap)b"), COMPLEXES("a - b")}},
    [OP_MUL] =
        {"mul", 2, RULE_SAME, COST_STEP, {BOOLS("a & b"), NUMBERS("($_wrap)a * ($_wrap)b"), COMPLEXES("mul_$(a, b)")}},
    [OP_NEG] = {"neg", 1, RULE_SAME, COST_STEP, {NUMBERS("-($_wrap)a"), COMPLEXES("-a")}},
    [OP_POSITIVE] = {"positive", 1, RULE_SAME, COST_STEP, {NUMBERS("a"), COMPLEXES("a")}},
    [OP_DIV] = {"div", 2, RULE_QUOTIENT, COST_DIVISION, {FLOATS("a / b"), COMPLEXES("div_$(a, b)")}},
    [OP_FLOOR_DIV] = {"floor_div", 2, RULE_NUMERIC, COST_FUNCTION, {NUMBERS("floor_div_$(a, b)")}},
    [OP_REMAINDER] = {"remainder", 2, RULE_NUMERIC, COST_FUNCTION, {NUMBERS("remainder_$(a, b)")}},
    [OP_TRUNC_DIV] = {"trunc_div", 2, RULE_NUMERIC, COST_DIVISION, {INTEGERS("trunc_div_$(a, b)")}},
    [OP_FMOD] = {"fmod", 2, RULE_NUMERIC, COST_FUNCTION, {INTEGERS("fmod_$(a, b)"), FLOATS("fmod_$(a, b)")}},
    [OP_IEEE_REMAINDER] = {"ieee_remainder", 2, RULE_QUOTIENT, COST_FUNCTION, {FLOATS("remainder(a, b)")}},
    [OP_POW] = {"pow",
                2,
                RULE_NUMERIC,
                COST_FUNCTION,
                {INTEGERS("pow_$(a, b)"), FLOATS("pow_$(a, b)"), COMPLEXES("pow_$(a, b)")}},
    [OP_SQUARE] = {"square", 1, RULE_NUMERIC, COST_STEP, {NUMBERS("($_wrap)a * ($_wrap)a"), COMPLEXES("mul_$(a, a)")}},
    [OP_RECIPROCAL] = {"reciprocal",
                       1,
                       RULE_NUMERIC,
                       COST_DIVISION,
                       {INTEGERS("reciprocal_$(a)"), FLOATS("1 / a"), COMPLEXES("reciprocal_$(a)")}},

    [OP_ABS] = {"abs",
                1,
                RULE_REAL,
                COST_STEP,
                {BOOLS("a"), INTEGERS("abs_$(a)"), FLOATS("fabs_$(a)"), COMPLEXES("abs_$(a)")}},
    [OP_REAL_PART] = {"real_part", 1, RULE_REAL, COST_STEP, {COMPLEXES("a.x")}},
    [OP_IMAG_PART] = {"imag_part", 1, RULE_REAL, COST_STEP, {COMPLEXES("a.y")}},
    [OP_FROM_PARTS] = {"from_parts", 2, RULE_COMPLEX, COST_STEP, {COMPLEXES("($)(a.x, b.x)")}},
    [OP_CONJ] = {"conj", 1, RULE_NUMERIC, COST_STEP, {NUMBERS("a"), COMPLEXES("($)(a.x, -a.y)")}},
    [OP_SIGN] = {"sign", 1, RULE_SAME, COST_STEP, {NUMBERS("a != a ? a : (a > 0) - (a < 0)"), COMPLEXES("sign_$(a)")}},
    [OP_FLOOR] = {"floor", 1, RULE_SAME, COST_STEP, {EXACTS("a"), FLOATS("floor_$(a)")}},
    [OP_CEIL] = {"ceil", 1, RULE_SAME, COST_STEP, {EXACTS("a"), FLOATS("ceil_$(a)")}},
    [OP_TRUNC] = {"trunc", 1, RULE_SAME, COST_STEP, {EXACTS("a"), FLOATS("trunc_$(a)")}},
    [OP_ROUND] = {"round", 1, RULE_SAME, COST_STEP, {EXACTS("a"), FLOATS("rint_$(a)"), COMPLEXES("rint(a)")}},
    [OP_ROUND_AWAY] =
        {"round_away", 1, RULE_SAME, COST_STEP, {EXACTS("a"), FLOATS("round_away_$(a)"), COMPLEXES("round(a)")}},
    [OP_MINIMUM] = {"minimum",
                    2,
                    RULE_SAME,
                    COST_STEP,
                    {REALS("a < b || a != a ? a : b"), COMPLEXES("has_nan_$(a) || LEXICAL(a, <=, b) ? a : b")}},
    [OP_MAXIMUM] = {"maximum",
                    2,
                    RULE_SAME,
                    COST_STEP,
                    {REALS("a > b || a != a ? a : b"), COMPLEXES("has_nan_$(a) || LEXICAL(b, <=, a) ? a : b")}},
    [OP_FMIN] = {"fmin",
                 2,
                 RULE_SAME,
                 COST_STEP,
                 {REALS("a < b || b != b ? a : b"), COMPLEXES("has_nan_$(b) || LEXICAL(a, <=, b) ? a : b")}},
    [OP_FMAX] = {"fmax",
                 2,
                 RULE_SAME,
                 COST_STEP,
                 {REALS("a > b || b != b ? a : b"), COMPLEXES("has_nan_$(b) || LEXICAL(b, <=, a) ? a : b")}},
    [OP_WHERE] =
        {"where", 3, RULE_CHOOSE, COST_STEP, {EXACTS("CHOOSE(a, b, c)"), FLOATS("a ? b : c"), COMPLEXES("a ? b : c")}},

    [OP_EQUAL] = {"equal", 2, RULE_COMPARE, COST_STEP, {REALS("a == b"), COMPLEXES("a.x == b.x && a.y == b.y")}},
    [OP_NOT_EQUAL] =
        {"not_equal", 2, RULE_COMPARE, COST_STEP, {REALS("a != b"), COMPLEXES("a.x != b.x || a.y != b.y")}},
    [OP_LESS] = {"less", 2, RULE_COMPARE, COST_STEP, {REALS("a < b"), COMPLEXES("LEXICAL(a, <, b)")}},
    [OP_LESS_EQUAL] = {"less_equal", 2, RULE_COMPARE, COST_STEP, {REALS("a <= b"), COMPLEXES("LEXICAL(a, <=, b)")}},
    [OP_GREATER] = {"greater", 2, RULE_COMPARE, COST_STEP, {REALS("a > b"), COMPLEXES("LEXICAL(b, <, a)")}},
    [OP_GREATER_EQUAL] =
        {"greater_equal", 2, RULE_COMPARE, COST_STEP, {REALS("a >= b"), COMPLEXES("LEXICAL(b, <=, a)")}},
    [OP_SAME] =
        {"same", 2, RULE_COMPARE, COST_STEP, {EXACTS("a == b"), FLOATS("SAME(a, b)"), COMPLEXES("same_$(a, b)")}},
    [OP_ISNAN] = {"isnan", 1, RULE_TEST, COST_STEP, {REALS("a != a"), COMPLEXES("has_nan_$(a)")}},
    [OP_ISINF] =
        {"isinf", 1, RULE_TEST, COST_STEP, {EXACTS("0"), FLOATS("fabs(a) == INFINITY"), COMPLEXES("any(isinf(a))")}},
    [OP_ISFINITE] = {"isfinite",
                     1,
                     RULE_TEST,
                     COST_STEP,
                     {EXACTS("1"), FLOATS("fabs(a) < INFINITY"), COMPLEXES("all(isfinite(a))")}},
    [OP_SIGNBIT] = {"signbit", 1, RULE_TEST, COST_STEP, {EXACTS("a < 0"), FLOATS("signbit(a) != 0")}},

    [OP_LOGICAL_AND] = {"logical_and", 2, RULE_LOGIC, COST_STEP, {BOOLS("a & b")}},
    [OP_LOGICAL_OR] = {"logical_or", 2, RULE_LOGIC, COST_STEP, {BOOLS("a | b")}},
    [OP_LOGICAL_XOR] = {"logical_xor", 2, RULE_LOGIC, COST_STEP, {BOOLS("a ^ b")}},
    [OP_LOGICAL_NOT] = {"logical_not", 1, RULE_LOGIC, COST_STEP, {BOOLS("!a")}},
    [OP_BITWISE_AND] = {"bitwise_and", 2, RULE_SAME, COST_STEP, {EXACTS("a & b")}},
    [OP_BITWISE_OR] = {"bitwise_or", 2, RULE_SAME, COST_STEP, {EXACTS("a | b")}},
    [OP_BITWISE_XOR] = {"bitwise_xor", 2, RULE_SAME, COST_STEP, {EXACTS("a ^ b")}},
    [OP_BITWISE_INVERT] = {"bitwise_invert", 1, RULE_SAME, COST_STEP, {BOOLS("!a"), INTEGERS("INVERT(a)")}},
    [OP_LEFT_SHIFT] = {"left_shift", 2, RULE_NUMERIC, COST_STEP, {INTEGERS("left_shift_$(a, b)")}},
    [OP_RIGHT_SHIFT] = {"right_shift", 2, RULE_NUMERIC, COST_STEP, {INTEGERS("right_shift_$(a, b)")}},
    [OP_BITWISE_COUNT] = {"bitwise_count", 1, RULE_NUMERIC, COST_STEP, {INTEGERS("popcount(abs(a))")}},
    [OP_GCD] = {"gcd", 2, RULE_SAME, COST_FUNCTION, {INTEGERS("gcd_$(a, b)")}},

    [OP_SQRT] = {"sqrt", 1, RULE_INEXACT, COST_DIVISION, {FLOATS("sqrt_$(a)"), COMPLEXES("sqrt_$(a)")}},
    [OP_RSQRT] =
        {"rsqrt", 1, RULE_INEXACT, COST_DIVISION, {FLOATS("1 / sqrt_$(a)"), COMPLEXES("reciprocal_$(sqrt_$(a))")}},
    [OP_EXP] = {"exp", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("exp_$(a)"), COMPLEXES("exp_$(a)")}},
    [OP_EXP2] = {"exp2", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("exp2_$(a)"), COMPLEXES("exp2_$(a)")}},
    [OP_EXPM1] = {"expm1", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("expm1_$(a)"), COMPLEXES("expm1_$(a)")}},
    [OP_LOG] = {"log", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("log_$(a)"), COMPLEXES("log_$(a)")}},
    [OP_LOG2] =
        {"log2", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("log2_$(a)"), COMPLEXES("log_$(a) / CONSTANT_$(M_LN2)")}},
    [OP_LOG10] =
        {"log10", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("log10_$(a)"), COMPLEXES("log_$(a) / CONSTANT_$(M_LN10)")}},
    [OP_LOG1P] = {"log1p", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("log1p_$(a)"), COMPLEXES("log1p_$(a)")}},
    [OP_SIGMOID] = {"sigmoid", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("sigmoid_$(a)"), COMPLEXES("sigmoid_$(a)")}},
    [OP_SIN] = {"sin", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("sin_$(a)"), COMPLEXES("sinh_$(a.yx).yx")}},
    [OP_COS] = {"cos", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("cos_$(a)"), COMPLEXES("cosh_$(($)(-a.y, a.x))")}},
    [OP_TAN] = {"tan", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("tan_$(a)"), COMPLEXES("tanh_$(a.yx).yx")}},
    [OP_ASIN] = {"asin", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("asin_$(a)"), COMPLEXES("asin_$(a)")}},
    [OP_ACOS] = {"acos", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("acos_$(a)"), COMPLEXES("acos_$(a)")}},
    [OP_ATAN] = {"atan", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("atan_$(a)"), COMPLEXES("atanh_$(a.yx).yx")}},
    [OP_SINH] = {"sinh", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("sinh_$(a)"), COMPLEXES("sinh_$(a)")}},
    [OP_COSH] = {"cosh", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("cosh_$(a)"), COMPLEXES("cosh_$(a)")}},
    [OP_TANH] = {"tanh", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("tanh_$(a)"), COMPLEXES("tanh_$(a)")}},
    [OP_ASINH] = {"asinh", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("asinh_$(a)"), COMPLEXES("asin_$(a.yx).yx")}},
    [OP_ACOSH] = {"acosh", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("acosh_$(a)"), COMPLEXES("acosh_$(a)")}},
    [OP_ATANH] = {"atanh", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("atanh_$(a)"), COMPLEXES("atanh_$(a)")}},

    [OP_CBRT] = {"cbrt", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("cbrt_$(a)")}},
    [OP_ERF] = {"erf", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("erf_$(a)")}},
    [OP_ERFC] = {"erfc", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("erfc_$(a)")}},
    [OP_GAMMA] = {"gamma", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("tgamma_$(a)")}},
    [OP_LGAMMA] = {"lgamma", 1, RULE_INEXACT, COST_FUNCTION, {FLOATS("lgamma_$(a)")}},
    [OP_ATAN2] = {"atan2", 2, RULE_INEXACT, COST_FUNCTION, {FLOATS("atan2_$(a, b)")}},
    [OP_HYPOT] = {"hypot", 2, RULE_INEXACT, COST_FUNCTION, {FLOATS("hypot_$(a, b)")}},
    [OP_LOGADDEXP] = {"logaddexp", 2, RULE_INEXACT, COST_FUNCTION, {FLOATS("logaddexp_$(a, b)")}},
    [OP_COPYSIGN] = {"copysign", 2, RULE_INEXACT, COST_STEP, {FLOATS("copysign_$(a, b)")}},
    [OP_NEXTAFTER] = {"nextafter", 2, RULE_INEXACT, COST_FUNCTION, {FLOATS("nextafter_$(a, b)")}},

    [OP_LDEXP] = {"ldexp", 2, RULE_INEXACT, COST_SPECIAL, {FLOATS("ldexp_$(a, b)")}},
    [OP_BINARY_EXPONENT] = {"binary_exponent", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("binary_exponent_$(a)")}},
    [OP_ERFCX] = {"erfcx", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("erfcx_$(a)")}},
    [OP_ERFINV] = {"erfinv", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("erfinv_$(a)")}},
    [OP_ERFCINV] = {"erfcinv", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("erfcinv_$(a)")}},
    [OP_NDTR] = {"ndtr", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("ndtr_$(a)")}},
    [OP_LOG_NDTR] = {"log_ndtr", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("log_ndtr_$(a)")}},
    [OP_NDTRI] = {"ndtri", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("ndtri_$(a)")}},
    [OP_REL_ENTR] = {"rel_entr", 2, RULE_INEXACT, COST_SPECIAL, {FLOATS("rel_entr_$(a, b)")}},
    [OP_DIGAMMA] = {"digamma", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("digamma_$(a)")}},
    [OP_BETA] = {"beta", 2, RULE_INEXACT, COST_SPECIAL, {FLOATS("beta_$(a, b)")}},
    [OP_BETALN] = {"betaln", 2, RULE_INEXACT, COST_SPECIAL, {FLOATS("betaln_$(a, b)")}},
    [OP_GAMMAINC] = {"gammainc", 2, RULE_INEXACT, COST_SPECIAL, {FLOATS("gammainc_$(a, b, false)")}},
    [OP_GAMMAINCC] = {"gammaincc", 2, RULE_INEXACT, COST_SPECIAL, {FLOATS("gammainc_$(a, b, true)")}},
    [OP_J0] = {"j0", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_j_$(0, a)")}},
    [OP_J1] = {"j1", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_j_$(1, a)")}},
    [OP_Y0] = {"y0", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_y_$(0, a)")}},
    [OP_Y1] = {"y1", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_y_$(1, a)")}},
    [OP_I0] = {"i0", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_i_$(0, a)")}},
    [OP_I1] = {"i1", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_i_$(1, a)")}},
    [OP_I0E] = {"i0e", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("scaled_bessel_i_$(0, a)")}},
    [OP_I1E] = {"i1e", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("scaled_bessel_i_$(1, a)")}},
    [OP_K0] = {"k0", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_k_$(0, false, a)")}},
    [OP_K1] = {"k1", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_k_$(1, false, a)")}},
    [OP_K0E] = {"k0e", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_k_$(0, true, a)")}},
    [OP_K1E] = {"k1e", 1, RULE_INEXACT, COST_SPECIAL, {FLOATS("bessel_k_$(1, true, a)")}},
};

const char *cast_text(tlf_dtype from, tlf_dtype to)
{
    static const char *const CASTS[KIND_COUNT][KIND_COUNT] = {
        [KIND_BOOL] = {REALS("a != 0"), COMPLEXES("a.x != 0 || a.y != 0")},
        [KIND_UNSIGNED] = {BOOLS("a"), INTEGERS("a"), FLOATS("SATURATE($, a)"), COMPLEXES("SATURATE($, a.x)")},
        [KIND_SIGNED] = {BOOLS("a"), INTEGERS("a"), FLOATS("SATURATE($, a)"), COMPLEXES("SATURATE($, a.x)")},
        [KIND_FLOAT] = {REALS("a"), COMPLEXES("a.x")},
        [KIND_COMPLEX] = {REALS("($)(($_real)a, 0)"), COMPLEXES("($)(($_real)a.x, ($_real)a.y)")},
    };
    if (to == TLF_F16 && DTYPES[from].real == TLF_F64)
        return from == TLF_F64 ? "round_to_odd(a)" : "round_to_odd(a.x)";
    return CASTS[DTYPES[to].kind][DTYPES[from].kind];
}

tlf_dtype operator_working_type(operator_id op, tlf_dtype common)
{
    type_rule rule = OPERATORS[op].rule;
    if (rule == RULE_NUMERIC && common == TLF_BOOL)
        return TLF_I8;
    if (rule == RULE_QUOTIENT && !dtype_is_inexact(common))
        return TLF_F64;
    if (rule == RULE_COMPLEX)
        return dtype_promote(common, TLF_C64);
    return rule == RULE_INEXACT ? DTYPES[common].inexact : common;
}

tlf_dtype operator_result_type(operator_id op, tlf_dtype working)
{
    type_rule rule = OPERATORS[op].rule;
    return rule == RULE_COMPARE || rule == RULE_TEST ? TLF_BOOL : rule == RULE_REAL ? DTYPES[working].real : working;
}
