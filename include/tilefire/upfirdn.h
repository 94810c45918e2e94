/* A change of sampling rate by a ratio of integers, with a polyphase filter. */
#ifndef TILEFIRE_UPFIRDN_H
#define TILEFIRE_UPFIRDN_H

#include <tilefire/array.h>

/* What lies beyond the ends of a line. The first five are those of tlf_border. */
typedef enum tlf_extension {
    TLF_EXTEND_CONSTANT = 0,
    TLF_EXTEND_EDGE = 1,          /*  1  1 | 1 3 8 |  8  8 */
    TLF_EXTEND_SYMMETRIC = 2,     /*  3  1 | 1 3 8 |  8  3 */
    TLF_EXTEND_REFLECT = 3,       /*  8  3 | 1 3 8 |  3  1 */
    TLF_EXTEND_WRAP = 4,          /*  3  8 | 1 3 8 |  1  3 */
    TLF_EXTEND_ANTISYMMETRIC = 5, /* -3 -1 | 1 3 8 | -8 -3 */
    TLF_EXTEND_ANTIREFLECT = 6,   /* -6 -1 | 1 3 8 | 13 15: turned half way round the element at the end */
    TLF_EXTEND_SMOOTH = 7,        /* -3 -1 | 1 3 8 | 13 18: with the slope at that end */
    TLF_EXTEND_LINE = 8,          /* with the slope from the first element to the last */
} tlf_extension;

typedef struct tlf_upfirdn_opts {
    size_t size;
    tlf_extension extension;
    double fill;                 /* the constant */
    const tlf_array *exact_fill; /* a weak scalar to use instead, such as a complex one */
} tlf_upfirdn_opts;

/* As in scipy.signal: puts up - 1 zeros between the elements along `axis`, convolves that with the vector `taps`, and
 * keeps one result in every `down`. N elements and K taps give ((N - 1) up + K - 1) / down + 1 results, rounded down,
 * and each costs K / up steps. The factors are from 1 to 2^31 - 1. The type is the common one of both operands and f32.
 */
TLF_API tlf_array *tlf_upfirdn(const tlf_array *x, const tlf_array *taps, int64_t up, int64_t down, int axis,
                               const tlf_upfirdn_opts *opts);

#endif
