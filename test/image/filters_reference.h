/* Convolutions and filters by their definitions, one window at a time. Each works on the last axes of `x`. */
#ifndef TEST_IMAGE_FILTERS_REFERENCE_H
#define TEST_IMAGE_FILTERS_REFERENCE_H

#include "image/stencil_reference.h"

/* The weights are of x's type. If `x` has a slack, it is carried through. */
tensor reference_convolve(tensor x, tensor weights, tlf_extent mode, outside beyond);
tensor reference_correlate(tensor x, tensor weights, tlf_extent mode, outside beyond);
tensor reference_separable(tensor x, int count, const tensor *vectors, tlf_extent mode, outside beyond);

tensor reference_uniform_filter(tensor x, extent sizes, outside beyond);
tensor reference_gaussian_filter(tensor x, int rank, const double *sigmas, double truncate, outside beyond);
tensor reference_sobel(tensor x, int rank, int axis, outside beyond);

typedef enum order_statistic { LEAST, MIDDLE, GREATEST } order_statistic;

tensor reference_order_filter(order_statistic which, tensor x, extent sizes, outside beyond);
tensor reference_erode(tensor x, tensor mask, outside beyond);
tensor reference_dilate(tensor x, tensor mask, outside beyond);

/* `axis` is not negative. */
tensor reference_gradient(tensor x, int axis, double spacing);

#endif
