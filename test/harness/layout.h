/* The ways in which the same elements can lie on the device. Rank 0, rank 16 and empty arrays are among each
 * sweep's shapes, so they meet all of these. */
#ifndef TEST_HARNESS_LAYOUT_H
#define TEST_HARNESS_LAYOUT_H

#include "harness/fixture.h"

typedef enum input_layout {
    DENSE,
    OFFSET,  /* dense, but starting at an unaligned address */
    CROPPED, /* rows with gaps between them */
    STEPPED,
    REVERSED,
    PERMUTED,
    BROADCAST,
    LAZY,
    VIEW_OF_LAZY,
    LAYOUT_COUNT
} input_layout;

const char *input_layout_name(input_layout layout);

/* An input, and the buffers behind it with what they must hold. */
typedef struct placement {
    tlf_array *array;
    int buffer_count;
    tlf_array *buffers[3];
    tensor contents[3];
    int64_t start, strides[TLF_MAX_RANK]; /* where the elements lie in each buffer */
} placement;

/* Puts `x` on the device, with poison in every gap. BROADCAST first makes `x` repeat along one axis. */
placement place(tensor x, input_layout layout);

/* Records that the array, which must not be lazy, is meant to hold `x` from now on. */
void placement_update(placement *placed, tensor x);

/* The same, for any array that has been written to. A lazy one is compared at once, and its leaves must not change. */
void placement_written(placement *placed, tensor x);

/* Reads the buffers back, gaps included. */
void expect_intact(const placement *placed);

#endif
