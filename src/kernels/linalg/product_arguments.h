/* The structs that the products' kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_LINALG_PRODUCT_ARGUMENTS_H
#define TILEFIRE_KERNELS_LINALG_PRODUCT_ARGUMENTS_H

#define PRODUCT_SIZES_FIELDS(X)                                                   \
    X(index_t, rows);                                                             \
    X(index_t, columns);                                                          \
    X(index_t, terms); /* in each sum */                                          \
    X(index_t, span);  /* terms in each part of a sum: a multiple of the depth */ \
    X(Divisor, tiles); /* in one matrix */
ARGUMENT_STRUCT(ProductSizes, PRODUCT_SIZES_FIELDS)

/* A line is a row of the left factor, or a column of the right one. */
#define FACTOR_STRIDES_FIELDS(X) \
    X(index_t, offset);          \
    X(index_t, line);            \
    X(index_t, term);
ARGUMENT_STRUCT(FactorStrides, FACTOR_STRIDES_FIELDS)

#define BATCH_AXIS_FIELDS(X) \
    X(Divisor, length);      \
    X(index_t, left_stride); \
    X(index_t, right_stride);
ARGUMENT_STRUCT(BatchAxis, BATCH_AXIS_FIELDS)

#define WINDOW_AXIS_FIELDS(X)                              \
    X(Divisor, patches);                                   \
    X(index_t, pixels);                                    \
    X(index_t, pixel_stride); /* in memory */              \
    X(index_t, step);         /* pixels between patches */ \
    X(index_t, dilation);                                  \
    X(index_t, padding);
ARGUMENT_STRUCT(WindowAxis, WINDOW_AXIS_FIELDS)

/* The right factor of a convolution: see patches.cl. */
#define WINDOWS_FIELDS(X)     \
    X(Divisor, channels);     \
    X(Divisor, window_width); \
    X(WindowAxis, y);         \
    X(WindowAxis, x);
ARGUMENT_STRUCT(Windows, WINDOWS_FIELDS)

#endif
