/* The tile widths that were measured on a device, which override the table in opencl/launch/tuning.c. */
#ifndef TILEFIRE_BACKEND_WIDTHS_H
#define TILEFIRE_BACKEND_WIDTHS_H

#include <stdatomic.h>

#include "core/integers.h"

/* Beside each is the extent that its width spans. Tuning files are in this order, so a new one goes at the end. */
typedef enum tuned_kernel {
    TUNE_REDUCE_ROWS,        /* packs in a row */
    TUNE_REDUCE_SHORT_LINES, /* outputs */
    TUNE_REDUCE_COLUMNS,     /* packs of columns */
    TUNE_SCAN_ROWS,          /* elements */
    TUNE_SCAN_COLUMNS,       /* columns, in all the matrices */
    TUNE_SCAN_FEW_COLUMNS,   /* columns, if they are too few to fill the device */
    TUNE_ROLLING_ROWS,       /* elements in the window */
    TUNE_ROLLING_COLUMNS,    /* columns */
    TUNE_STENCIL,            /* elements in a row */
    TUNE_TRANSPOSE,          /* elements in a matrix */
    TUNE_TRANSPOSE_RAGGED,   /* ... whose output rows are not aligned */
    TUNE_TRANSPOSE_SKINNY,   /* elements in all the matrices, if the tile is fitted to a short side */
    TUNE_TRANSPOSE_IN_PLACE, /* its side */
    TUNE_UNWRAP,             /* packs in the lines that it takes for them to align again */
    TUNE_WRAP,               /* pixels in a row */
    TUNE_ROLLING_LONG,       /* elements in a window along a row, which no tile can hold */
    TUNED_KERNEL_COUNT,
} tuned_kernel;

enum { NARROWEST_TILE = 16, WIDTH_COUNT = 5, OCTAVES = 64 };

/* For the extents from each power of two up to the next: the width over NARROWEST_TILE, or 0 for the table's. */
typedef struct tuned_widths {
    _Atomic uint8_t of[TUNED_KERNEL_COUNT][OCTAVES];
} tuned_widths;

/* The table's width, and the next extent at which the table has another, or INT64_MAX. */
int built_in_width(tuned_kernel kernel, int64_t extent);
int64_t built_in_width_end(tuned_kernel kernel, int64_t extent);

static inline int octave_of(int64_t size)
{
    return __builtin_ctzll((uint64_t)floor_pow2(size));
}

#endif
