/* The launchers that move elements. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_ARRAY_H
#define TILEFIRE_BACKEND_ARRAY_H

#include "backend/runtime.h"
#include "core/expression.h"

/* Copies any view, through the tiled transpose where that is faster. */
bool launch_copy(tlf_context *context, buffer *out, const view *in, bool conjugate);

/* out[places] = values, which have one shape, but for places below 0. Places may repeat only if it runs `in_order`,
 * which is on one item. */
bool launch_scatter(tlf_context *context, buffer *out, const expression *places, const view *values, bool in_order);

/* Of each set of equal i64 keys, puts all but the last far below 0. */
bool launch_drop_repeats(tlf_context *context, buffer *keys, int64_t count);
enum { MOST_KEYS = INT32_MAX };

/* A u32 word for each 32 truths, and, unless `counts` is NULL, a u8 count of its bits. */
bool launch_pack_bits(tlf_context *context, buffer *words, buffer *counts, const expression *truths);

/* The i64 positions of the bits in `count` words. `ends` is the running sum of their counts, as u64. */
bool launch_list_bits(tlf_context *context, buffer *out, const buffer *words, const buffer *ends, int64_t count);

/* `square` is (..., N, N), with no element in it twice. */
bool launch_transpose_in_place(tlf_context *context, const view *square, bool conjugate);

#endif
