/* The table of combiners: the ways to fold many values into one. Their code is in kernels/common/combiners.cl. */
#ifndef TILEFIRE_CORE_COMBINERS_H
#define TILEFIRE_CORE_COMBINERS_H

#include <tilefire/scan.h>

#include "core/user_code.h"

typedef enum combiner_id {
    COMBINE_SUM,
    COMBINE_PROD,
    COMBINE_MIN,
    COMBINE_MAX,
    COMBINE_ARGMIN,
    COMBINE_ARGMAX,
    COMBINE_COUNT_NONZERO,
    COMBINE_ANY,
    COMBINE_ALL,
    COMBINE_MEAN,
    COMBINE_VAR,
    COMBINE_STD,
    COMBINE_NORM,
    COMBINE_COV,  /* of the two parts of complex numbers */
    COMBINE_USER, /* whose elements are states already: see core/user_code.h */
} combiner_id;

typedef enum input_rule {
    INPUT_ANY,
    INPUT_ORDERED, /* a reduction needs at least one value */
    INPUT_WIDENED, /* bool and integers become 64-bit, unless the caller names a type */
    INPUT_INEXACT, /* bool and integers become f64, unless the caller names a type */
} input_rule;

typedef enum result_rule { RESULT_SAME, RESULT_REAL, RESULT_BOOL, RESULT_COUNT, RESULT_POSITION } result_rule;

typedef struct combiner_info {
    const char *name;
    const char *define;
    input_rule input;
    result_rule result;
    int fields; /* in its State, none wider than an element or an index */
} combiner_info;

extern const combiner_info COMBINERS[];

/* A combiner with its types settled. */
typedef struct combiner {
    combiner_id id;
    tlf_dtype given, input, result; /* the elements are cast from the first to the second */
    bool skip_nan;
    double ddof;
    int user_state_bytes; /* for COMBINE_USER */
    bool is_ordered;      /* it does not commute */
} combiner;

/* Fails unless `op` is one from TLF_SUM to `last`. */
bool combiner_of_op(combiner_id *out, tlf_op op, tlf_op last);

/* Settles the types for elements of `dtype`, or fails. `asked` is the caller's choice, or TLF_DTYPE_AUTO. */
bool combiner_plan(combiner *out, combiner_id id, tlf_dtype dtype, tlf_dtype asked, bool has_f64);

/* Fails if the state is too large. */
bool combiner_of_call(combiner *out, const user_call *call);

/* No less than the size of its State in a kernel. */
int combiner_state_bytes(const combiner *fold);

/* The same for a State with, perhaps, a count beside it, once the width of an index is known. */
int combiner_tally_bytes(const combiner *fold, bool counted, bool wide);

/* Any input of reduce or scan, once its axes are in order: a row-major block, folded along its middle axis. */
typedef struct fold_extent {
    int64_t outer, length, inner;
} fold_extent;

typedef struct scan_form {
    bool exclusive, reverse;
} scan_form;

/* How far a rolling window reaches from its element, and the fewest values in it that give a result. */
typedef struct rolling_window {
    int64_t before, after, min_count;
} rolling_window;

#endif
