/* Changes to the order in which an expression's elements come. Only its leaves' layouts change. */
#ifndef TILEFIRE_CORE_REARRANGE_H
#define TILEFIRE_CORE_REARRANGE_H

#include "core/expression.h"

/* The same elements in the same order, on as few axes as can be. */
void expression_merge_axes(expression *e);

/* Axis i becomes what axis order[i] was. */
void expression_permute(expression *e, const int *order);

/* The last element first. */
void expression_reverse(expression *e);

/* Lists the axes from the one that strides furthest through the leaves' memory to the one that strides least. */
void expression_memory_order(const expression *e, int *order);

/* Makes `e` stand for a view, not empty, of its own row-major result. False if no strides can say that, and then
 * `e` is good only for releasing. */
bool expression_take_view(expression *e, const shape *dims, const layout *placed);

#endif
