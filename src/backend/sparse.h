/* The launcher that merges the rows of a sparse matrix. backend/runtime.h has the rules that it keeps. */
#ifndef TILEFIRE_BACKEND_SPARSE_H
#define TILEFIRE_BACKEND_SPARSE_H

#include "backend/runtime.h"
#include "core/combiners.h"
#include "core/expression.h"

enum { MERGE_WAYS = 8 };

/* Merge m adds up the rows picks[starts[m]] to picks[starts[m + 1] - 1] of a canonical matrix, of which there are at
 * most MERGE_WAYS, each times its weight. It is shared by the tasks from first_task[m] up to first_task[m + 1], which
 * each take a range of columns. The integers are i32. */
typedef struct row_merges {
    int64_t tasks;
    buffer *starts, *picks, *first_task, *merge_of_task; /* the last two are NULL if each merge is one task */
    const expression *weights;
    buffer *offsets, *indices, *values;
    const combiner *sum; /* whose input is the type of the weights and the values */
} row_merges;

/* The i32 number of entries that each task gives. */
bool launch_count_merged(tlf_context *context, buffer *counts, const row_merges *merges);

/* Those entries, from the i32 place that `places` has for each task. */
bool launch_merge_rows(tlf_context *context, buffer *indices, buffer *values, const buffer *places,
                       const row_merges *merges);

#endif
