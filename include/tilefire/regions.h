/* The shapes that the elements which are not zero make, over every axis of an array of any type. sort.h says how
 * several results are returned. */
#ifndef TILEFIRE_REGIONS_H
#define TILEFIRE_REGIONS_H

#include <tilefire/array.h>
#include <tilefire/error.h>

typedef struct tlf_label_opts {
    size_t size;
    bool diagonals;        /* elements that touch only at an edge or a corner are connected too */
    const bool *structure; /* in place of that: which of the 3 x 3 x ... around an element are connected to it, in
                            * row-major order. It reads the same backwards */
} tlf_label_opts;

/* Numbers the connected components from 1, in the row-major order of their first elements, and gives 0 elsewhere. The
 * labels and their count, which has rank 0, are i32. The number of launches does not depend on the components, and the
 * call does not wait. With one more place along each axis, `x` has up to 2 billion elements. */
TLF_API tlf_status tlf_label(const tlf_array *x, tlf_array **labels, tlf_array **count, const tlf_label_opts *opts);

typedef struct tlf_distance_opts {
    size_t size;
    const double *spacing; /* between neighbours along each axis; default 1 */
} tlf_distance_opts;

/* The exact Euclidean distance from each element to the nearest zero, in the default float, and that zero's i32
 * coordinates, which have one more axis in front. If there is no zero, they are infinity and -1. An axis has up to 2^30
 * elements. */
TLF_API tlf_status tlf_distance_transform(const tlf_array *x, tlf_array **distances, tlf_array **nearest,
                                          const tlf_distance_opts *opts);

#endif
