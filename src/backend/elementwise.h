/* The launchers that store an expression. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_ELEMENTWISE_H
#define TILEFIRE_BACKEND_ELEMENTWISE_H

#include "backend/runtime.h"
#include "core/expression.h"

/* `out` has the shape and the type of `in`, and no element twice. The axes of the two have been merged. */
bool launch_map(tlf_context *context, const view *out, const expression *in);

/* `places` is i64, and counts elements of `size` bytes in `table`. */
bool launch_gather(tlf_context *context, buffer *out, const buffer *table, int size, const expression *places);

/* Whether the named kernel should be built to read this expression. If not, the caller stores it first, so that
 * programs which exist already do the work. Each time that it is asked, the answer comes nearer to yes. */
bool is_worth_fusing(tlf_context *context, const expression *in, const char *kernel);

#endif
