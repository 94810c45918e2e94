/* The launchers that sort, search and count. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_SORT_H
#define TILEFIRE_BACKEND_SORT_H

#include "backend/runtime.h"
#include "core/expression.h"

/* Rows of keys, end to end, and perhaps a payload of 32 bits that moves with each. */
typedef struct sort_buffers {
    buffer *keys, *payload;
} sort_buffers;

typedef struct sort_plan {
    tlf_dtype dtype;
    int64_t rows, length;
    bool descending;
    uint64_t first; /* for integers: no key goes before this one, */
    int bits;       /* and none lies 2^bits or more from it; 0 if nothing is known */
} sort_plan;

/* If only `out` has a payload, that is each key's former position in its row, as i64. */
bool launch_sort(tlf_context *context, sort_buffers out, sort_buffers in, const sort_plan *plan);
#define LONGEST_SORT UINT32_MAX

/* `table` is `lines` ascending lines of `length` elements, in the type of `values`, which are as many for each. */
bool launch_search(tlf_context *context, buffer *out, const expression *values, const buffer *table, int64_t lines,
                   int64_t length, bool right);

/* Counts the elements into the u32 `tables`, of shape (histogram_tables(), bins), whose columns the caller adds.
 * `edges` has the elements' type; if it is NULL, they are the numbers of their bins. */
bool launch_histogram(tlf_context *context, buffer *tables, const expression *in, const buffer *edges, int64_t bins);
int64_t histogram_tables(tlf_context *context, int64_t size, int64_t bins);

/* The same for sums. The tables have the type of the weights, which is f32, f64 or a 64-bit integer. `numbers` has the
 * bin of each weight, as an integer type or bool. */
bool launch_weighted_bins(tlf_context *context, buffer *tables, const expression *weights, const buffer *numbers,
                          tlf_dtype number_type, int64_t bins);
int64_t weighted_tables(tlf_context *context, int64_t size, int64_t bins);

#endif
