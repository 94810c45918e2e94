/* A map or a sum, written as the words that the general kernel reads. */
#ifndef TILEFIRE_OPENCL_ELEMENTWISE_STATEMENT_H
#define TILEFIRE_OPENCL_ELEMENTWISE_STATEMENT_H

#include "backend/opencl/runtime/tape.h"
#include "core/expression.h"

/* What a map stores, with its axes merged. */
typedef struct map_job {
    const expression *in;
    const view *out;
    const buffer *table; /* if there is one, the expression gives places in it */
    bool sums;           /* the output is one element, the sum of all */
    int64_t size, reach;
} map_job;

/* No fewer than a statement of this expression takes. */
int statement_words(const expression *flat);

/* Adds the statement to a recording that has room for it. */
void statement_write(recording *out, const map_job *job);

#endif
