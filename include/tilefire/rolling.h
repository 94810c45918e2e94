/* Reductions over a window that moves along one axis, as a spreadsheet fills a formula down a column.
 *
 * A result costs the same however long its window is, and depends only on the values inside it: a huge or infinite
 * value leaves no trace once it has left. Lazy input is computed on the way in. The result's order in memory is as in
 * reduce.h. */
#ifndef TILEFIRE_ROLLING_H
#define TILEFIRE_ROLLING_H

#include <tilefire/scan.h>
#include <tilefire/view.h>

typedef struct tlf_rolling_opts {
    size_t size;
    double ddof; /* TLF_VAR, TLF_STD: divide by the count less this; NaN unless that is above 0 */
} tlf_rolling_opts;

/* Element i of the result, which has the dims of `x`, is `op` of x[i - before] to x[i + after]. Each is 0 or more, or
 * TLF_EDGE to reach that end of the axis. So the mean of the last 20 values, once there are 20, is
 *
 *     tlf_rolling(x, TLF_MEAN, 0, 19, 0, 20, NULL)
 *
 * NaN is an empty cell, as is any place past an end: it is skipped and not counted. A window with fewer than
 * `min_count` values gives NaN. With a `min_count` of 0, an empty one has the sum 0 and the product 1.
 *
 * TLF_COUNT gives i64, whatever `min_count` is. Otherwise bool and integers give the default float. But a minimum or a
 * maximum is never rounded: integers as wide as that float keep their type if `min_count` is at most 1. If it is more,
 * the call waits for the device, and fails if a value is too large to be exact. */
TLF_API tlf_array *tlf_rolling(const tlf_array *x, tlf_op op, int axis, int64_t before, int64_t after,
                               int64_t min_count, const tlf_rolling_opts *opts);

#endif
