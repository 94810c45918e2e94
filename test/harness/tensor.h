/* Row-major arrays on the host: what the references read and write. */
#ifndef TEST_HARNESS_TENSOR_H
#define TEST_HARNESS_TENSOR_H

#include "harness/number.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Zeroed memory that lasts until the trial or the test ends. Everything in this header lives in it. */
void *scratch(size_t bytes);
void scratch_clear(void);
__attribute__((format(printf, 1, 2))) const char *text(const char *format, ...);

typedef struct extent {
    int rank;
    int64_t dims[TLF_MAX_RANK];
} extent;

/* EXTENT initialises a table's entry, and DIMS is an expression. */
// clang-format off
#define EXTENT(...) {sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), {__VA_ARGS__}}
// clang-format on
#define DIMS(...) ((extent)EXTENT(__VA_ARGS__))
#define RANK_0 ((extent){0})

extent extent_of(const tlf_array *x);
int64_t extent_size(extent shape);
const char *extent_text(extent shape);

/* The index, one entry for each axis, of the element at a row-major position. */
extent extent_index(extent shape, int64_t position);

/* The sum of index times stride, for the element at a row-major position. */
int64_t extent_address(const extent *shape, const int64_t *strides, int64_t position);

/* The row-major position of element `along` of a line that runs along `axis`. */
int64_t line_position(extent shape, int axis, int64_t line, int64_t along);

typedef struct tensor {
    tlf_dtype type;
    extent shape;
    int64_t size;
    number *values;
    long double *slack; /* how far off each element may be; NULL asks for the same bits, but for a NaN's */
} tensor;

tensor tensor_zeros(tlf_dtype type, extent shape);
tensor tensor_random(tlf_dtype type, extent shape);

/* 0, 1, 2... */
tensor tensor_counting(tlf_dtype type, extent shape);

/* TENSOR(TLF_F32, DIMS(2, 2), 1, 2, 3, 4). The values are rounded to the type. */
#define TENSOR(type, shape, ...) \
    tensor_of(type, shape, (number[]){__VA_ARGS__}, sizeof((number[]){__VA_ARGS__}) / sizeof(number))
tensor tensor_of(tlf_dtype type, extent shape, const number *values, size_t count);

/* The same tensor, with a slack of `relative` times the size of each element. */
tensor tensor_within(tensor x, long double relative);

tensor tensor_cast(tensor x, tlf_dtype type);
tensor tensor_broadcast(tensor x, extent shape);

/* x[index], sharing its values. */
tensor tensor_row(tensor x, int64_t index);

#endif
