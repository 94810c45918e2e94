/* The launchers that store an expression. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_ELEMENTWISE_H
#define TILEFIRE_BACKEND_ELEMENTWISE_H

#include "backend/runtime.h"
#include "core/expression.h"

/* `out` has the shape and the type of `in`, and no element twice. */
bool launch_map(tlf_context *context, const view *out, const expression *in);

/* `places` is i64, and counts elements of `size` bytes in `table`. */
bool launch_gather(tlf_context *context, buffer *out, const buffer *table, int size, const expression *places);

#endif
