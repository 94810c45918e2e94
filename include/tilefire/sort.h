/* Putting numbers in order, and searching them. Every sort is stable. NaN comes last in either direction, and
 * -0.0 equals 0.0. The sorted axis of the keys and positions is the one that is contiguous in memory. Sorting long
 * lines of 32- or 64-bit integers waits for the device, to learn their range.
 *
 * Complex numbers go by their real parts, and then by their imaginary ones. After them come those with NaN in the
 * imaginary part, then in the real part, and then in both. */
#ifndef TILEFIRE_SORT_H
#define TILEFIRE_SORT_H

#include <tilefire/error.h>

typedef struct tlf_sort_opts {
    size_t size;
    bool descending; /* equal elements still keep their order */
} tlf_sort_opts;

/* Each line along `axis` in order, and the i64 positions that put it so. A line has fewer than 2^32 elements. */
TLF_API tlf_array *tlf_sort(const tlf_array *x, int axis, const tlf_sort_opts *opts);
TLF_API tlf_array *tlf_argsort(const tlf_array *x, int axis, const tlf_sort_opts *opts);

/* A function with several results puts them where its pointers say, and NULL there if it fails. Each belongs to the
 * scope, as a returned array would. A NULL pointer leaves that result out. */

/* Sorts `keys`, and moves `values`, of any type, as their keys move. The keys have the shape of the values, or are a
 * vector that orders every line along `axis`. */
TLF_API tlf_status tlf_sort_by_key(const tlf_array *keys, const tlf_array *values, int axis, tlf_array **sorted_keys,
                                   tlf_array **sorted_values, const tlf_sort_opts *opts);

/* Each line along `axis` rearranged, so that each of the `count` positions `kth` has an element that a sort could put
 * there, with none greater before it and none less after it. Negative ones count from the end. The order is otherwise
 * open, and may differ between devices. The second gives the i64 positions that put a line so. */
TLF_API tlf_array *tlf_partition(const tlf_array *x, int count, const int64_t *kth, int axis);
TLF_API tlf_array *tlf_argpartition(const tlf_array *x, int count, const int64_t *kth, int axis);

typedef struct tlf_topk_opts {
    size_t size;
    bool smallest;
} tlf_topk_opts;

/* The `k` largest of each line, from 0 to all, and their i64 positions: the start of a descending sort. So among equals
 * the earliest are taken, and NaN only when the numbers have run out. */
TLF_API tlf_status tlf_topk(const tlf_array *x, int64_t k, int axis, tlf_array **values, tlf_array **indices,
                            const tlf_topk_opts *opts);

typedef struct tlf_searchsorted_opts {
    size_t size;
    bool right; /* count the equal elements too */
} tlf_searchsorted_opts;

/* For each of `values`, how many elements of an ascending line come before it, as i64. Two integers are compared
 * exactly, and other numbers in their common type. If `sorted` is a vector, the values have any shape. Otherwise each
 * line of values along `axis` is looked up in its own line of `sorted`, and the other dims agree. */
TLF_API tlf_array *tlf_searchsorted(const tlf_array *sorted, const tlf_array *values, int axis,
                                    const tlf_searchsorted_opts *opts);

typedef struct tlf_interp_opts {
    size_t size;
    const tlf_array *left, *right; /* of rank 0: the results outside the knots, in place of the nearest height */
    double period;                 /* if not 0, the line repeats so often, and its knots may come in any order */
} tlf_interp_opts;

/* The height at each of `x` of the line that joins the points (knots[i], heights[i]). Those are vectors, and the knots
 * ascend. Only the heights may be complex. The result has the common type of the three, or for integers the default
 * float. At a knot it is that knot's height, whatever its neighbours' are. */
TLF_API tlf_array *tlf_interp(const tlf_array *x, const tlf_array *knots, const tlf_array *heights,
                              const tlf_interp_opts *opts);

#endif
