/* Counting elements into bins. The input has any shape, and is taken whole. Counts are i64. Weights have the shape of
 * the input, and their sums have the type and the accuracy of tlf_sum's. These calls wait for the device. */
#ifndef TILEFIRE_HISTOGRAM_H
#define TILEFIRE_HISTOGRAM_H

#include <tilefire/base.h>

/* How often each of 0, 1, 2... occurs in `x`, which is bool or integers, none below 0. The result reaches the largest,
 * and has at least `min_length` bins. */
TLF_API tlf_array *tlf_bincount(const tlf_array *x, int64_t min_length);
TLF_API tlf_array *tlf_weighted_bincount(const tlf_array *x, const tlf_array *weights, int64_t min_length);

/* Bin i holds edges[i] <= x < edges[i + 1], and the last bin its upper edge too. NaN and what lies outside are left
 * out. `edges` is a vector of at least 2 real numbers that never fall. */
TLF_API tlf_array *tlf_histogram(const tlf_array *x, const tlf_array *edges);
TLF_API tlf_array *tlf_weighted_histogram(const tlf_array *x, const tlf_array *weights, const tlf_array *edges);

/* Edges for `bins` equal bins from the least of `x` to the greatest, which must be finite. NaN is skipped. They have
 * the type of `x` if that is a float, and it is an error if that cannot keep them apart. For a range of your own, use
 * tlf_linspace. */
TLF_API tlf_array *tlf_histogram_edges(const tlf_array *x, int64_t bins);

#endif
