/* From an expression to its elements in memory. */
#ifndef TILEFIRE_API_EVALUATE_H
#define TILEFIRE_API_EVALUATE_H

#include "backend/backend.h"

/* A new buffer with the elements in row-major order. There is at least one. */
buffer *evaluate(tlf_context *context, const expression *e);

#endif
