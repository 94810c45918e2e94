/* The sets of axes that reductions take. */
#ifndef TILEFIRE_API_COMMON_AXES_H
#define TILEFIRE_API_COMMON_AXES_H

#include <tilefire/reduce.h>

#include "core/shape.h"

/* Marks them in `reduced`, which starts all false, or fails. */
bool axes_read(const shape *dims, tlf_axes axes, bool *reduced);

/* The shape that reducing them leaves. */
shape axes_left(const shape *dims, const bool *reduced, bool keepdims);

#endif
