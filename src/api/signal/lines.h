/* An array as lines along one axis, in the form (outer, length, inner), without moving it. For compositions. */
#ifndef TILEFIRE_API_SIGNAL_LINES_H
#define TILEFIRE_API_SIGNAL_LINES_H

#include "core/combiners.h"
#include "engine/array.h"

typedef struct signal_lines {
    int rank, axis;
    int order[TLF_MAX_RANK]; /* the axes, as they lie in memory */
    fold_extent extent;
} signal_lines;

signal_lines lines_along(const tlf_array *x, int axis);

/* The same with that axis last, wherever it lies in memory. */
signal_lines lines_as_rows(const tlf_array *x, int axis);

/* The elements of `x` in that order, as `dtype`, ready for the named kernel. The caller releases them. */
bool lines_input(const signal_lines *lines, const tlf_array *x, tlf_dtype dtype, const char *kernel, expression *out);

/* A new array of `dims`, in the innermost scope, which a kernel fills in that order. */
tlf_array *lines_result(const signal_lines *lines, tlf_context *context, tlf_dtype dtype, const shape *dims);

#endif
