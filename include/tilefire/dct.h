/* Discrete cosine and sine transforms of types 1 to 4, by SciPy's definitions, in n log n steps.
 *
 * The precision and the layout of a result are as in fft.h. Real input gives a real result, and the two parts of
 * complex input are transformed apart. A length is from 1 to 2^31. For type 1 it is below 2^30, and for its cosines it
 * is at least 2. */
#ifndef TILEFIRE_DCT_H
#define TILEFIRE_DCT_H

#include <tilefire/fft.h>

/* Whether the ends of a line are weighted by the square root of 2 where the matrix needs that to be orthogonal. It
 * changes types 2 and 3, and the cosines of type 1. */
typedef enum tlf_dct_ends {
    TLF_DCT_ENDS_BY_NORM = 0, /* only with TLF_FFT_ORTHO */
    TLF_DCT_ENDS_ORTHOGONAL = 1,
    TLF_DCT_ENDS_PLAIN = 2,
} tlf_dct_ends;

/* What `norm` divides by is 2 n, but for type 1, where it is 2 (n - 1) for cosines and 2 (n + 1) for sines. */
typedef struct tlf_dct_opts {
    size_t size;
    int64_t length; /* n. The input is cut or padded with zeros to suit it; default that of the axis */
    tlf_fft_norm norm;
    tlf_dct_ends ends;
} tlf_dct_opts;

/* Element k of a line is the sum over j of 2 x[j] cos(pi a), or of 2 x[j] sin(pi a), where a is:
 *
 *     type   for cosines                 for sines
 *     1      j k / (n - 1)               (j + 1) (k + 1) / (n + 1)
 *     2      (j + 1/2) k / n             (j + 1/2) (k + 1) / n
 *     3      j (k + 1/2) / n             (j + 1) (k + 1/2) / n
 *     4      (j + 1/2) (k + 1/2) / n     the same
 *
 * Some terms count once and not twice: for cosines the first of types 1 and 3 and the last of type 1, and for sines the
 * last of type 3. Each inverse undoes the transform that has the same type and options. */
TLF_API tlf_array *tlf_dct(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts);
TLF_API tlf_array *tlf_idct(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts);
TLF_API tlf_array *tlf_dst(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts);
TLF_API tlf_array *tlf_idst(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts);

typedef struct tlf_dctn_opts {
    size_t size;
    const int64_t *lengths; /* one for each of the axes, in their order; NULL or a 0 gives the default */
    tlf_fft_norm norm;
    tlf_dct_ends ends;
} tlf_dctn_opts;

/* The same along `count` different axes, or if `axes` is NULL, along the last `count`. With none the result is a copy,
 * in the type that a transform would have. */
TLF_API tlf_array *tlf_dctn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts);
TLF_API tlf_array *tlf_idctn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts);
TLF_API tlf_array *tlf_dstn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts);
TLF_API tlf_array *tlf_idstn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts);

#endif
