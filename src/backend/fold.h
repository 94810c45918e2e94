/* The launchers that fold along an axis. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_FOLD_H
#define TILEFIRE_BACKEND_FOLD_H

#include <tilefire/statistics.h>

#include "backend/runtime.h"
#include "core/combiners.h"
#include "core/expression.h"

/* Here the length may be 0. */
bool launch_reduce(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold);

/* A sum of few elements is a statement like any other, and so can share a launch. Whether it is one follows from the
 * type and the size alone, since it adds in another order than a reduction does. */
bool is_short_sum(tlf_context *context, const expression *in);
bool launch_short_sum(tlf_context *context, buffer *out, const expression *in);

/* Whether launch_row_folds can do this reduction, and would give the bits that launch_reduce gives. */
bool is_row_fold(tlf_context *context, fold_extent extent, const combiner *fold);

/* Stores an expression that expression_as_rows has arranged, and the results of its folds. `out` has its shape, and
 * repeats its elements along the rows if it has one for each. It has `declined`, with no error, if the device cannot
 * give the kernel whole groups, since smaller ones would add in another order. */
bool launch_row_folds(tlf_context *context, const view *out, const expression *rows, bool *declined);
bool can_launch_row_folds(tlf_context *context, const expression *rows);

bool launch_scan(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold,
                 scan_form form);

/* The window reaches no further either way than the length. */
bool launch_rolling(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold,
                    rolling_window reach);

typedef struct window_quantile {
    tlf_dtype dtype;      /* f32 or f64 */
    rolling_window reach; /* as above, and min_count is at least 1 */
    double q;
    tlf_quantile_method method; /* one of the first five */
} window_quantile;

bool launch_short_quantiles(tlf_context *context, buffer *out, const buffer *in, fold_extent extent,
                            const window_quantile *wanted);
enum { WIDEST_SHORT_QUANTILE = 32 };

/* Each line is cut into `in_line` blocks of at least 2 elements. Block n starts at n * step, and holds all of each
 * window that starts within a step of that. The last holds the later ones too. */
typedef struct sorted_blocks {
    int64_t lines, line_length, in_line, length, step;
    buffer *values, *origins; /* each block in order, and the u32 places in it that those came from */
} sorted_blocks;

bool launch_long_quantiles(tlf_context *context, buffer *out, const sorted_blocks *in, const window_quantile *wanted);
enum { MOST_IN_BLOCKS = INT32_MAX };

typedef struct keyed_form {
    bool reduces, exclusive; /* the output is a result for each run, or else a scan */
} keyed_form;

/* Folds runs along the last axis. `ends` is bool, of the same shape: true for the last element of each run. */
bool launch_keyed(tlf_context *context, buffer *out, const expression *in, const expression *ends, const combiner *fold,
                  keyed_form form);

/* Segment s is the elements from offsets[s] up to offsets[s + 1], which run from 0 to `length`. */
typedef struct tiled_segments {
    int64_t count, length;
    tlf_dtype offset_type; /* i32 or i64 */
    buffer *offsets;
    int64_t stride; /* the elements and ends of segments in a tile */
    buffer *tiles;  /* of the offsets' type: two numbers for each tile, and two more */
    int64_t long_count;
    buffer *long_ones; /* the i64 numbers of those that have more than SHORT_SEGMENT elements */
} tiled_segments;

enum { SHORT_SEGMENT = 256 };

/* The stride to cut segments with. Sums have one of two, of which only one is below SHORT_SEGMENT. */
int64_t segment_stride(tlf_context *context, const combiner *fold, int64_t inner);
int64_t segment_tile_count(const tiled_segments *cut);

/* Fills `cut->tiles`. */
bool launch_segment_tiles(tlf_context *context, const tiled_segments *cut);

/* A table of (rows, inner) in the fold's input type, and the i32 row that goes with each element. */
typedef struct picked_rows {
    int64_t rows;
    buffer *table, *picks;
} picked_rows;

/* Folds `in`, which is (length, inner), into (count, inner). With `picked`, it is a vector, and what is folded is each
 * of its elements times its row. */
bool launch_segments(tlf_context *context, buffer *out, const expression *in, const tiled_segments *cut, int64_t inner,
                     const combiner *fold, const picked_rows *picked);

#endif
