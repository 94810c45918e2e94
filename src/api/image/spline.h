/* The coefficients of B-splines. For compositions. */
#ifndef TILEFIRE_API_IMAGE_SPLINE_H
#define TILEFIRE_API_IMAGE_SPLINE_H

#include <tilefire/arrange.h>

bool check_spline_order(int order);

/* Along one axis of `x`, which is a float or complex, or NULL. The order is at least 2. */
tlf_array *spline_coefficients(const tlf_array *x, int axis, int order, tlf_border border);

#endif
