/* What the Fourier kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_FFT_FFT_ARGUMENTS_H
#define TILEFIRE_KERNELS_FFT_FFT_ARGUMENTS_H

/* How a point is stored: as a complex number, as two neighbours on a real axis, or as its real part alone. */
enum { AS_COMPLEX, AS_PAIR, AS_REAL };

/* One pass over the middle axis of a row-major (outer, axis, inner): see pass.cl. */
#define PASS_FIELDS(X)                                                             \
    X(index_t, lines);  /* outer * span * inner */                                 \
    X(index_t, length); /* points in a line */                                     \
    X(Divisor, inner);                                                             \
    X(Divisor, span);      /* lines that share an axis */                          \
    X(Divisor, done);      /* the product of the earlier passes' lengths */        \
    X(index_t, available); /* elements on the input's axis; zeros follow them */   \
    X(index_t, kept);      /* points on the output's axis; any more are dropped */ \
    X(index_t, tangles);   /* the input is half the spectrum of real data */       \
    X(index_t, untangles); /* the output is */                                     \
    X(index_t, stored_as);                                                         \
    X(index_t, shift); /* of the table of roots */
ARGUMENT_STRUCT(Pass, PASS_FIELDS)

#endif
