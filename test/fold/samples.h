/* Inputs on which a wrong reduction or scan shows. Plain random ones will not do: their product is 0 or
 * infinite, `any` is always true, and an 8-bit maximum comes within the first few hundred elements. */
#ifndef TEST_FOLD_SAMPLES_H
#define TEST_FOLD_SAMPLES_H

#include "fold/combine_reference.h"

/* `length` is the number of elements that go into one result. */
tensor sample_for(fold_kind kind, tlf_dtype type, extent shape, int64_t length);

/* Turns about one element in `spacing` into NaN, if the type has one. */
void sprinkle_nan(tensor x, int64_t spacing);

/* A value for the `dtype` option that differs from the usual result type. */
tlf_dtype unusual_type_for(fold_kind kind, tlf_dtype type);

#endif
