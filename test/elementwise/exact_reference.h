/* The operators that round to whole numbers, test values or work on bits, and integer powers. */
#ifndef TEST_ELEMENTWISE_EXACT_REFERENCE_H
#define TEST_ELEMENTWISE_EXACT_REFERENCE_H

#include "harness/fixture.h"

typedef enum exact_operator {
    POSITIVE,
    SQUARE,
    RECIPROCAL,
    POW,
    REAL_PART,
    IMAG_PART,
    CONJ,
    SIGN,
    FLOOR,
    CEIL,
    TRUNC,
    ROUND,
    ROUND_AWAY,
    TRUNC_DIV,
    FMOD,
    FMIN,
    FMAX,
    BITWISE_AND,
    BITWISE_OR,
    BITWISE_XOR,
    BITWISE_INVERT,
    LEFT_SHIFT,
    RIGHT_SHIFT,
    IS_NAN, /* those that give bool come last */
    IS_INF,
    IS_FINITE,
    SIGN_BIT,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_XOR,
    LOGICAL_NOT,
    EXACT_COUNT
} exact_operator;

/* Unary operators ignore their second operand, here and below. */
const char *exact_name(exact_operator op);
bool exact_is_unary(exact_operator op);
tlf_array *exact_call(exact_operator op, const tlf_array *a, const tlf_array *b);

/* For operands that promote to `type`. TLF_DTYPE_AUTO if they are refused. */
tlf_dtype exact_type(exact_operator op, tlf_dtype type);

/* The operands have the same type and shape. POW takes only bool and integers: see functions.h for the rest. */
tensor reference_exact(exact_operator op, tensor a, tensor b);

#endif
