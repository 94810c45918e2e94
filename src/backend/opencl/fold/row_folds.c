#include "core/row_folds.h"
#include "backend/opencl/compiler/fold_instances.h"
#include "backend/opencl/fold/fold.h"
#include "backend/opencl/fold/teams.h"

static const kernel_files ROW_FOLDS = {"row_folds",
                                       .texts = {MAP_STORE_FILES, embedded_collectives_cl, embedded_row_teams_cl},
                                       .for_each_fold = {embedded_combiners_cl, embedded_row_fold_cl},
                                       .generate = write_fold_instances, .after_generated = {embedded_row_folds_cl}};

enum {
    MOST_HELD_RUNS = 4, /* 64 registers of an item */
    WIDEST_PACK = 64,
};

bool is_row_fold(tlf_context *context, fold_extent extent, const combiner *fold)
{
    const device_traits *traits = context_traits(context);
    bool has_one_type = fold->given == fold->input && fold->input == fold->result;
    return traits->gpu_shape && has_one_type && DTYPES[fold->input].kind == KIND_FLOAT && extent.outer > 1 &&
           (int64_t)MAX_FOLDS * traits->group_size * combiner_state_bytes(fold) <= traits->local_bytes &&
           row_team_size(traits, extent, DTYPES[fold->input].size) > 0;
}

bool can_launch_row_folds(tlf_context *context, const expression *rows)
{
    const device_traits *traits = context_traits(context);
    int width = DTYPES[expression_first_fold(rows)->dtype].size;
    int64_t widest = max64(expression_widest_leaf(rows), DTYPES[expression_dtype(rows)].size);
    fold_extent extent = {shape_size(&rows->shape) / rows->fold_length, rows->fold_length, 1};
    return pack_lanes(traits, width) * widest <= WIDEST_PACK && row_team_size(traits, extent, width) > 0;
}

bool launch_row_folds(tlf_context *context, const view *out, const expression *rows, bool *declined)
{
    const device_traits *traits = context_traits(context);
    int width = DTYPES[expression_first_fold(rows)->dtype].size, lanes = pack_lanes(traits, width);
    fold_extent extent = {shape_size(&rows->shape) / rows->fold_length, rows->fold_length, 1};
    int64_t team = positive(row_team_size(traits, extent, width));
    int64_t runs = ceil_div(extent.length / lanes, team * IN_FLIGHT);

    launch call;
    launch_begin(&call, context, &ROW_FOLDS, max64(load_reach(rows), buffer_reach(out->buffer, out->dtype)),
                 traits->group_size);
    map_store_begin(&call, out, rows, lanes);
    launch_define(&call, "PER_ROW", layout_repeats(&out->layout, &rows->shape));
    launch_define(&call, "TEAM", team);
    launch_define(&call, "ROWS_ALIGN", extent.length % lanes == 0);
    launch_define(&call, "IN_FLIGHT", IN_FLIGHT);
    launch_define(&call, "RUNS", runs <= MOST_HELD_RUNS ? runs : 0);
    launch_add_part(&call, out->buffer, layout_distinct(&out->layout, &rows->shape) * DTYPES[out->dtype].size);
    launch_add_index(&call, extent.outer);
    launch_add_index(&call, extent.length);
    call.tile = (int)team;
    bool queued = launch_run(&call, "row_folds", ceil_div(extent.outer * team, call.group_size));
    *declined = !queued && launch_was_too_wide();
    return queued;
}
