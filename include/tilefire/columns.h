/* What a spreadsheet computes down a column from the cells above, as pandas does. NaN is an empty cell. rolling.h has
 * the windows of a fixed length. */
#ifndef TILEFIRE_COLUMNS_H
#define TILEFIRE_COLUMNS_H

#include <tilefire/scan.h>

typedef struct tlf_ewm_opts {
    size_t size;
    int64_t min_count; /* until there are this many values, and at least 1, the result is NaN */
    bool is_recursive; /* y[0] = x[0], and y[i] = (1 - alpha) y[i - 1] + alpha x[i]; pandas's adjust=False */
    bool ignore_nan;   /* an empty cell does not make the values before it older */
    bool is_biased;    /* TLF_VAR, TLF_STD: make no correction for having few values */
} tlf_ewm_opts;

/* The exponentially weighted TLF_MEAN, TLF_VAR or TLF_STD of the values so far, where one that is k places back has the
 * weight (1 - alpha)^k. `alpha` is above 0, and at most 1. `x` is real, and bool and integers give the default float.
 * An infinity counts as an empty cell, since it would never fade. */
TLF_API tlf_array *tlf_ewm(const tlf_array *x, tlf_op op, int axis, double alpha, const tlf_ewm_opts *opts);

typedef struct tlf_fill_opts {
    size_t size;
    int64_t limit; /* a value fills no more than this many cells; 0 for any number */
    bool reverse;  /* take the next value, and not the last */
} tlf_fill_opts;

/* `x` with each NaN replaced by the last value before it along the axis, if there is one. */
TLF_API tlf_array *tlf_fill_forward(const tlf_array *x, int axis, const tlf_fill_opts *opts);

#endif
