/* Reading and writing a selection that has offsets. For compositions. */
#ifndef TILEFIRE_API_INDIRECT_H
#define TILEFIRE_API_INDIRECT_H

#include "api/selection.h"

/* `part` was selected from the layout of `table`. */
tlf_array *gather(const view *table, const selection *part);

/* `part` was selected from the layout of `x`, which is writable. */
bool scatter(tlf_array *x, const selection *part, const tlf_array *values);

#endif
