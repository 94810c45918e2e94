/* The special functions that libm lacks, in long double, by slow and plain methods. */
#ifndef TEST_ELEMENTWISE_SPECIAL_REFERENCE_H
#define TEST_ELEMENTWISE_SPECIAL_REFERENCE_H

#include <stdbool.h>

long double reference_erfcx(long double x);
long double reference_erfinv(long double y);
long double reference_erfcinv(long double c);
long double reference_digamma(long double x);

/* For a positive a and x, of which a is at most a few hundred. */
long double reference_gammainc(long double a, long double x, bool upper);

/* I(x) exp(-x) and K(x) exp(x), for a positive x of at most a thousand. */
long double reference_scaled_i(int order, long double x);
long double reference_scaled_k(int order, long double x);

#endif
