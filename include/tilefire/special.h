/* Special functions of real numbers, with the names and the edge values of scipy.special. They are lazy, and broadcast
 * and take types as those of functions.h do, where erf, erfc, gamma, lgamma and sigmoid are. Outside its domain a
 * function is NaN. Results are within a few ulps; near a zero of j, y, betaln, or digamma of a negative number, those
 * are ulps of the values around it. Every element takes a bounded time. */
#ifndef TILEFIRE_SPECIAL_H
#define TILEFIRE_SPECIAL_H

#include <tilefire/base.h>

/* exp(x^2) erfc(x), and the inverses of erf and erfc. */
TLF_API tlf_array *tlf_erfcx(const tlf_array *x);
TLF_API tlf_array *tlf_erfinv(const tlf_array *x);
TLF_API tlf_array *tlf_erfcinv(const tlf_array *x);

/* The standard normal distribution's area below x, the logarithm of that, and its inverse. */
TLF_API tlf_array *tlf_ndtr(const tlf_array *x);
TLF_API tlf_array *tlf_log_ndtr(const tlf_array *x);
TLF_API tlf_array *tlf_ndtri(const tlf_array *x);

/* x log(x / y) if both are positive, 0 if x is 0 and y is not negative, and otherwise infinity. */
TLF_API tlf_array *tlf_rel_entr(const tlf_array *x, const tlf_array *y);

/* The derivative of lgamma. */
TLF_API tlf_array *tlf_digamma(const tlf_array *x);

/* gamma(a) gamma(b) / gamma(a + b), and the logarithm of its magnitude. */
TLF_API tlf_array *tlf_beta(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_betaln(const tlf_array *a, const tlf_array *b);

/* The shares of the integral for gamma(a) that lie below x and above it. Neither operand may be negative. */
TLF_API tlf_array *tlf_gammainc(const tlf_array *a, const tlf_array *x);
TLF_API tlf_array *tlf_gammaincc(const tlf_array *a, const tlf_array *x);

/* Bessel functions of the first and second kinds, of order 0 and 1. */
TLF_API tlf_array *tlf_j0(const tlf_array *x);
TLF_API tlf_array *tlf_j1(const tlf_array *x);
TLF_API tlf_array *tlf_y0(const tlf_array *x);
TLF_API tlf_array *tlf_y1(const tlf_array *x);

/* Modified Bessel functions of the first and second kinds, of order 0 and 1. */
TLF_API tlf_array *tlf_i0(const tlf_array *x);
TLF_API tlf_array *tlf_i1(const tlf_array *x);
TLF_API tlf_array *tlf_k0(const tlf_array *x);
TLF_API tlf_array *tlf_k1(const tlf_array *x);

/* Modified Bessel functions without their exponential growth or decay: i(x) exp(-|x|), and k(x) exp(x). */
TLF_API tlf_array *tlf_i0e(const tlf_array *x);
TLF_API tlf_array *tlf_i1e(const tlf_array *x);
TLF_API tlf_array *tlf_k0e(const tlf_array *x);
TLF_API tlf_array *tlf_k1e(const tlf_array *x);

#endif
