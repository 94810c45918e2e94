/* The table of elementwise operators. */
#ifndef TILEFIRE_CORE_OPERATORS_H
#define TILEFIRE_CORE_OPERATORS_H

#include "core/dtype.h"

typedef enum operator_id {
    OP_LEAF,   /* these three are nodes of an expression, */
    OP_SCALAR, /* but not rows of the table */
    OP_CAST,
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_NEG,
    OP_DIV,
    OP_FLOOR_DIV,
    OP_REMAINDER,
    OP_ABS,
    OP_CONJ,
    OP_SQRT,
    OP_MINIMUM,
    OP_MAXIMUM,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_WHERE,
    OP_COUNT,
} operator_id;

/* How the type that an operator works in, and that of its result, follow from its operands' common type. */
typedef enum type_rule {
    RULE_SAME,
    RULE_NUMERIC,  /* bool becomes i8 */
    RULE_QUOTIENT, /* bool and integers become f64 */
    RULE_INEXACT,  /* bool and integers become the narrowest float that holds them */
    RULE_REAL,     /* the result of a complex type is real */
    RULE_COMPARE,  /* the result is bool */
    RULE_CHOOSE,   /* the first operand is a condition, and has no say in the type */
} type_rule;

enum { MAX_OPERANDS = 3 };

/* The text is an OpenCL C expression in a, b and c, where $ stands for the working type's name. A kind with no
 * text is refused. */
typedef struct operator_info {
    const char *name;
    int arity;
    type_rule rule;
    const char *text[KIND_COUNT];
} operator_info;

extern const operator_info OPERATORS[OP_COUNT];

/* The text that casts `a`; $ stands for the new type's name. */
const char *cast_text(tlf_dtype from, tlf_dtype to);

tlf_dtype operator_working_type(operator_id op, tlf_dtype common);
tlf_dtype operator_result_type(operator_id op, tlf_dtype working);

#endif
