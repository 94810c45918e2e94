/* The transforms of fft.h, in long double. */
#ifndef TEST_FFT_FFT_REFERENCE_H
#define TEST_FFT_FFT_REFERENCE_H

#include "harness/fixture.h"

typedef enum fft_operation { FFT, IFFT, RFFT, IRFFT, FFT_OPERATIONS } fft_operation;

/* `length` is not 0. The slack is a rounding error of a line's largest value for each doubling of the length. */
tensor reference_fft(fft_operation operation, tensor x, int axis, int64_t length, tlf_fft_norm norm);

#endif
