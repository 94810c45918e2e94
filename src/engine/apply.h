/* Applying a row of the operator table to arrays: types, broadcasting and fusion. */
#ifndef TILEFIRE_ENGINE_APPLY_H
#define TILEFIRE_ENGINE_APPLY_H

#include "engine/array.h"

/* Each gives a lazy array. */
tlf_array *apply(operator_id op, const tlf_array *const *operands);
tlf_array *apply_cast(const tlf_array *x, tlf_dtype dtype);
tlf_array *typed_scalar(tlf_context *context, weak_number value, tlf_dtype dtype);
tlf_array *weak_scalar(tlf_context *context, weak_number value);

#endif
