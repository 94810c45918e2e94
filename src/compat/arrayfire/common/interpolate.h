/* Values between the elements of an array, by each of ArrayFire's methods. Element i is at position i, and an index
 * beyond either end is clamped. What a position outside the array should give instead is left to the caller. */
#ifndef TILEFIRE_COMPAT_INTERPOLATE_H
#define TILEFIRE_COMPAT_INTERPOLATE_H

#include "common/types.h"

/* Real positions of rank 4 for each axis that is sampled, and NULL for the others:
 *
 *     (sample_points){{[AXIS(0)] = xs, [AXIS(1)] = ys}}
 *
 * They may be lazy, and broadcast with each other. Along a sampled axis the result has their length. Along any other
 * they broadcast with the array too, so a batch can share its positions, or its elements, or neither. */
typedef struct sample_points {
    const tlf_array *along[RANK];
} sample_points;

bool check_interpolation(af_interp_type method);

/* A method's names for one axis and for two mean the same. NEAREST and LOWER keep the type of `x`, and the others give
 * that of its mean, so the caller truncates to integers. */
tlf_array *interpolate(const tlf_array *x, sample_points points, af_interp_type method);

#endif
