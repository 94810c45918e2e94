/* The launchers that add up rows of a sparse matrix. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_SPARSE_H
#define TILEFIRE_BACKEND_SPARSE_H

#include "backend/runtime.h"
#include "core/combiners.h"
#include "core/expression.h"

typedef enum row_method {
    ROWS_MERGED, /* up to MERGE_WAYS rows of a canonical matrix, and the sum is in order */
    ROWS_HASHED, /* any rows, in the CPU's shape alone, and the sum is in no order */
} row_method;

enum { MERGE_WAYS = 8 };

/* Sum s adds up the rows picks[starts[s]] to picks[starts[s + 1] - 1] of a matrix, each times its weight. The integers
 * are i32. */
typedef struct row_sums {
    row_method method;
    buffer *starts, *picks;
    const expression *weights;
    buffer *offsets, *indices, *values;
    int64_t columns;
    const combiner *sum; /* whose input is the type of the weights and the values */

    /* A long merge is shared by the tasks from first_task[s] up to first_task[s + 1], which each take a range of
     * columns. Where every sum is one task, the buffers are NULL. */
    int64_t tasks;
    buffer *first_task, *sum_of_task;
    int64_t most_products; /* in any sum that is hashed */
} row_sums;

/* The i64 number of entries that each sum brings together, while each is still one task. */
bool launch_count_products(tlf_context *context, buffer *counts, const row_sums *sums);

/* The i32 number of entries that each task gives. */
bool launch_count_entries(tlf_context *context, buffer *counts, const row_sums *sums);

/* Those entries, from the i32 place that `places` has for each task, and for the end. */
bool launch_sum_rows(tlf_context *context, buffer *indices, buffer *values, const buffer *places, const row_sums *sums);

#endif
