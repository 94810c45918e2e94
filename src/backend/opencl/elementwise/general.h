/* The launcher of the general kernel, which does what a map does with no build of its own. */
#ifndef TILEFIRE_OPENCL_ELEMENTWISE_GENERAL_H
#define TILEFIRE_OPENCL_ELEMENTWISE_GENERAL_H

#include "backend/elementwise.h"

/* What a map stores, with its axes merged. With a `table`, the expression gives places in it. */
typedef struct map_job {
    expression in; /* it borrows its leaves */
    view out;
    const buffer *table;
    int64_t size, reach;
} map_job;

/* Whether the general kernel can take the job, and should, since a kernel of its own would not pay. Asking counts
 * as a use, towards that kernel's price. */
bool general_suits(tlf_context *context, const map_job *job);

bool launch_general(tlf_context *context, const map_job *job);

#endif
