/* Reductions over a window that moves along one axis, as a spreadsheet fills a formula down a column.
 *
 * A result depends only on the values inside its window: a huge or infinite value leaves no trace once it has left. */
#ifndef TILEFIRE_ROLLING_H
#define TILEFIRE_ROLLING_H

#include <tilefire/scan.h>
#include <tilefire/statistics.h>
#include <tilefire/view.h>

typedef struct tlf_rolling_opts {
    size_t size;
    double ddof; /* TLF_VAR, TLF_STD and the covariance: divide by the count less this; NaN unless that is above 0 */
} tlf_rolling_opts;

/* Element i of the result, which has the dims of `x`, is `op` of x[i - before] to x[i + after]. Either may be
 * TLF_EDGE, to reach that end of the axis. One may be below 0, for a window that leaves its own element out. So the
 * means of the last 20 values, and of the 20 before this one, once there are 20, are
 *
 *     tlf_rolling(x, TLF_MEAN, 0, 19, 0, 20, NULL)
 *     tlf_rolling(x, TLF_MEAN, 0, 20, -1, 20, NULL)
 *
 * NaN is an empty cell, as is any place past an end: it is skipped and not counted. A window with fewer than
 * `min_count` values gives NaN. With a `min_count` of 0, an empty one has the sum 0 and the product 1.
 *
 * TLF_COUNT gives i64, whatever `min_count` is. Otherwise bool and integers give the default float. But a minimum or a
 * maximum is never rounded: integers as wide as that float keep their type if `min_count` is at most 1 and each
 * window holds its own element. Otherwise the call waits for the device, and fails if a value is too large to be exact.
 *
 * A result costs the same however long its window is. Lazy input is computed on the way in. The result's order in
 * memory is as in reduce.h. */
TLF_API tlf_array *tlf_rolling(const tlf_array *x, tlf_op op, int axis, int64_t before, int64_t after,
                               int64_t min_count, const tlf_rolling_opts *opts);

/* The covariance of two real arrays over the same windows, and their correlation. They broadcast, and a place is empty
 * if either has NaN there. */
TLF_API tlf_array *tlf_rolling_cov(const tlf_array *x, const tlf_array *y, int axis, int64_t before, int64_t after,
                                   int64_t min_count, const tlf_rolling_opts *opts);
TLF_API tlf_array *tlf_rolling_corr(const tlf_array *x, const tlf_array *y, int axis, int64_t before, int64_t after,
                                    int64_t min_count);

typedef struct tlf_rolling_quantile_opts {
    size_t size;
    tlf_quantile_method method; /* linear, lower, higher, nearest or midpoint */
} tlf_rolling_quantile_opts;

/* Quantile `q`, from 0 to 1, of the values in each of the same windows, so 0.5 gives the median. `x` is real, and bool
 * and integers give the default float. An empty window gives NaN.
 *
 * A result's cost grows with the logarithm of the window's length, at most. Windows of more than 32 places take scratch
 * memory of up to 8 times the result's, and arrays of up to 1.6 billion elements. */
TLF_API tlf_array *tlf_rolling_quantile(const tlf_array *x, double q, int axis, int64_t before, int64_t after,
                                        int64_t min_count, const tlf_rolling_quantile_opts *opts);

#endif
