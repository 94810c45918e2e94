/* The transform of one axis, by the first method that applies. */
#ifndef TILEFIRE_API_FFT_SOLVERS_H
#define TILEFIRE_API_FFT_SOLVERS_H

#include "engine/array.h"

typedef struct axis_transform {
    int axis;
    int64_t length;
    tlf_dtype dtype; /* c64 or c128 */
    bool inverse;
    bool is_real; /* the signal is, and only half of its spectrum is held */
    double scale;
} axis_transform;

/* The length of the axis in the result. */
static inline int64_t transformed_length(const axis_transform *wanted)
{
    return wanted->is_real && !wanted->inverse ? wanted->length / 2 + 1 : wanted->length;
}

/* For a composition. `x` is not empty, and the result is row-major. If `x` is itself such a result, which nothing else
 * will read, then it `is_spent`, and may be written over. */
tlf_array *transform_axis(const tlf_array *x, const axis_transform *wanted, bool is_spent);

#endif
