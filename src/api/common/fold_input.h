/* What folds share: putting any input in the form (outer, length, inner) without moving it. */
#ifndef TILEFIRE_API_COMMON_FOLD_INPUT_H
#define TILEFIRE_API_COMMON_FOLD_INPUT_H

#include "core/combiners.h"
#include "engine/array.h"

typedef struct fold_input {
    expression elements;     /* cast and permuted; the caller releases it */
    int order[TLF_MAX_RANK]; /* its axes, by their numbers in the array */
    fold_extent extent;
} fold_input;

/* The axes are put in the order that they have in memory, with the `folded` ones side by side. */
bool fold_input_open(fold_input *input, const tlf_array *x, const bool *folded, const combiner *fold);

/* The same, but the elements are left as they are, however little a kernel for them would pay. Folds may wait in them.
 */
bool fold_input_arrange(fold_input *input, const tlf_array *x, const bool *folded, const combiner *fold);

/* The last step of those two, for `elements` that would be `stored` so. With `keeps_order`, the folded axes stay in
 * their own order, whatever that in memory is. */
void fold_input_order(fold_input *input, const layout *stored, const bool *folded, bool keeps_order);

/* A new array of `dims`, which a kernel fills by writing the input's axes in row-major order. */
tlf_array *fold_result(const fold_input *input, tlf_context *context, tlf_dtype dtype, const shape *dims);

/* Takes the axes, each of length 1, out of such an array, which may be NULL, and returns it. */
tlf_array *fold_drop_axes(tlf_array *fresh, const bool *dropped);

/* The scan of an input that had `dims`. */
tlf_array *fold_input_scan(const fold_input *input, tlf_context *context, const shape *dims, const combiner *fold,
                           scan_form form);

/* The rolling window under tlf_rolling and the box filters. It takes integers too, whose results mean something only
 * where the window is whole. */
tlf_array *array_rolling(const tlf_array *x, const combiner *fold, int axis, rolling_window reach);

#endif
