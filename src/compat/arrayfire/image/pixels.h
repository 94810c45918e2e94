/* What the functions of images share. An image lies along dims 0 (x) and 1 (y), and later dims are a batch. */
#ifndef TILEFIRE_COMPAT_PIXELS_H
#define TILEFIRE_COMPAT_PIXELS_H

#include "common/types.h"

/* The last arguments of a reduction that gives one value for each image. */
#define EACH_IMAGE TLF_AXIS(AXIS(0)) | TLF_AXIS(AXIS(1)), TLF_OPTS(tlf_reduce_opts, .keepdims = true)

/* Each asks more than the last: that there are pixels, that they are real, and that they are not a batch. */
bool check_pixels(const tlf_array *x);
bool check_images(const tlf_array *x);
bool check_one_image(const tlf_array *x, const char *what);

/* Finite, and above 0. */
bool check_positive(double value, const char *what);

/* The k of exp(-k d^2). It stays finite, so that with a sigma of 0 the centre still has its weight. */
double gaussian_rate(double sigma);

/* 0, 1, 2... as a lazy line of f32 along a dim. */
tlf_array *pixel_positions(int64_t count, int dim);

/* A view of one place along a dim, which stays, with length 1. */
tlf_array *plane(const tlf_array *x, int dim, int64_t index);

#endif
