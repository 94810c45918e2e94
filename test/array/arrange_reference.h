/* Joining, repeating, shifting and padding, one output element at a time. No axis is negative. */
#ifndef TEST_ARRAY_ARRANGE_REFERENCE_H
#define TEST_ARRAY_ARRANGE_REFERENCE_H

#include "harness/fixture.h"

/* Of the same type. */
tensor reference_concat(tensor a, tensor b, int axis);

/* These take an entry for each axis. */
tensor reference_tile(tensor x, const int64_t *repeats);
tensor reference_pad(tensor x, const int64_t *before, const int64_t *after, tlf_border border, number constant);

/* `times` has an entry for each element along the axis. */
tensor reference_repeat(tensor x, int axis, tensor times);

tensor reference_roll(tensor x, int axis, int64_t shift);
tensor reference_diff(tensor x, int axis, int order);

#endif
