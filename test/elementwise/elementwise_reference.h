/* The elementwise operators and NumPy 2's rules for their types. */
#ifndef TEST_ELEMENTWISE_ELEMENTWISE_REFERENCE_H
#define TEST_ELEMENTWISE_ELEMENTWISE_REFERENCE_H

#include "harness/fixture.h"

typedef enum formula {
    ADD,
    SUB,
    MUL,
    DIV,
    FLOOR_DIV,
    REMAINDER,
    MINIMUM,
    MAXIMUM,
    NEG,
    ABS,
    SQRT,
    EQUAL, /* the comparisons come last */
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    FORMULA_COUNT
} formula;

/* Unary formulas ignore their second operand, here and below. */
const char *formula_name(formula f);
bool formula_is_unary(formula f);
tlf_array *formula_call(formula f, const tlf_array *a, const tlf_array *b);

/* Whether the formula is defined for operands that promote to `type`. */
bool formula_takes(formula f, tlf_dtype type);

/* numpy.result_type, on a device with f64. */
tlf_dtype numpy_result_type(tlf_dtype a, tlf_dtype b);

/* On the fixture. */
tlf_dtype formula_type(formula f, tlf_dtype a, tlf_dtype b);

/* The operands have the same shape. */
tensor reference_formula(formula f, tensor a, tensor b);
tensor reference_where(tensor condition, tensor a, tensor b);

#endif
