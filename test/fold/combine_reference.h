/* Reductions and scans, one element at a time, with the error that the library's stated accuracy allows. */
#ifndef TEST_FOLD_COMBINE_REFERENCE_H
#define TEST_FOLD_COMBINE_REFERENCE_H

#include "harness/fixture.h"

/* The first four are in the order of tlf_op. */
typedef enum fold_kind {
    FOLD_SUM,
    FOLD_PROD,
    FOLD_MIN,
    FOLD_MAX,
    FOLD_ARGMIN,
    FOLD_ARGMAX,
    FOLD_COUNT_NONZERO,
    FOLD_ANY,
    FOLD_ALL,
    FOLD_MEAN,
    FOLD_VAR,
    FOLD_STD,
    FOLD_KINDS
} fold_kind;

typedef struct reducer {
    const char *name;
    tlf_array *(*call)(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
    bool orders; /* so it refuses empty axes */
    bool takes_dtype;
} reducer;

extern const reducer reducers[FOLD_KINDS];

bool axes_include(tlf_axes axes, int axis, int rank);

tensor reference_reduce(fold_kind kind, tensor x, tlf_axes axes, const tlf_reduce_opts *opts);

/* Keys are a vector; a plain scan has NULL. */
tensor reference_scan(fold_kind kind, const tensor *keys, tensor x, int axis, const tlf_scan_opts *opts);
tensor reference_run_keys(tensor keys);
tensor reference_reduce_runs(fold_kind kind, tensor keys, tensor x, int axis, const tlf_reduce_opts *opts);

#endif
