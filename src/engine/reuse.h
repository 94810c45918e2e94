/* The one rule for when a lazy array is stored because computing it again would cost more. */
#ifndef TILEFIRE_ENGINE_REUSE_H
#define TILEFIRE_ENGINE_REUSE_H

#include "backend/runtime.h"
#include "core/expression.h"

/* How a pending expression has been used. Uses with no launch between them are taken to go into one kernel. */
typedef struct reuse {
    uint64_t launches; /* of the context, at the latest use */
    double wanted;     /* the share of the elements that the uses since that launch ask for */
    double asked;      /* ... added up, since they may yet go into different kernels */
    double computed;   /* how many times over the earlier ones have computed them */
} reuse;

/* Notes a use that reads `count` of the elements, `reads` times in all, and says whether to store them first. */
bool reuse_calls_for_storing(reuse *history, tlf_context *context, const expression *e, int64_t count, int64_t reads);

/* If `e` is the same all along some axes, as a function of a broadcast is, and `reads` would repeat much work, this
 * stores it without them. On failure it has been released. */
bool reuse_along_axes(tlf_context *context, expression *e, int64_t reads);

#endif
