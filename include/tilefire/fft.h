/* Discrete Fourier transforms, by NumPy's definitions, of any length from 1 to 2^31, in n log n steps.
 *
 * There are no plans. A lazy input is computed as it is read, so a window, a cast, padding or a product of spectra
 * takes no pass of its own. f16, f32 and c64 are transformed in single precision, and other types in double, if the
 * device has it. A result's axes lie in memory in the order that the input's do. */
#ifndef TILEFIRE_FFT_H
#define TILEFIRE_FFT_H

#include <tilefire/base.h>

/* Which of a transform and its inverse is divided by the length. */
typedef enum tlf_fft_norm {
    TLF_FFT_BACKWARD = 0, /* the inverse */
    TLF_FFT_ORTHO = 1,    /* each, by its square root */
    TLF_FFT_FORWARD = 2,  /* the transform */
} tlf_fft_norm;

typedef struct tlf_fft_opts {
    size_t size;
    int64_t length; /* the input is cut or padded with zeros to suit it; default that of the axis */
    tlf_fft_norm norm;
} tlf_fft_opts;

/* Element k of a line is the sum over j of x[j] exp(-2 pi i j k / length). The inverse has the other sign. */
TLF_API tlf_array *tlf_fft(const tlf_array *x, int axis, const tlf_fft_opts *opts);
TLF_API tlf_array *tlf_ifft(const tlf_array *x, int axis, const tlf_fft_opts *opts);

/* Of real input, the first length / 2 + 1 elements. The others would be their conjugates. */
TLF_API tlf_array *tlf_rfft(const tlf_array *x, int axis, const tlf_fft_opts *opts);

/* The real lines that have those elements. From m of them, the default length is 2 (m - 1). The imaginary part of the
 * first is ignored, as is that of element length / 2 if the length is even. */
TLF_API tlf_array *tlf_irfft(const tlf_array *x, int axis, const tlf_fft_opts *opts);

typedef struct tlf_fftn_opts {
    size_t size;
    const int64_t *lengths; /* one for each of the axes, in their order; NULL or a 0 gives the default */
    tlf_fft_norm norm;
} tlf_fftn_opts;

/* The same along `count` axes, up to 32, or if `axes` is NULL, along the last `count`. An axis that is listed twice is
 * transformed twice, and with none the result is a complex copy. */
TLF_API tlf_array *tlf_fftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts);
TLF_API tlf_array *tlf_ifftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts);

/* The axis that is listed last is the one that is halved, so there must be one. */
TLF_API tlf_array *tlf_rfftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts);
TLF_API tlf_array *tlf_irfftn(const tlf_array *x, int count, const int *axes, const tlf_fftn_opts *opts);

/* The first length from `least` on that has no prime factor above 11, or for `real` data above 5, as in SciPy. It is -1
 * if `least` is below 0 or above 2^62. */
TLF_API int64_t tlf_fast_length(int64_t least, bool real);

#endif
