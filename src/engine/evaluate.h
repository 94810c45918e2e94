/* From an expression to its elements in memory. */
#ifndef TILEFIRE_ENGINE_EVALUATE_H
#define TILEFIRE_ENGINE_EVALUATE_H

#include "backend/runtime.h"
#include "core/expression.h"

/* A new buffer with the elements in row-major order. There is at least one. */
buffer *evaluate(tlf_context *context, const expression *e);

/* `out` has their shape and type, and overlaps nothing that they read. */
bool evaluate_into(tlf_context *context, const view *out, const expression *e);

#endif
