/* The structs that the unwrap and wrap kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_IMAGE_PATCH_ARGUMENTS_H
#define TILEFIRE_KERNELS_IMAGE_PATCH_ARGUMENTS_H

/* Where unwrap's input lies. */
#define IMAGES_FIELDS(X)       \
    X(index_t, offset);        \
    X(index_t, stride);        \
    X(index_t, row_stride);    \
    X(index_t, column_stride); \
    X(index_t, height);        \
    X(index_t, width);
ARGUMENT_STRUCT(Images, IMAGES_FIELDS)

/* Unwrap's output, as the lines that unwrap.cl describes. */
#define SWEEP_FIELDS(X)                                        \
    X(index_t, lines);                                         \
    X(Divisor, patch_rows);                                    \
    X(Divisor, window_width);                                  \
    X(Divisor, window_height);                                 \
    X(index_t, stride_y);                                      \
    X(index_t, dilation_y);                                    \
    X(index_t, dilation_x);                                    \
    X(index_t, padding_y);                                     \
    X(index_t, padding_x);                                     \
    X(Divisor, patches);    /* in a line */                    \
    X(Divisor, runs);       /* in a patch, dilation_y apart */ \
    X(Divisor, taps);       /* in a run */                     \
    X(index_t, patch_step); /* along x */                      \
    X(index_t, tap_step);   /* along x */
ARGUMENT_STRUCT(Sweep, SWEEP_FIELDS)

/* Where wrap's input lies. */
#define PATCHES_FIELDS(X)     \
    X(index_t, offset);       \
    X(index_t, stride);       \
    X(index_t, patch_stride); \
    X(index_t, tap_stride);
ARGUMENT_STRUCT(Patches, PATCHES_FIELDS)

/* The taps that fall on a pixel are `tap_step` apart in the window, and in patches `patch_step` apart. */
#define WRAP_AXIS_FIELDS(X) \
    X(Divisor, image);      \
    X(Divisor, window);     \
    X(Divisor, stride);     \
    X(Divisor, dilation);   \
    X(Divisor, tap_step);   \
    X(index_t, padding);    \
    X(index_t, patches);    \
    X(index_t, patch_step);
ARGUMENT_STRUCT(WrapAxis, WRAP_AXIS_FIELDS)

#endif
