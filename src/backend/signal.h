/* The launchers that filter lines. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_SIGNAL_H
#define TILEFIRE_BACKEND_SIGNAL_H

#include <tilefire/upfirdn.h>

#include "backend/runtime.h"
#include "core/combiners.h"
#include "core/expression.h"

/* The most states that one work-item keeps. A cascade with more has one section, and its lines are not cut up. */
enum { MOST_SCANNED_STATES = 64 };

/* Filters of one order, each of which feeds the next. A section has order + 1 coefficients of its numerator, and then
 * as many of its denominator, which starts with 1. `dtype` holds each exactly, and if it is complex, each is a pair. */
typedef struct cascade {
    tlf_dtype dtype;
    int sections, order;
    const double *coefficients;
    bool adds_state_last; /* a step is (b x - a y) + z, and not (z + b x) - a y: SciPy's sosfilt, not its lfilter */
} cascade;

/* The states before and after the lines, as (outer, inner, sections, order). Without the first they start at 0. */
typedef struct filter_states {
    const buffer *initial;
    buffer *final; /* it may be NULL too */
} filter_states;

bool launch_recursive(tlf_context *context, buffer *out, const expression *in, fold_extent extent,
                      const cascade *filter, filter_states states);

typedef struct polyphase {
    const buffer *taps; /* in the input's type */
    int64_t tap_count, up, down;
    int64_t out_length;
    tlf_extension extension;
    element fill;
} polyphase;

/* The CPU-shaped kernel takes a pack of taps at a time, so there `extent.inner` must be 1. */
bool launch_upfirdn(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const polyphase *plan);

#endif
