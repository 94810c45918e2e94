/* The functions whose results are rounded, from libm in long double, and how far off each may be. */
#ifndef TEST_ELEMENTWISE_FUNCTIONS_REFERENCE_H
#define TEST_ELEMENTWISE_FUNCTIONS_REFERENCE_H

#include "harness/fixture.h"

/* Traits, which decide what is left open about special complex values. */
enum {
    ODD = 1,
    EVEN = 2,
    PERIODIC_IN_REAL = 4,
    PERIODIC_IN_IMAGINARY = 8,
    OPEN_AT_ZERO = 16, /* NumPy and the Array API standard differ on the sign of the real part there */
    NO_SPECIAL_VALUES = 32,
};

typedef struct function {
    const char *name;
    double ulps, complex_ulps;
    tlf_array *(*unary)(const tlf_array *);
    long double (*on_real)(long double);
    number (*on_complex)(number);
    int traits;
    tlf_array *(*binary)(const tlf_array *, const tlf_array *);
    long double (*on_reals)(long double, long double, tlf_dtype);
    number (*on_complexes)(number, number);
    /* The size that the ulps are those of, where no method can keep the error within the result's own. */
    long double (*scale)(number a, number b, number result);
    long double (*complex_scale)(number a, number b, number result);
} function;

#define FUNCTION_COUNT 33
extern const function functions[FUNCTION_COUNT];

/* A unary function ignores its second operand, here and below. */
tlf_array *function_call(const function *f, const tlf_array *a, const tlf_array *b);
bool function_takes(const function *f, tlf_dtype type);

/* Not rounded to `type`. */
number reference_function(const function *f, number a, number b, tlf_dtype type);

#endif
