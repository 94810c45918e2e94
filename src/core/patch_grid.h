/* Where the patches of an image lie: the geometry that unwrap and wrap share. */
#ifndef TILEFIRE_CORE_PATCH_GRID_H
#define TILEFIRE_CORE_PATCH_GRID_H

#include <tilefire/patches.h>

typedef struct patch_axis {
    int64_t image, window, stride, padding, dilation;
    int64_t patches;
} patch_axis;

typedef struct patch_grid {
    patch_axis y, x;
    int64_t patches, taps; /* in one image, and elements in one patch */
    bool columns;
} patch_grid;

/* Checks every value and counts the patches. `image` and `window` are {height, width}. */
bool patch_grid_plan(patch_grid *grid, const int64_t *image, const int64_t *window, const tlf_patch_opts *opts);

/* The largest coordinate or step in the padded image. */
int64_t patch_grid_reach(const patch_grid *grid);

#endif
