/* What the rolling reductions and the rolling quantiles share. */
#ifndef TILEFIRE_API_FOLD_ROLLING_H
#define TILEFIRE_API_FOLD_ROLLING_H

#include "core/combiners.h"

bool check_window(rolling_window asked);

/* The same windows, reaching no further than an axis of this length allows, and needing at least `least` values. */
rolling_window window_within(rolling_window asked, int64_t length, int64_t least);

#endif
