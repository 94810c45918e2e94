/* Convolutions by Fourier transforms, whose cost hardly grows with the number of weights. The weights line up with the
 * last axes of `x`. To correlate, flip and conjugate them. Results are row-major. */
#ifndef TILEFIRE_FFTCONVOLVE_H
#define TILEFIRE_FFTCONVOLVE_H

#include <tilefire/filters.h>
#include <tilefire/reduce.h>

typedef struct tlf_fftconvolve_opts {
    size_t size;
    tlf_axes axes; /* those of `x` to convolve; default all. Along the others, the operands broadcast */
    tlf_border border;
    double fill;                 /* beyond a constant border */
    const tlf_array *exact_fill; /* a weak scalar to use instead, for what a double cannot hold */
} tlf_fftconvolve_opts;

/* The sums of tlf_convolve, with weights of any rank, from one transform of each operand. Neither may be empty. The
 * result has their common type, in which f16 counts as f32, and bool and integers as the default float.
 *
 * Each element's error is in proportion to the largest elements, and one NaN or infinity spoils them all. */
TLF_API tlf_array *tlf_fftconvolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                   const tlf_fftconvolve_opts *opts);

/* The same from transforms of overlapping blocks, along those axes where that is cheaper. It is, where one operand is
 * much longer than the other. */
TLF_API tlf_array *tlf_oaconvolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                  const tlf_fftconvolve_opts *opts);

/* tlf_convolve, by transforms if they are cheaper. The type is the same, integers are exact, and a result that is not
 * all finite is computed again by direct sums. To see to those, a call that considers transforms waits for the device.
 */
TLF_API tlf_array *tlf_auto_convolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                     const tlf_convolve_opts *opts);

/* Whether that call would try transforms. The answer follows from the shapes, the types, the device and its memory
 * limit, and for integers from their largest magnitudes. */
TLF_API tlf_status tlf_convolve_prefers_fft(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                            bool *prefers, const tlf_convolve_opts *opts);

#endif
