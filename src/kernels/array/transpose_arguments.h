/* The structs that the transpose kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_ARRAY_TRANSPOSE_ARGUMENTS_H
#define TILEFIRE_KERNELS_ARRAY_TRANSPOSE_ARGUMENTS_H

/* Element (r, c) lies at r * row_stride + c * column_stride, and goes to c * out_stride + r. */
#define MATRIX_FIELDS(X)                \
    X(index_t, rows);                   \
    X(index_t, columns);                \
    X(index_t, row_stride);             \
    X(index_t, column_stride);          \
    X(index_t, out_stride);             \
    X(Divisor, across); /* tiles */     \
    X(Divisor, down);   /* tiles */     \
    X(index_t, width);  /* of a tile */ \
    X(index_t, height); /* of a tile */
ARGUMENT_STRUCT(Matrix, MATRIX_FIELDS)

/* One matrix, to be transposed where it lies. */
#define SQUARE_FIELDS(X)       \
    X(index_t, side);          \
    X(index_t, row_stride);    \
    X(index_t, column_stride); \
    X(Divisor, tiles);         \
    X(Divisor, distances);
ARGUMENT_STRUCT(Square, SQUARE_FIELDS)

#endif
