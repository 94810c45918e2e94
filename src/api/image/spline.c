/* Sampling a B-spline blurs its coefficients by a short symmetric filter, so they are the samples through the inverse
 * of that filter. Unser runs the inverse as recursions, forwards and backwards. But its response dies away within a few
 * dozen places, so here it is a direct sum, which is parallel along the line as well as across it. */
#include "api/image/spline.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include <tilefire/tilefire.h>

#include "api/common/axes.h"
#include "api/common/operands.h"
#include "api/image/stencil.h"
#include "engine/scope.h"

enum { HIGHEST_ORDER = 5, FURTHEST = 64 };

/* By order, the blur is proportional to c0 + c1 u + c2 u^2, where u = z + 1 / z. */
static const double BLURS[][3] = {[2] = {6, 1, 0}, [3] = {4, 1, 0}, [4] = {228, 76, 1}, [5] = {64, 26, 1}};

bool check_spline_order(int order)
{
    return (order >= 0 && order <= HIGHEST_ORDER) ||
           FAIL(TLF_ERROR_VALUE, "order %d is outside 0 to %d", order, HIGHEST_ORDER);
}

/* The response of 1 / (u - root), at a distance. */
static double response(double root, int distance)
{
    double width = sqrt(root * root - 4);
    return pow(2 / (root - width), distance) / width;
}

/* By partial fractions. The factor makes the weights add up to 1. */
static double inverse_blur(int order, int distance)
{
    const double *c = BLURS[order], gain = c[0] + 2 * c[1] + 4 * c[2];
    if (c[2] == 0)
        return gain * response(-c[0], distance);
    double gap = sqrt(c[1] * c[1] - 4 * c[0]), far = -(c[1] + gap) / 2;
    return gain * (response(c[0] / far, distance) - response(far, distance)) / gap;
}

tlf_array *spline_coefficients(const tlf_array *x, int axis, int order, tlf_border border)
{
    if (!x)
        return NULL;
    double weights[2 * FURTHEST + 1], negligible = (DTYPES[x->dtype].real == TLF_F64 ? DBL_EPSILON : FLT_EPSILON) / 4;
    int radius = 0;
    while (fabs(inverse_blur(order, radius + 1)) > negligible)
        radius++;
    for (int distance = 0; distance <= radius; distance++)
        weights[radius - distance] = weights[radius + distance] = inverse_blur(order, distance);
    tlf_array *vector = weights_from(x->context, x->dtype, &(shape){1, {2 * radius + 1}}, weights);
    return tlf_weighted_filter(x, vector ? lay_along(vector, x->shape.rank - axis, 0) : NULL, border, NULL);
}

static tlf_array *spline_filter(const tlf_array *x, tlf_axes axes, int order, tlf_border border)
{
    bool chosen[TLF_MAX_RANK] = {false};
    if (!axes_read(&x->shape, axes, chosen) || !check_spline_order(order) || !border_check(border))
        return NULL;
    if (border < TLF_BORDER_SYMMETRIC)
        return FAIL_NULL(TLF_ERROR_VALUE, "border %d is not symmetric, reflect or wrap", (int)border);
    tlf_dtype dtype = smooth_type(x);
    tlf_array *result =
        (order > 1 && memchr(chosen, true, (size_t)x->shape.rank) ? as_type : tlf_cast)(x, computed_type(dtype));
    for (int axis = 0; axis < x->shape.rank && order > 1; axis++) {
        if (!chosen[axis])
            continue;
        tlf_array *earlier = result;
        result = spline_coefficients(earlier, axis, order, border);
        tlf_release(earlier);
    }
    return as_type(result, dtype);
}

tlf_array *tlf_spline_filter(const tlf_array *x, tlf_axes axes, int order, tlf_border border)
{
    return x ? COMPOSE("spline_filter", spline_filter(x, axes, order, border)) : NULL;
}
