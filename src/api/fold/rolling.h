/* Rolling windows, for operations that build on them. */
#ifndef TILEFIRE_API_FOLD_ROLLING_H
#define TILEFIRE_API_FOLD_ROLLING_H

#include "engine/array.h"

/* Unlike tlf_rolling, it takes integers too. Their results mean something only where the window is whole. */
tlf_array *array_rolling(const tlf_array *x, const combiner *fold, int axis, rolling_window reach);

#endif
