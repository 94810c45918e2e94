/* Keeping a user's stencil from reading what it was not given. */
#ifndef TILEFIRE_API_IMAGE_GUARDED_BODY_H
#define TILEFIRE_API_IMAGE_GUARDED_BODY_H

#include "core/stencil.h"

/* The plan's body, which the caller frees, with a check around each subscript of a parameter that could be out of
 * range. `may_stray` says whether there is such a check, or an at() whose offsets are not plain numbers within the
 * radius. `size` is the number of the input's elements. */
char *guard_body(const stencil *plan, const int64_t *radius, int64_t size, bool *may_stray);

#endif
