/* What the tuner times. */
#ifndef TILEFIRE_API_RUNTIME_TRIALS_H
#define TILEFIRE_API_RUNTIME_TRIALS_H

#include <tilefire/tune.h>

#include "backend/widths.h"

enum { MOST_EXTENTS = 5 };

typedef struct trial {
    const char *name;
    tuned_kernel kernel;

    /* Public calls that launch the kernel at this extent. `data` is a vector of -1, 0 and 1, whose sums are exact in
     * any order, and whose length is a power of two. */
    tlf_array *(*run)(const tlf_array *data, int64_t extent);

    int64_t least_data;            /* for each unit of the extent */
    int64_t extents[MOST_EXTENTS]; /* rising; a winner holds from its own up to the next at most */
} trial;

extern const trial TRIALS[TUNED_KERNEL_COUNT];

/* The body of tlf_tune. `opts` is whole. */
tlf_status tune_trials(tlf_context *context, const trial *trials, int count, const tlf_tune_opts *opts);

#endif
