/* Reductions by a combiner that has no public function of its own. */
#ifndef TILEFIRE_API_FOLD_REDUCE_H
#define TILEFIRE_API_FOLD_REDUCE_H

#include <tilefire/reduce.h>

#include "core/combiners.h"

/* A public call in all but name. */
tlf_array *reduction(combiner_id id, const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);

#endif
