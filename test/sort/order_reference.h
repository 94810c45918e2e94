/* Sorting and counting, by comparing one pair at a time. */
#ifndef TEST_SORT_ORDER_REFERENCE_H
#define TEST_SORT_ORDER_REFERENCE_H

#include "harness/tensor.h"

/* NaN is last in either direction. */
bool goes_before(number a, number b, bool descending);

/* The first `count` positions of each line's stable order. `axis` is at least 0. */
tensor reference_argsort(tensor x, int axis, bool descending, int64_t count);

/* Each line of `x` at the same line of `positions`. */
tensor reference_reorder(tensor x, int axis, tensor positions);

/* Real numbers with many ties, and with the extremes of their type: for floats, both zeros and NaN too. */
tensor sample_to_order(tlf_dtype type, extent shape);

#endif
