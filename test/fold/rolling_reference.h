/* Rolling windows, each reduced alone, so they are allowed the error that a reduction is and no more. */
#ifndef TEST_FOLD_ROLLING_REFERENCE_H
#define TEST_FOLD_ROLLING_REFERENCE_H

#include "fold/combine_reference.h"

/* The arguments of tlf_rolling. */
typedef struct rolling {
    tlf_op op;
    int axis;
    int64_t before, after, min_count;
    double ddof;
} rolling;

fold_kind rolling_fold(tlf_op op);
const char *rolling_text(rolling window);

/* How many places a window has, counting those past the ends; no more than `length`. */
int64_t rolling_width(rolling window, int64_t length);

/* Long windows would take too long, so only a random sample of them is worked out. The others are taken from `got`. */
tensor reference_rolling(tensor x, rolling window, tensor got);

/* Rolls `input`, which holds `x`, and compares the result with the reference. */
void expect_rolling(const tlf_array *input, tensor x, rolling window);

#endif
