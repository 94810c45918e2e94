/* NumPy's indexing, as the row-major positions of the elements that subscripts pick. */
#ifndef TEST_ARRAY_INDEX_REFERENCE_H
#define TEST_ARRAY_INDEX_REFERENCE_H

#include "harness/fixture.h"

/* `arrays` holds the values of the subscripts that are arrays, in order. Every index is in range. */
tensor positions_picked(extent shape, int count, const tlf_subscript *subscripts, const tensor *arrays);

/* Those of take_along_axis, for an axis that is not negative. */
tensor positions_along_axis(extent shape, int axis, tensor indices);

/* x.flat[positions], and a copy of `x` after x.flat[positions] = values. */
tensor reference_get(tensor x, tensor positions);
tensor reference_set(tensor x, tensor positions, tensor values);

tensor reference_nonzero(tensor x);

#endif
