/* The choice of tile width. */
#ifndef TILEFIRE_BACKEND_TUNING_H
#define TILEFIRE_BACKEND_TUNING_H

#include "backend/traits.h"

/* Beside each is the extent that its width spans. */
typedef enum tuned_kernel {
    TUNE_REDUCE_ROWS,        /* packs in a row */
    TUNE_REDUCE_SHORT_ROWS,  /* rows */
    TUNE_REDUCE_COLUMNS,     /* packs of columns */
    TUNE_SCAN_ROWS,          /* elements */
    TUNE_SCAN_COLUMNS,       /* columns */
    TUNE_ROLLING_ROWS,       /* elements in the window */
    TUNE_ROLLING_COLUMNS,    /* columns */
    TUNE_STENCIL,            /* elements in a row */
    TUNE_TRANSPOSE,          /* elements in a matrix */
    TUNE_TRANSPOSE_RAGGED,   /* ... whose output rows are not aligned */
    TUNE_TRANSPOSE_SKINNY,   /* ... with a side of 8 or less */
    TUNE_TRANSPOSE_IN_PLACE, /* its side */
    TUNE_UNWRAP,             /* packs in a line of the output */
    TUNE_WRAP,               /* pixels in a row */
} tuned_kernel;

/* The forced width, or else the table's; never more than a group has items. */
int tile_width(const device_traits *traits, tuned_kernel kernel, int64_t extent);

#endif
