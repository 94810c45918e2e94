/* The host's half of kernels/fold/teams.cl: how GPU-shaped folds share out their input. */
#ifndef TILEFIRE_OPENCL_FOLD_TEAMS_H
#define TILEFIRE_OPENCL_FOLD_TEAMS_H

#include "backend/opencl/fold/fold.h"

enum {
    SECTOR_BYTES = 32, /* the least that a GPU's memory moves at once */
    IN_FLIGHT = 4,     /* packs that an item of a reduction loads before it needs any */
};

/* One part, for `columns` packs of columns. At most `widest` teams lie side by side, and each has as many members as
 * fit in a group, up to `tallest`. */
static inline TeamSplit teams_plan(int group_size, int64_t outer, int64_t columns, int64_t widest, int64_t tallest)
{
    int64_t across = min64(widest, ceil_pow2(columns));
    int64_t down = min64(group_size / across, ceil_pow2(tallest));
    return (TeamSplit){.outer = outer, .across = across, .down = down, .tiles = ceil_div(columns, across), .parts = 1};
}

static inline int64_t teams_items(const TeamSplit *split)
{
    return split->outer * split->parts * split->tiles * split->across * split->down;
}

static inline int64_t teams_groups(const TeamSplit *split, int group_size)
{
    return ceil_div(teams_items(split), group_size);
}

/* The team that reduce_gpu gives to each of many rows of elements this wide; 0 if it shares them out another way. */
int64_t row_team_size(const device_traits *traits, fold_extent extent, int width);

#endif
