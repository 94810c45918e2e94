/* Segments: stretches of an axis that lie end to end, given by the offsets at which they start and the last one ends.
 * For compositions. Those that give an array pass a NULL along. */
#ifndef TILEFIRE_API_COMMON_SEGMENTS_H
#define TILEFIRE_API_COMMON_SEGMENTS_H

#include "core/combiners.h"
#include "engine/array.h"

/* Fails unless `offsets` is a vector of at least one integer, and they never fall or leave 0 to `length`. It waits for
 * the device, and gives the first and the last. */
bool check_offsets(const tlf_array *offsets, int64_t length, interval *ends);

tlf_array *segment_lengths(const tlf_array *offsets);

/* The i64 offsets, from 0, of segments with these lengths. */
tlf_array *offsets_of_lengths(const tlf_array *lengths);

/* Waits for the last of some offsets. */
bool read_total(const tlf_array *offsets, int64_t *total);

/* The i64 segment of each of the `length` elements. */
tlf_array *segment_of_each(const tlf_array *offsets, int64_t length);

/* An array that is worked out when it is first wanted, by any thread, and is then kept. */
typedef _Atomic(tlf_array *) remembered;

/* Keeps `x`, unless another thread was first, and gives the one that is kept. */
tlf_array *remember(remembered *slot, tlf_array *x);

/* Segments that start at 0, with what folding them has worked out. That holds for one combiner, or for any sums. */
typedef struct segments {
    tlf_array *offsets; /* i32 or i64, and dense */
    int64_t length;
    remembered long_ones, tiles[2];
} segments;

void segments_forget(segments *parts);

/* Folds each segment of the first axis of `values`. The first fold of some segments waits for the device. */
tlf_array *fold_segments(segments *parts, const tlf_array *values, const combiner *fold);

/* The same for weights[k] * table[picks[k]], where `picks` are i32 and in range. */
tlf_array *fold_picked(segments *parts, const tlf_array *weights, const tlf_array *picks, const tlf_array *table,
                       const combiner *fold);

#endif
