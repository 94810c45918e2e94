/* Values between the elements of an array, by B-splines, as in SciPy. Element i is at coordinate i. Each function
 * samples the last axes of `x`, as many as it is given coordinates for. The axes before them are a batch, and come
 * first in the result too.
 *
 * `order` is 0 for the nearest element, 1 for straight lines, and up to 5. From 2 up, the elements are first turned
 * into the spline's coefficients, so that it passes through them. A coordinate that is NaN gives the fill. */
#ifndef TILEFIRE_GEOMETRY_H
#define TILEFIRE_GEOMETRY_H

#include <tilefire/arrange.h>
#include <tilefire/array.h>
#include <tilefire/reduce.h>

/* What a coordinate gives if it lies before the first element or after the last. SciPy's "constant" is TLF_OUTSIDE_FILL
 * and its "wrap" is TLF_OUTSIDE_WRAP, both with TLF_BORDER_REFLECT. Its other modes are plain borders. */
typedef enum tlf_outside {
    TLF_OUTSIDE_BORDER = 0, /* the spline goes on through the border */
    TLF_OUTSIDE_FILL = 1,   /* the fill */
    TLF_OUTSIDE_WRAP = 2,   /* it is moved inside by a multiple of the length less 1 */
} tlf_outside;

typedef struct tlf_sample_opts {
    size_t size;
    tlf_border border;
    tlf_outside outside;
    double fill;
    const tlf_array *exact_fill; /* a weak scalar to use in place of `fill`, for what a double cannot hold */
    bool has_coefficients;       /* `x` has been through tlf_spline_filter already */
    tlf_dtype dtype; /* of the arithmetic and the result. The default is that of `x` for order 0, and otherwise that of
                      * tlf_gaussian_filter */
} tlf_sample_opts;

/* `coordinates` is real, and (axes, ...): one for each sampled axis, at each element of a result of shape (...). If it
 * is lazy, it is computed as it is used, and is not stored. */
TLF_API tlf_array *tlf_map_coordinates(const tlf_array *x, const tlf_array *coordinates, int order,
                                       const tlf_sample_opts *opts);

/* A result of these dims, whose element at index i is the value at M i + b. `matrix` has `axes` rows of rank + 1
 * numbers: a row of M, and then one of b. */
TLF_API tlf_array *tlf_affine_transform(const tlf_array *x, int axes, const double *matrix, int rank,
                                        const int64_t *dims, int order, const tlf_sample_opts *opts);

/* The values on a grid, which has a real vector of coordinates for each axis. This is the way to zoom or to shift. */
TLF_API tlf_array *tlf_sample_grid(const tlf_array *x, int axes, tlf_array *const *vectors, int order,
                                   const tlf_sample_opts *opts);

/* The coefficients, along `axes`, of the spline through the elements, in the type of tlf_gaussian_filter. The border is
 * TLF_BORDER_SYMMETRIC, TLF_BORDER_REFLECT or TLF_BORDER_WRAP. An element's weight falls so fast that only those up to
 * 46 places away are read, so a NaN spreads no further. */
TLF_API tlf_array *tlf_spline_filter(const tlf_array *x, tlf_axes axes, int order, tlf_border border);

#endif
