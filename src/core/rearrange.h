/* Changes to the order in which an expression's elements come. Only its leaves' layouts change. */
#ifndef TILEFIRE_CORE_REARRANGE_H
#define TILEFIRE_CORE_REARRANGE_H

#include "core/expression.h"

/* The same elements in the same order, on as few axes as can be. */
void expression_merge_axes(expression *e);

/* The same, as a copy that borrows its leaves. */
void expression_flatten(expression *out, const expression *e);

/* The same, keeping one more layout of that shape in step. It may be NULL. */
void expression_merge_axes_beside(expression *e, layout *beside);

/* `e` must broadcast to `dims`. It may no longer fit a kernel. */
void expression_broadcast(expression *e, const shape *dims);

/* Axis i becomes what axis order[i] was. */
void expression_permute(expression *e, const int *order);

/* The last element first. */
void expression_reverse(expression *e);

/* Turns and reorders the axes of `e` and of `beside` alike, so that `beside` walks forward through memory. */
void expression_follow(expression *e, layout *beside);

/* Makes `e` stand for a view, not empty, of its own row-major result. False if no strides can say that, and then
 * `e` is good only for releasing. */
bool expression_take_view(expression *e, const shape *dims, const layout *placed);

#endif
