/* Runs of equal keys. For compositions. */
#ifndef TILEFIRE_API_COMMON_RUNS_H
#define TILEFIRE_API_COMMON_RUNS_H

#include "engine/array.h"

/* bool, one longer than `keys` along the last axis: true before each run and after the last. The keys may be NULL. */
tlf_array *run_borders(const tlf_array *keys);

#endif
