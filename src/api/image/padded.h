/* Filters that read a copy of their input with the border stored around it. For compositions. */
#ifndef TILEFIRE_API_IMAGE_PADDED_H
#define TILEFIRE_API_IMAGE_PADDED_H

#include "core/stencil.h"
#include "engine/array.h"

/* `x` as `dtype`, with as much of the plan's border around it as the taps reach. */
tlf_array *stencil_pad(const stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes);

typedef tlf_array *filter_method(const stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes);

/* Runs a method that pads its input. If the border would be far larger than `x`, it takes a strip of lines at a time.
 */
tlf_array *stencil_in_strips(filter_method *method, const stencil *plan, const tlf_array *x, tlf_dtype dtype,
                             const stencil_axis *axes);

/* For a window of any size and any number of axes. It alone heeds the plan's chosen taps. */
filter_method stencil_run_listed;

#endif
