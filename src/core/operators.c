#include "core/operators.h"

#define INTEGERS(text) [KIND_UNSIGNED] = (text), [KIND_SIGNED] = (text)
#define REALS(text) [KIND_BOOL] = (text), INTEGERS(text), [KIND_FLOAT] = (text)
#define BOOLS(text) [KIND_BOOL] = (text)
#define FLOATS(text) [KIND_FLOAT] = (text)
#define COMPLEXES(text) [KIND_COMPLEX] = (text)

/* $_wrap is unsigned for integers, where overflow is defined, and the type itself otherwise. */
#define WRAPPING(text) INTEGERS(text), FLOATS(text)

/* The functions that these call are in kernels/operators.cl. */
const operator_info OPERATORS[] = {
    [OP_ADD] = {"add", 2, RULE_SAME, {BOOLS("a | b"), WRAPPING("($_wrap)a + ($_wrap)b"), COMPLEXES("a + b")}},
    [OP_SUB] = {"sub", 2, RULE_SAME, {WRAPPING("($_wrap)a - ($_wrap)b"), COMPLEXES("a - b")}},
    [OP_MUL] = {"mul", 2, RULE_SAME, {BOOLS("a & b"), WRAPPING("($_wrap)a * ($_wrap)b"), COMPLEXES("mul_$(a, b)")}},
    [OP_NEG] = {"neg", 1, RULE_SAME, {WRAPPING("-($_wrap)a"), COMPLEXES("-a")}},
    [OP_DIV] = {"div", 2, RULE_QUOTIENT, {FLOATS("a / b"), COMPLEXES("div_$(a, b)")}},
    [OP_FLOOR_DIV] = {"floor_div", 2, RULE_NUMERIC, {WRAPPING("floor_div_$(a, b)")}},
    [OP_REMAINDER] = {"remainder", 2, RULE_NUMERIC, {WRAPPING("remainder_$(a, b)")}},
    [OP_ABS] = {"abs", 1, RULE_REAL, {BOOLS("a"), INTEGERS("ABS($, a)"), FLOATS("fabs(a)"), COMPLEXES("abs_$(a)")}},
    [OP_CONJ] = {"conj", 1, RULE_SAME, {REALS("a"), COMPLEXES("($)(a.x, -a.y)")}},
    [OP_SQRT] = {"sqrt", 1, RULE_INEXACT, {FLOATS("sqrt(a)"), COMPLEXES("sqrt_$(a)")}},
    [OP_MINIMUM] = {"minimum", 2, RULE_SAME, {REALS("a < b || a != a ? a : b")}},
    [OP_MAXIMUM] = {"maximum", 2, RULE_SAME, {REALS("a > b || a != a ? a : b")}},
    [OP_EQUAL] = {"equal", 2, RULE_COMPARE, {REALS("a == b"), COMPLEXES("a.x == b.x && a.y == b.y")}},
    [OP_NOT_EQUAL] = {"not_equal", 2, RULE_COMPARE, {REALS("a != b"), COMPLEXES("a.x != b.x || a.y != b.y")}},
    [OP_LESS] = {"less", 2, RULE_COMPARE, {REALS("a < b")}},
    [OP_LESS_EQUAL] = {"less_equal", 2, RULE_COMPARE, {REALS("a <= b")}},
    [OP_GREATER] = {"greater", 2, RULE_COMPARE, {REALS("a > b")}},
    [OP_GREATER_EQUAL] = {"greater_equal", 2, RULE_COMPARE, {REALS("a >= b")}},
    [OP_WHERE] = {"where", 3, RULE_CHOOSE, {REALS("a ? b : c"), COMPLEXES("a ? b : c")}},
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
    return rule == RULE_INEXACT ? DTYPES[common].inexact : common;
}

tlf_dtype operator_result_type(operator_id op, tlf_dtype working)
{
    type_rule rule = OPERATORS[op].rule;
    return rule == RULE_COMPARE ? TLF_BOOL : rule == RULE_REAL ? DTYPES[working].real : working;
}
