/* The window of a filter that folds or ranks its elements. For compositions. */
#ifndef TILEFIRE_API_IMAGE_BOX_H
#define TILEFIRE_API_IMAGE_BOX_H

#include <tilefire/filters.h>

#include "api/image/stencil.h"

typedef struct box_filter {
    stencil plan;
    tlf_filter_opts options;
    tlf_dtype dtype;
    stencil_axis axes[TLF_MAX_RANK];
    int64_t taps; /* in all, or more than MOST_TAPS */
} box_filter;

bool read_box_options(box_filter *box, const tlf_filter_opts *opts);

/* These follow that, and fill in all but the plan's kind and its table. A type that is set already stays. */
bool plan_box(box_filter *box, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border);
bool plan_mask(box_filter *box, const tlf_array *x, const tlf_array *mask, tlf_border border);

#endif
