/* When the reductions that wait in an expression are run. core/row_folds.h says how they wait. */
#ifndef TILEFIRE_ENGINE_FOLDS_H
#define TILEFIRE_ENGINE_FOLDS_H

#include "backend/runtime.h"
#include "core/row_folds.h"

/* Runs each fold in a launch of its own, and leaves `e` with none. If that fails, `e` has been released. */
bool store_folds(tlf_context *context, expression *e);

/* An expression and its target, arranged for the one kernel that runs its folds too. It borrows the buffers. */
typedef struct fused_folds {
    expression rows;
    view out;
} fused_folds;

/* False, with no error, if no kernel can do that, or if it is not worth a build. The axes have been merged. */
bool fused_folds_plan(fused_folds *plan, tlf_context *context, const view *out, const expression *e);
bool fused_folds_run(const fused_folds *plan, tlf_context *context);

/* If `e` is only a fold, with no other to run before it: the buffer of its results. Otherwise NULL. */
buffer *bare_fold_results(const expression *e);

#endif
