#include "backend/opencl/fold/fold.h"
#include "backend/opencl/fold/teams.h"
#include "backend/opencl/launch/tuning.h"

static const kernel_files REDUCE = {
    "reduce", .texts = {FOLD_FILES, embedded_collectives_cl, embedded_teams_cl, embedded_reduce_gpu_cl}};

enum {
    GROUPS_PER_UNIT = 4, /* enough loads in flight, and all resident at once whatever the combiner */
    ITEM_STATE_BYTES = 128,
};

/* Small packs need more of them under way. */
static int64_t packs_in_flight(const fold_job *job, int lanes)
{
    return clamp64(2 * SECTOR_BYTES / (lanes * job->width), IN_FLIGHT, 4 * IN_FLIGHT);
}

static void begin(launch *call, const fold_job *job, int lanes, int64_t in_flight, int tile)
{
    int64_t group_size = min64(job->traits->group_size, floor_pow2(job->traits->local_bytes / job->state_bytes));
    fold_begin(call, job, &REDUCE, (int)group_size, lanes, true);
    store_define(call, job->fold->result, 0, false, false);
    launch_define(call, "IN_FLIGHT", in_flight);
    launch_define(call, "ALONG", job->extent.inner == 1 && !job->is_small);
    call->tile = (int)min64(tile, group_size); /* an argument here, so that one program serves every size */
}

static bool reduce_short_lines(const fold_job *job, int lanes)
{
    int64_t outputs = job->extent.outer * job->extent.inner;
    launch call;
    begin(&call, job, lanes, IN_FLIGHT, tile_width(job->traits, TUNE_REDUCE_SHORT_LINES, outputs));
    launch_define(&call, "SHORT_LINES", 1);
    fold_add_input(&call, job);
    launch_add_divisor(&call, job->extent.inner);
    launch_add_index(&call, outputs);
    launch_add_index(&call, call.tile);
    launch_add_buffer(&call, job->out);
    return launch_run(&call, "reduce_short_lines", ceil_div(outputs, (int64_t)call.group_size * IN_FLIGHT));
}

static bool join_parts(launch *call, const fold_job *job, const buffer *states, int64_t parts)
{
    TeamSplit split = teams_plan(call->group_size, job->extent.outer, job->extent.inner, 8, parts / IN_FLIGHT);
    fold_add_arguments(call, job->fold, job->extent);
    LAUNCH_ADD_STRUCT(call, TeamSplit, split);
    launch_add_buffer(call, job->out);
    launch_add_buffer(call, states);
    launch_add_index(call, parts);
    return launch_run(call, "join_parts", teams_groups(&split, call->group_size));
}

/* Each team has `packs` to fold. */
static int64_t parts_for(const device_traits *traits, const TeamSplit *split, int group_size, int64_t packs)
{
    int64_t room = (int64_t)traits->compute_units * GROUPS_PER_UNIT * group_size;
    return clamp64(room / max64(teams_items(split), 1), 1, packs / (split->down * 2 * IN_FLIGHT));
}

static bool reduce_by_teams(launch *call, const fold_job *job, TeamSplit split, int64_t packs)
{
    split.parts = parts_for(job->traits, &split, call->group_size, packs);

    buffer *states = NULL;
    if (split.parts > 1) {
        states = buffer_new(job->context, split.outer * split.parts * job->extent.inner, job->state_bytes);
        if (!states)
            return false;
    }
    fold_add_input(call, job);
    LAUNCH_ADD_STRUCT(call, TeamSplit, split);
    launch_add_buffer(call, job->out);
    launch_add_buffer(call, states);
    bool queued = launch_run(call, "reduce", teams_groups(&split, call->group_size)) &&
                  (!states || join_parts(call, job, states, split.parts));
    buffer_release(states);
    return queued;
}

static bool reduce_columns(const fold_job *job, int widest)
{
    fold_extent extent = job->extent;
    int lanes = (int)gcd64(min64(pack_lanes(job->traits, widest), floor_pow2(ITEM_STATE_BYTES / job->state_bytes)),
                           extent.inner);
    if (extent.length <= max64(4, 2 * DTYPES[job->fold->result].size / widest)) /* the stores set the pace */
        return reduce_short_lines(job, lanes);

    int64_t columns = extent.inner / lanes;
    launch call;
    begin(&call, job, lanes, packs_in_flight(job, lanes), tile_width(job->traits, TUNE_REDUCE_COLUMNS, columns));
    TeamSplit split = teams_plan(call.group_size, extent.outer, columns, call.tile, extent.length / 16);
    return reduce_by_teams(&call, job, split, extent.length);
}

static bool is_short_row(int64_t length, int width)
{
    return length < 2 * SECTOR_BYTES / width;
}

/* Bytes get larger teams, since the rows of a warp's many small teams would contend for the cache's banks. */
static TeamSplit plan_rows(int group_size, int tile, int64_t rows, int64_t packs, int width)
{
    return teams_plan(group_size, rows, 1, 1, clamp64(floor_pow2(packs / min64(IN_FLIGHT, 2 * width)), 2, tile));
}

int64_t row_team_size(const device_traits *traits, fold_extent extent, int width)
{
    if (extent.inner != 1 || extent.outer * extent.length < traits->large_size || is_short_row(extent.length, width))
        return 0;
    int64_t packs = extent.length / pack_lanes(traits, width);
    TeamSplit split =
        plan_rows(traits->group_size, tile_width(traits, TUNE_REDUCE_ROWS, packs), extent.outer, packs, width);
    return parts_for(traits, &split, traits->group_size, packs) == 1 ? split.down : 0;
}

static bool reduce_rows(const fold_job *job, int widest)
{
    int lanes = pack_lanes(job->traits, widest);
    if (is_short_row(job->extent.length, widest))
        return reduce_short_lines(job, lanes);

    int64_t packs = job->extent.length / lanes;
    launch call;
    begin(&call, job, lanes, IN_FLIGHT, tile_width(job->traits, TUNE_REDUCE_ROWS, packs));
    return reduce_by_teams(&call, job, plan_rows(call.group_size, call.tile, job->extent.outer, packs, widest), packs);
}

/* Packs of one element suit any shape, rows included. */
static bool reduce_small(const fold_job *job)
{
    fold_extent extent = job->extent;
    launch call;
    begin(&call, job, 1, IN_FLIGHT, tile_width(job->traits, TUNE_REDUCE_COLUMNS, extent.inner));
    TeamSplit split = teams_plan(call.group_size, extent.outer, extent.inner, call.tile, extent.length / IN_FLIGHT);
    return reduce_by_teams(&call, job, split, extent.length);
}

bool reduce_gpu(const fold_job *job)
{
    if (job->is_small)
        return reduce_small(job);
    return (job->extent.inner == 1 ? reduce_rows : reduce_columns)(job, job->width);
}
