/* The table of elementwise operators. */
#ifndef TILEFIRE_CORE_OPERATORS_H
#define TILEFIRE_CORE_OPERATORS_H

#include "core/dtype.h"

typedef enum operator_id {
    OP_LEAF,    /* these two are nodes of an expression, */
    OP_SCALAR,  /* but not rows of the table */
    OP_FOLD,    /* these three write to their second operand, which is a leaf: see core/row_folds.h */
    OP_PRODUCT, /* see core/products.h */
    OP_KEEP,    /* stores the first operand there, and is the third */
    OP_PAIR,    /* has no value: it is the list, or the one node, in its first operand, and then its second */
    OP_CALL,    /* of a user's code on such a list; its other operands are the call's number and the output's */
    OP_CAST,    /* its text comes from cast_text */
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_NEG,
    OP_POSITIVE,
    OP_DIV,
    OP_FLOOR_DIV,
    OP_REMAINDER,
    OP_TRUNC_DIV,
    OP_FMOD,
    OP_IEEE_REMAINDER,
    OP_POW,
    OP_SQUARE,
    OP_RECIPROCAL,
    OP_ABS,
    OP_REAL_PART,
    OP_IMAG_PART,
    OP_FROM_PARTS,
    OP_CONJ,
    OP_SIGN,
    OP_FLOOR,
    OP_CEIL,
    OP_TRUNC,
    OP_ROUND,
    OP_ROUND_AWAY,
    OP_MINIMUM,
    OP_MAXIMUM,
    OP_FMIN,
    OP_FMAX,
    OP_WHERE,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_SAME, /* equal as keys of a sort are: so is NaN to NaN */
    OP_ISNAN,
    OP_ISINF,
    OP_ISFINITE,
    OP_SIGNBIT,
    OP_LOGICAL_AND,
    OP_LOGICAL_OR,
    OP_LOGICAL_XOR,
    OP_LOGICAL_NOT,
    OP_BITWISE_AND,
    OP_BITWISE_OR,
    OP_BITWISE_XOR,
    OP_BITWISE_INVERT,
    OP_LEFT_SHIFT,
    OP_RIGHT_SHIFT,
    OP_BITWISE_COUNT,
    OP_GCD,
    OP_SQRT,
    OP_RSQRT,
    OP_EXP,
    OP_EXP2,
    OP_EXPM1,
    OP_LOG,
    OP_LOG2,
    OP_LOG10,
    OP_LOG1P,
    OP_SIGMOID,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN,
    OP_SINH,
    OP_COSH,
    OP_TANH,
    OP_ASINH,
    OP_ACOSH,
    OP_ATANH,
    OP_CBRT,
    OP_ERF,
    OP_ERFC,
    OP_GAMMA,
    OP_LGAMMA,
    OP_ATAN2,
    OP_HYPOT,
    OP_LOGADDEXP,
    OP_COPYSIGN,
    OP_NEXTAFTER,
    OP_LDEXP,           /* the second operand is a whole number */
    OP_BINARY_EXPONENT, /* frexp's, as a float */
    OP_ERFCX,
    OP_ERFINV,
    OP_ERFCINV,
    OP_NDTR,
    OP_LOG_NDTR,
    OP_NDTRI,
    OP_REL_ENTR,
    OP_DIGAMMA,
    OP_BETA,
    OP_BETALN,
    OP_GAMMAINC,
    OP_GAMMAINCC,
    OP_J0,
    OP_J1,
    OP_Y0,
    OP_Y1,
    OP_I0,
    OP_I1,
    OP_I0E,
    OP_I1E,
    OP_K0,
    OP_K1,
    OP_K0E,
    OP_K1E,
    OP_COUNT,
} operator_id;

/* How the type that an operator works in, and that of its result, follow from its operands' common type. */
typedef enum type_rule {
    RULE_SAME,
    RULE_NUMERIC,  /* bool becomes i8 */
    RULE_QUOTIENT, /* bool and integers become f64 */
    RULE_INEXACT,  /* bool and integers become the narrowest float that holds them */
    RULE_COMPLEX,  /* real types become complex */
    RULE_REAL,     /* the result of a complex type is real */
    RULE_TEST,     /* the result is bool */
    RULE_COMPARE,  /* ... and any two integers are compared exactly */
    RULE_LOGIC,    /* every operand is a condition */
    RULE_CHOOSE,   /* the first operand is a condition, and has no say in the type */
} type_rule;

/* Roughly what one element costs, where reading one from memory costs COST_READ. The last two also say which
 * programs have an operator on floats: see compiler/function_files.h. */
typedef enum operator_cost {
    COST_STEP = 2,
    COST_DIVISION = 6,
    COST_READ = 8,
    COST_FUNCTION = 32,
    COST_SPECIAL = 64,
} operator_cost;

enum { MAX_OPERANDS = 3 };

/* The text is an OpenCL C expression in a, b and c, where $ stands for the working type's name. A kind with no
 * text is refused. */
typedef struct operator_info {
    const char *name;
    int arity;
    type_rule rule;
    operator_cost cost;
    const char *text[KIND_COUNT];
} operator_info;

extern const operator_info OPERATORS[OP_COUNT];

/* The text that casts `a`; $ stands for the new type's name. */
const char *cast_text(tlf_dtype from, tlf_dtype to);

tlf_dtype operator_working_type(operator_id op, tlf_dtype common);
tlf_dtype operator_result_type(operator_id op, tlf_dtype working);

#endif
