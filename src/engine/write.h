/* What every write to an array shares. */
#ifndef TILEFIRE_ENGINE_WRITE_H
#define TILEFIRE_ENGINE_WRITE_H

#include "engine/array.h"

bool check_writable(const tlf_array *x);

/* For a composition: `values` in the type of `target`, and with no more axes than `dims`, to which it broadcasts. */
const tlf_array *values_to_write(const tlf_array *target, const shape *dims, const tlf_array *values);

#endif
