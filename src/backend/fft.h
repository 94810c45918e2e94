/* The launchers of Fourier transforms. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_FFT_H
#define TILEFIRE_BACKEND_FFT_H

#include "backend/runtime.h"
#include "core/expression.h"

/* The product of the prime factors that are too large for the kernels. A length that has none is smooth. */
int64_t fft_rough_part(int64_t length);

/* For planning: about the longest lines that take one pass over memory, along the last axis and along another. */
enum { FFT_ONE_PASS_ALONG = 4096, FFT_ONE_PASS_ACROSS = 512 };

typedef enum fft_kind {
    FFT_COMPLEX,
    FFT_REAL_PART,  /* the same, but only the real parts are stored */
    FFT_FROM_PAIRS, /* 2 * length real numbers to the first length + 1 points of their spectrum */
    FFT_TO_PAIRS,   /* ... and back */
} fft_kind;

/* A transform along the middle axis of a row-major (outer, axis, inner). */
typedef struct fft_job {
    fft_kind kind;
    tlf_dtype dtype; /* c64 or c128 */
    bool inverse;
    double scale;
    int64_t outer, inner;
    int64_t length;    /* smooth */
    int64_t available; /* elements on the input's axis, which are no more than are wanted. Zeros make up the rest */
    int64_t kept;      /* points on the output's axis, which are the first */
} fft_job;

/* If the transform is complex and both axes have its length, `out` may be the dense array that `in` is. */
bool launch_fft(tlf_context *context, buffer *out, const expression *in, const fft_job *job);

/* exp(-2 pi i e / order) for each of the i64 `exponents`. */
bool launch_unit_roots(tlf_context *context, buffer *out, tlf_dtype dtype, const expression *exponents, int64_t order);

#endif
