/* From an expression to its elements in memory. */
#ifndef TILEFIRE_ENGINE_EVALUATE_H
#define TILEFIRE_ENGINE_EVALUATE_H

#include "backend/runtime.h"
#include "core/expression.h"

/* A new buffer with the elements in row-major order. There is at least one. */
buffer *evaluate(tlf_context *context, const expression *e);

/* The same, but a bare fold gives the buffer that it has, which other expressions may read. */
buffer *evaluate_or_share(tlf_context *context, const expression *e);

/* `out` has their shape and type, and overlaps nothing that they read. */
bool evaluate_into(tlf_context *context, const view *out, const expression *e);

/* Replaces `e` with a leaf of its elements. If that fails, it has been released. */
bool store_elements(tlf_context *context, expression *e);

/* Whether the leaf is as large as the result, and a map would take one element from each cache line of it. */
bool is_transposed(const leaf *input, const shape *dims);

/* Whether there is memory to spare for elements that need not be stored. */
bool has_room_to_store(tlf_context *context, const expression *e);

/* Comes before the named kernel reads `e`, and replaces it with its stored elements unless fusing the two is worth a
 * build. It leaves no folds. If that fails, `e` has been released. */
bool prepare_input(tlf_context *context, expression *e, const char *kernel);

#endif
