/* How a product is cut into tiles, and which instruction works on them. */
#ifndef TILEFIRE_OPENCL_LINALG_TILES_H
#define TILEFIRE_OPENCL_LINALG_TILES_H

#include "backend/linalg.h"

typedef enum product_step { STEP_CPU, STEP_PLAIN, STEP_MMA, STEP_WGMMA } product_step;

typedef struct product_tile {
    product_step step;
    int sizes; /* of the elements that it is for, which are powers of two, added up */
    int rows, columns, depth;
    int item_rows, item_columns;
    int speed; /* as a percentage of the step's best */
} product_tile;

typedef struct product_tiling {
    product_tile tile;
    int64_t tiles, parts, span; /* in one matrix; of each sum; and the terms in a part */
    bool is_small;              /* so one variant serves every layout */
} product_tiling;

static inline int tile_group_size(const product_tile *tile)
{
    return tile->step == STEP_CPU ? 1 : tile->rows / tile->item_rows * (tile->columns / tile->item_columns);
}

static inline int64_t tiling_count(const product_tiling *tiling, const product *job)
{
    return shape_size(&job->batch) * tiling->tiles * tiling->parts;
}

/* The type that a kernel adds such elements in. */
tlf_dtype sum_type(tlf_dtype dtype);

/* The fastest step for this product that needs nothing but OpenCL C and the driver's own target. */
product_step usual_step(const device_traits *traits, const product *job);

product_tiling tiling_plan(tlf_context *context, const product *job, product_step step);

/* In the last of the step's tiles for that type, which needs the most of the device, and in one part. */
product_tiling tiling_largest(const product *job, product_step step);

#endif
