/* The neighbours of each element, read from a padded copy of the array. */
#ifndef TEST_IMAGE_STENCIL_REFERENCE_H
#define TEST_IMAGE_STENCIL_REFERENCE_H

#include "harness/fixture.h"

/* What lies beyond the ends. */
typedef struct outside {
    tlf_border border;
    double fill;
} outside;

/* A window moves over the last axes of an array, once they are padded by so much. */
typedef struct margins {
    int64_t before[TLF_MAX_RANK], after[TLF_MAX_RANK];
} margins;

/* For a result with the array's dims. The larger half of an even side comes before its element. */
margins centred_margins(extent sides);

typedef struct neighbourhoods {
    extent results;
    tensor padded, taps;
    int64_t strides[TLF_MAX_RANK], *offsets;
} neighbourhoods;

/* The window has the dims of `footprint`, and holds the places where that is not zero. */
neighbourhoods neighbourhoods_of(tensor x, tensor footprint, margins around, outside beyond);

/* The window of one result, in row-major order. The next call overwrites it. */
tensor neighbours_at(const neighbourhoods *all, int64_t result);

/* A footprint that holds every place. */
tensor whole_box(extent sides);

/* Each element's neighbours times `weights`, added up and cast to the type of `x`. Both hold small whole numbers, so it
 * is exact. A bool keeps the lowest bit. */
tensor reference_stencil(tensor x, tensor weights, outside beyond);

#endif
