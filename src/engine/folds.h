/* When the reductions and products that wait in an expression are run. core/row_folds.h says how they wait. */
#ifndef TILEFIRE_ENGINE_FOLDS_H
#define TILEFIRE_ENGINE_FOLDS_H

#include "backend/runtime.h"
#include "core/row_folds.h"

/* Runs each fold in a launch of its own, and leaves `e` with none. If that fails, `e` has been released. */
bool store_folds(tlf_context *context, expression *e);

/* As evaluate_into, for the caller's own copy of an expression that has folds, with its axes merged. They run in the
 * same kernel as the rest if one can do that, and if it is worth a build. */
bool evaluate_with_folds(tlf_context *context, const view *out, expression *e);

/* If `e` is only a fold, with no other to run before it: the buffer of its results. Otherwise NULL. */
buffer *bare_fold_results(const expression *e);

#endif
