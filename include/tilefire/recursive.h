/* Recursive (IIR) filters along one axis, by SciPy's definitions. A long line is filtered in parallel, as a scan.
 *
 * The coefficients are on the host, and are rounded to the type of the result. That is the type of `x`, or f32 for f16,
 * or the default float for bool and integers. It is complex if the coefficients are, and wide enough for an initial
 * state. To filter f32 in double precision, pass tlf_cast(x, TLF_F64), which takes no pass of its own. */
#ifndef TILEFIRE_RECURSIVE_H
#define TILEFIRE_RECURSIVE_H

#include <tilefire/array.h>

typedef struct tlf_recursive_opts {
    size_t size;
    bool complex_coefficients; /* each is two doubles, with the real part first */
} tlf_recursive_opts;

/* The y for which a[0] y[n] + a[1] y[n - 1] + ... = b[0] x[n] + b[1] x[n - 1] + ..., with zeros before the line. `a`
 * has 1 to 65,536 coefficients, and the first is not 0. If it has only one, this is a direct convolution, and a NaN
 * reaches `b_count` results. Otherwise it reaches all that follow. With over 65, only the lines run in parallel. */
TLF_API tlf_array *tlf_lfilter(const tlf_array *x, int axis, int b_count, const double *b, int a_count, const double *a,
                               const tlf_recursive_opts *opts);

/* A cascade of 1 to 4,096 sections of the second order. Each is six coefficients: b0, b1, b2, 1, a1 and a2. */
TLF_API tlf_array *tlf_sosfilt(const tlf_array *x, int axis, int sections, const double *sos,
                               const tlf_recursive_opts *opts);

/* The same from an `initial` state, for a signal that comes in blocks: one block's `final` state is the next one's
 * initial state. Either slot may be NULL. A state is that of the transposed direct form II, as SciPy's zi and zf are.
 *
 * For tlf_lfilter_from it has the shape of `x`, with max(b_count, a_count) - 1 elements along `axis`. For
 * tlf_sosfilt_from it has 2 along that axis, and one more axis in front, for the sections. Any other axis of `initial`
 * may have length 1, and then the lines share it. */
TLF_API tlf_status tlf_lfilter_from(const tlf_array *x, const tlf_array *initial, int axis, int b_count,
                                    const double *b, int a_count, const double *a, tlf_array **y, tlf_array **final,
                                    const tlf_recursive_opts *opts);
TLF_API tlf_status tlf_sosfilt_from(const tlf_array *x, const tlf_array *initial, int axis, int sections,
                                    const double *sos, tlf_array **y, tlf_array **final,
                                    const tlf_recursive_opts *opts);

#endif
