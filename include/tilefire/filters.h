/* Convolutions and image filters, by SciPy's definitions. Each works on the last axes of `x`, as many as it is given
 * sizes, sigmas or axes of weights for; the axes before them are a batch. NaN spreads to every window that holds it.
 *
 * A window of even size n has n / 2 elements before its own. SciPy's default border, which it calls reflect, is
 * TLF_BORDER_SYMMETRIC. In an integer type, an infinite `fill` is the highest or the lowest value. */
#ifndef TILEFIRE_FILTERS_H
#define TILEFIRE_FILTERS_H

#include <tilefire/arrange.h>
#include <tilefire/array.h>

/* The length of a result along an axis of N elements, with K weights. */
typedef enum tlf_extent {
    TLF_EXTENT_FULL = 0,  /* N + K - 1: wherever they overlap */
    TLF_EXTENT_SAME = 1,  /* N: the middle of that */
    TLF_EXTENT_VALID = 2, /* |N - K| + 1: where one lies within the other */
} tlf_extent;

typedef struct tlf_convolve_opts {
    size_t size;
    tlf_border border;
    double fill;                 /* beyond a constant border */
    const tlf_array *exact_fill; /* a weak scalar to use instead, for what a double cannot hold */
} tlf_convolve_opts;

/* As in scipy.signal, in the operands' common type; i64 if that is bool. The sums are
 * direct, so an element costs as many steps as there are weights. Correlation does not flip them, and conjugates them.
 */
TLF_API tlf_array *tlf_convolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                const tlf_convolve_opts *opts);
TLF_API tlf_array *tlf_correlate(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                 const tlf_convolve_opts *opts);

/* Convolves each of the last `count` axes in turn with its own vector. */
TLF_API tlf_array *tlf_convolve_separable(const tlf_array *x, int count, tlf_array *const *vectors, tlf_extent extent,
                                          const tlf_convolve_opts *opts);

typedef struct tlf_filter_opts {
    size_t size;
    double fill;                 /* beyond a constant border */
    double truncate;             /* gaussian_filter: how many sigmas the weights reach; default 4 */
    const tlf_array *exact_fill; /* a weak scalar to use in place of `fill`, for what a double cannot hold */
    const int64_t *origins;      /* for each axis of a box, a mask or weights: how far to move it towards the start */
    const tlf_array *heights;    /* erode, dilate: of the mask's shape; the first subtracts them, and the second adds */
    bool skip_zeros;             /* weighted_filter: a weight of 0 adds nothing, even where the element is NaN */
} tlf_filter_opts;

/* The sum of each window times the weights, as they are, in the operands' common type; i64 if that is bool. */
TLF_API tlf_array *tlf_weighted_filter(const tlf_array *x, const tlf_array *weights, tlf_border border,
                                       const tlf_filter_opts *opts);

/* These three give floats: f32 for bool and integers of up to 16 bits, and the default float for wider ones. A size of
 * 1 or a sigma of 0 leaves its axis alone. The cost of a box does not grow with its size. */
TLF_API tlf_array *tlf_uniform_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                                      const tlf_filter_opts *opts);
TLF_API tlf_array *tlf_gaussian_filter(const tlf_array *x, int rank, const double *sigmas, tlf_border border,
                                       const tlf_filter_opts *opts);

/* Correlates `axis` with (-1, 0, 1), and the others of the last `rank` axes, 1 to 3, with (1, 2, 1). */
TLF_API tlf_array *tlf_sobel(const tlf_array *x, int rank, int axis, tlf_border border, const tlf_filter_opts *opts);

/* The next seven keep the type of `x`, which is real. The cost of a minimum or a maximum does not grow with its size.
 */
TLF_API tlf_array *tlf_minimum_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                                      const tlf_filter_opts *opts);
TLF_API tlf_array *tlf_maximum_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                                      const tlf_filter_opts *opts);

/* The element of a box that has `order` others below it, and the one in the middle: of an even count, the upper. Along
 * one axis the cost grows with the logarithm of the size, and otherwise with the number of elements. */
TLF_API tlf_array *tlf_rank_filter(const tlf_array *x, int rank, const int64_t *sizes, int64_t order, tlf_border border,
                                   const tlf_filter_opts *opts);
TLF_API tlf_array *tlf_median_filter(const tlf_array *x, int rank, const int64_t *sizes, tlf_border border,
                                     const tlf_filter_opts *opts);

/* The same among the elements where `mask` is not zero. If those are too few, it is the type's highest value. With a
 * mask of over 49 elements, it waits for the device. */
TLF_API tlf_array *tlf_masked_rank_filter(const tlf_array *x, const tlf_array *mask, int64_t order, tlf_border border,
                                          const tlf_filter_opts *opts);

/* The minimum where `mask` is not zero, and the maximum where its mirror image is not. With a mask of only zeros, they
 * are the type's highest and lowest values. With heights, the result is a float of at least 32 bits. */
TLF_API tlf_array *tlf_erode(const tlf_array *x, const tlf_array *mask, tlf_border border, const tlf_filter_opts *opts);
TLF_API tlf_array *tlf_dilate(const tlf_array *x, const tlf_array *mask, tlf_border border,
                              const tlf_filter_opts *opts);

/* As in NumPy: central differences along an axis of at least 2 elements that lie `spacing` apart, and one-sided ones at
 * its ends. Bool and integers give the default float. */
TLF_API tlf_array *tlf_gradient(const tlf_array *x, int axis, double spacing);

/* Element (i, j) of each matrix is the sum of x[:i + 1, :j + 1], in the type of tlf_sum. */
TLF_API tlf_array *tlf_summed_area_table(const tlf_array *x);

#endif
