/* The launchers that sort, search and count. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_SORT_H
#define TILEFIRE_BACKEND_SORT_H

#include "backend/runtime.h"
#include "core/expression.h"

/* Rows of keys, end to end, and perhaps a payload of 32 bits that moves with each. */
typedef struct sort_buffers {
    buffer *keys, *payload;
} sort_buffers;

enum { MOST_WANTED = 16 };

typedef struct sort_plan {
    tlf_dtype dtype;
    int64_t rows, length;
    bool descending;
    uint64_t first;               /* for integers: no key goes before this one, */
    int bits;                     /* and none lies 2^bits or more from it; 0 if nothing is known */
    int wanted_count;             /* if not 0, the rows need only be partitioned, */
    uint32_t wanted[MOST_WANTED]; /* at these ascending positions */
} sort_plan;

/* If only `out` has a payload, that is each key's former position in its row, as i64. */
bool launch_sort(tlf_context *context, sort_buffers out, sort_buffers in, const sort_plan *plan);
#define LONGEST_SORT UINT32_MAX

/* Whether such rows are partitioned sooner than they are sorted. Only then may a plan have wanted positions. */
bool partition_pays(tlf_context *context, int64_t rows, int64_t length);

/* `table` is `lines` ascending lines of `length` elements, in the type of `values`, which are as many for each. */
bool launch_search(tlf_context *context, buffer *out, const expression *values, const buffer *table, int64_t lines,
                   int64_t length, bool right);

/* The heights, and the two of `beyond`, have this float or complex type. The knots have that of its parts. */
typedef struct polyline {
    tlf_dtype dtype;
    int64_t length;
    buffer *knots, *heights, *beyond;
} polyline;

bool launch_interp(tlf_context *context, buffer *out, const expression *values, const polyline *line);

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
