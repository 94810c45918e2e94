/* Cosine and sine transforms along one axis, each made of one Fourier transform. */
#ifndef TILEFIRE_API_FFT_DCT_LINES_H
#define TILEFIRE_API_FFT_DCT_LINES_H

#include "engine/array.h"

typedef struct dct_lines {
    const tlf_array *x; /* f32 or f64, and not empty */
    int axis;
    int64_t length; /* of that axis */
    bool is_sine, is_orthogonal;
    double scale; /* of the result */
} dct_lines;

/* These are for a composition. The sums are those of tilefire/dct.h. */
typedef tlf_array *dct_method(const dct_lines *lines);

tlf_array *dct_type_1(const dct_lines *lines);
tlf_array *dct_type_2(const dct_lines *lines);
tlf_array *dct_type_3(const dct_lines *lines);
tlf_array *dct_type_4(const dct_lines *lines);

#endif
