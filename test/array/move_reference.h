/* The operations that move elements: transpose, unwrap and wrap. */
#ifndef TEST_ARRAY_MOVE_REFERENCE_H
#define TEST_ARRAY_MOVE_REFERENCE_H

#include "harness/fixture.h"

tensor reference_transpose(tensor x, bool conjugate);

/* Pairs are {vertical, horizontal}. As in the options, a stride or a dilation of 0 means 1. */
typedef struct patching {
    int64_t window[2], stride[2], padding[2], dilation[2];
} patching;

tlf_patch_opts patching_opts(const patching *p, bool columns);
const char *patching_text(const patching *p, bool columns);

/* The shape that unwrapping gives. */
extent patches_extent(extent image, const patching *p, bool columns);

tensor reference_unwrap(tensor image, const patching *p, bool columns);
tensor reference_wrap(tensor patches, extent image, const patching *p, bool columns);

#endif
