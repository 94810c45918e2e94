/* The structs that the stencil kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_IMAGE_STENCIL_ARGUMENTS_H
#define TILEFIRE_KERNELS_IMAGE_STENCIL_ARGUMENTS_H

#define POINT_FIELDS(X) \
    X(index_t, z);      \
    X(index_t, y);      \
    X(index_t, x);
ARGUMENT_STRUCT(Point, POINT_FIELDS)

/* One image, and the windows that are laid on it. */
#define FIELD_FIELDS(X)                                              \
    X(Point, size); /* of the input */                               \
    X(Point, results);                                               \
    X(Point, taps);                                                  \
    X(Point, origin); /* of the first result's taps, in the input */ \
    X(Divisor, tiles_z);                                             \
    X(Divisor, tiles_y);                                             \
    X(Divisor, tiles_x);
ARGUMENT_STRUCT(Field, FIELD_FIELDS)

#endif
