/* Running a cascade along an axis, once its coefficients and its state have been checked. For compositions. */
#ifndef TILEFIRE_API_SIGNAL_CASCADE_H
#define TILEFIRE_API_SIGNAL_CASCADE_H

#include "backend/signal.h"
#include "engine/array.h"

/* The type in which `x` is filtered. `initial` may be NULL. */
tlf_dtype filtered_type(const tlf_array *x, const tlf_array *initial, bool complex_coefficients);

/* `initial` as `dtype`, with a state for each line: in the shape of `x`, with `order` elements along `axis`, and unless
 * `sections` is 0, an axis for them in front. It fails if `initial` does not fit that. */
tlf_array *state_for(const tlf_array *x, int axis, int sections, int order, const tlf_array *initial, tlf_dtype dtype);

/* `initial`, which is from state_for, may be NULL for zeros. With it, the state at the end goes in `final`. */
tlf_array *cascade_run(const cascade *filter, const tlf_array *x, int axis, const tlf_array *initial,
                       tlf_array **final);

#endif
