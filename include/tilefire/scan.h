/* Running sums, products and extremes along one axis. Types, accuracy, repeatability and the result's order in
 * memory are as in reduce.h. */
#ifndef TILEFIRE_SCAN_H
#define TILEFIRE_SCAN_H

#include <tilefire/array.h>

/* How the elements of a scan, a rolling window or a run of keys are combined. */
typedef enum tlf_op {
    TLF_SUM = 1,
    TLF_PROD = 2,
    TLF_MIN = 3,
    TLF_MAX = 4,
    TLF_COUNT = 5, /* of values that are not missing; these four are for rolling windows and runs of keys */
    TLF_MEAN = 6,
    TLF_VAR = 7,
    TLF_STD = 8,
    TLF_ARGMIN = 9, /* these five are for runs of keys alone */
    TLF_ARGMAX = 10,
    TLF_ANY = 11,
    TLF_ALL = 12,
    TLF_COUNT_NONZERO = 13,
} tlf_op;

typedef struct tlf_scan_opts {
    size_t size;
    bool exclusive;  /* each result leaves its own element out, so the first is the identity: 0, 1, the type's
                      * largest value or infinity (min), or its smallest (max) */
    bool reverse;    /* run from the end of the axis to its start */
    bool skip_nan;   /* NaN counts as a missing value; min and max of floats give NaN until they meet a number */
    tlf_dtype dtype; /* sum, prod: cast the input to this type, and give the result in it */
} tlf_scan_opts;

/* The result has the dims of `x`. Each float is rounded on its own, so a running sum of values that are not negative
 * can dip by a rounding error; where it must not, as in a table to search, follow it with a TLF_MAX scan. */
TLF_API tlf_array *tlf_scan(const tlf_array *x, tlf_op op, int axis, const tlf_scan_opts *opts);

#endif
