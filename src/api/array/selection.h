/* From subscripts to the places of the elements that they select. For compositions. */
#ifndef TILEFIRE_API_ARRAY_SELECTION_H
#define TILEFIRE_API_ARRAY_SELECTION_H

#include <tilefire/index.h>

#include "api/common/indirect.h"

/* Both select from elements that lie as `from` says, and check every index. */
bool select_by_subscripts(selection *out, const tlf_array *x, const layout *from, int count,
                          const tlf_subscript *subscripts);
bool select_along_axis(selection *out, const tlf_array *x, const layout *from, int axis, const tlf_array *indices);

#endif
