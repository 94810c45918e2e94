/* Statistics beyond those of reduce.h, whose axes and options they share. bool and integers give the default float, f16
 * is computed in f32, and a statistic of no values is NaN, except for a norm. */
#ifndef TILEFIRE_STATISTICS_H
#define TILEFIRE_STATISTICS_H

#include <tilefire/reduce.h>

/* NumPy's methods. By the first five, quantile q of n sorted values lies at position q * (n - 1), and they differ in
 * what it is if that falls between two elements. The rest are definitions 1 to 6, 8 and 9 of Hyndman and Fan (1996). */
typedef enum tlf_quantile_method {
    TLF_QUANTILE_LINEAR = 0,
    TLF_QUANTILE_LOWER = 1, /* these three give an element, in its own type */
    TLF_QUANTILE_HIGHER = 2,
    TLF_QUANTILE_NEAREST = 3,
    TLF_QUANTILE_MIDPOINT = 4,
    TLF_QUANTILE_INVERTED_CDF = 5, /* so does this */
    TLF_QUANTILE_AVERAGED_INVERTED_CDF = 6,
    TLF_QUANTILE_CLOSEST_OBSERVATION = 7, /* and this */
    TLF_QUANTILE_INTERPOLATED_INVERTED_CDF = 8,
    TLF_QUANTILE_HAZEN = 9,
    TLF_QUANTILE_WEIBULL = 10,
    TLF_QUANTILE_MEDIAN_UNBIASED = 11,
    TLF_QUANTILE_NORMAL_UNBIASED = 12,
} tlf_quantile_method;

typedef struct tlf_quantile_opts {
    size_t size;
    bool keepdims;
    bool skip_nan; /* otherwise one NaN makes the result NaN */
    tlf_quantile_method method;
    tlf_dtype position_type; /* TLF_F32 rounds each position to f32, as NumPy does if q is f32; otherwise it is f64 */
} tlf_quantile_opts;

/* Complex numbers are in the order of sort.h. The result has a first axis for the `count` values of `q`, each from 0 to
 * 1; the median has none. */
TLF_API tlf_array *tlf_quantile(const tlf_array *x, int count, const double *q, tlf_axes axes,
                                const tlf_quantile_opts *opts);
TLF_API tlf_array *tlf_median(const tlf_array *x, tlf_axes axes, const tlf_quantile_opts *opts);

/* sum(w * x) / sum(w), and sum(w * |x - mean|^2) / (sum(w) - ddof), so that a weight counts as so many repeats. Weights
 * are real. With one axis to reduce, a vector of them lies along it; otherwise they broadcast to `x`. Skipping NaN
 * drops an element if it or its weight is NaN. */
TLF_API tlf_array *tlf_weighted_mean(const tlf_array *x, const tlf_array *weights, tlf_axes axes,
                                     const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_weighted_var(const tlf_array *x, const tlf_array *weights, tlf_axes axes,
                                    const tlf_reduce_opts *opts);

/* `x` is matrices with observations along `axis`, one of the last two, and V variables along the other: the result is
 * (..., V, V). A vector is one variable, and gives rank 0. The covariance divides by the count less `ddof`, which is 1
 * for a sample. The correlation is Pearson's. */
TLF_API tlf_array *tlf_cov(const tlf_array *x, int axis, double ddof);
TLF_API tlf_array *tlf_corrcoef(const tlf_array *x, int axis);

/* sum(|x|^order)^(1 / order), which is real. Order 0 counts the elements that are not 0, and INFINITY and -INFINITY
 * give the largest and the smallest |x|. A norm overflows or vanishes only if its result does. A norm of no values is 0
 * if its order is not negative. */
TLF_API tlf_array *tlf_vector_norm(const tlf_array *x, double order, tlf_axes axes, const tlf_reduce_opts *opts);

#endif
