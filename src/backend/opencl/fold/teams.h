/* The host's half of kernels/fold/teams.cl: how GPU-shaped folds share out their input. */
#ifndef TILEFIRE_OPENCL_FOLD_TEAMS_H
#define TILEFIRE_OPENCL_FOLD_TEAMS_H

#include "backend/opencl/launch/launch.h"

enum { SECTOR_BYTES = 32 }; /* the least that a GPU's memory moves at once */

typedef struct team_split {
    int64_t outer, across, down, tiles, parts;
} team_split;

/* One part, for `columns` packs of columns. At most `widest` teams lie side by side, and each has as many members as
 * fit in a group, up to `tallest`. */
static inline team_split teams_plan(int group_size, int64_t outer, int64_t columns, int64_t widest, int64_t tallest)
{
    int64_t across = min64(widest, ceil_pow2(columns));
    int64_t down = min64(group_size / across, ceil_pow2(tallest));
    return (team_split){outer, across, down, ceil_div(columns, across), 1};
}

static inline int64_t teams_items(const team_split *split)
{
    return split->outer * split->parts * split->tiles * split->across * split->down;
}

static inline int64_t teams_groups(const team_split *split, int group_size)
{
    return ceil_div(teams_items(split), group_size);
}

static inline void teams_add_argument(launch *call, const team_split *split)
{
    launch_add_struct(call);
    launch_append_index(call, split->outer);
    launch_append_index(call, split->across);
    launch_append_index(call, split->down);
    launch_append_divisor(call, split->tiles);
    launch_append_divisor(call, split->parts);
}

#endif
