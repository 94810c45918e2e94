/* Sorting along the last axis. For compositions. */
#ifndef TILEFIRE_API_SORT_SORT_H
#define TILEFIRE_API_SORT_SORT_H

#include "engine/array.h"

/* `x` may be NULL. Unless `positions` is, it gets the i64 that say where each element was. */
tlf_array *sort_lines(const tlf_array *x, bool descending, tlf_array **positions);

/* The same, where only the elements at `count` positions need be in place. Negative ones count from the end. */
tlf_array *partition_lines(const tlf_array *x, int64_t count, const int64_t *kth, tlf_array **positions);

#endif
