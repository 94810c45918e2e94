/* What the rolling reductions and the rolling quantiles share. */
#ifndef TILEFIRE_API_FOLD_ROLLING_H
#define TILEFIRE_API_FOLD_ROLLING_H

#include "core/combiners.h"
#include "engine/array.h"

bool check_window(rolling_window asked);

/* For a window that leaves its own element out: `x`, which is inexact, moved along until it does not, with NaN at the
 * end that it has left. The window is changed to match. Any other gives `x` itself. A NULL passes along. */
const tlf_array *move_under_window(const tlf_array *x, int axis, rolling_window *asked);

/* The same windows, reaching no further than an axis of this length allows, and needing at least `least` values. */
rolling_window window_within(rolling_window asked, int64_t length, int64_t least);

#endif
