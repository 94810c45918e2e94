/* Arrays as sets of their elements, and counts of those. A call whose result's length depends on the elements waits for
 * the device. sort.h says how several results are returned. */
#ifndef TILEFIRE_SETS_H
#define TILEFIRE_SETS_H

#include <tilefire/error.h>

typedef struct tlf_unique_opts {
    size_t size;
    bool distinct_nans; /* no NaN equals another; otherwise they all count as one value */
} tlf_unique_opts;

/* The distinct elements as an ascending vector. Complex numbers are ordered by their real part first. */
TLF_API tlf_array *tlf_unique(const tlf_array *x, const tlf_unique_opts *opts);

/* The same, with three arrays of i64: the row-major position where each value `first` occurs, the `inverse` for which
 * values[inverse] is x, and each value's `counts`. */
TLF_API tlf_status tlf_unique_all(const tlf_array *x, tlf_array **values, tlf_array **first, tlf_array **inverse,
                                  tlf_array **counts, const tlf_unique_opts *opts);

/* The same for whole slices along an axis, such as a table's rows, in dictionary order. The inverse is a vector. */
TLF_API tlf_status tlf_unique_along(const tlf_array *x, int axis, tlf_array **values, tlf_array **first,
                                    tlf_array **inverse, tlf_array **counts, const tlf_unique_opts *opts);

/* bool, with the shape of `x`: whether the element equals one of `members`. NaN equals nothing. */
TLF_API tlf_array *tlf_isin(const tlf_array *x, const tlf_array *members);

/* Ascending vectors of distinct values, in the common type. The intersection holds no NaN. */
TLF_API tlf_array *tlf_union(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_intersection(const tlf_array *a, const tlf_array *b);

#endif
