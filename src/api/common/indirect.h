/* Reading and writing a selection that has offsets. For compositions. */
#ifndef TILEFIRE_API_COMMON_INDIRECT_H
#define TILEFIRE_API_COMMON_INDIRECT_H

#include "engine/array.h"

/* An element's place is what the layout gives it, plus its offset. */
typedef struct selection {
    shape shape;
    layout layout;
    tlf_array *offsets; /* i64, which broadcasts to the shape; NULL if the selection is a view */
    bool may_repeat;
} selection;

/* `part` was selected from the layout of `table`. */
tlf_array *gather(const view *table, const selection *part);

/* `part` was selected from the layout of `x`, which is writable. */
bool scatter(tlf_array *x, const selection *part, const tlf_array *values);

/* These two trust their i64 `positions`, so they do not wait, and they pass a NULL along. */

/* Positions are a vector for every line of `x` along `axis`, or have x's rank and a line for each. */
tlf_array *gather_along(const tlf_array *x, int axis, const tlf_array *positions);

/* vector[positions] = values, where no position comes twice. Returns the vector. */
tlf_array *scatter_into(tlf_array *vector, const tlf_array *positions, const tlf_array *values);

#endif
