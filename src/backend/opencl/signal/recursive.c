/* A recursive filter as a scan. Each chunk of a line is filtered from a state of 0, the carry works out from their last
 * states where each one truly starts, and they are filtered again from there. */
#include "backend/opencl/signal/recursive_plan.h"
#include "backend/opencl/signal/samples.h"
#include "core/rearrange.h"
#include "kernels/signal/embedded.h"
#include "kernels/signal/recursive_arguments.h"

#define TRACK_FILES embedded_recursive_arguments_h, embedded_samples_cl, embedded_recursive_cl
static const kernel_files TRACKS_GPU = {"recursive", .texts = {TRACK_FILES, embedded_recursive_gpu_cl}};
static const kernel_files TRACKS_CPU = {"recursive",
                                        .texts = {TRACK_FILES, embedded_turn_cl, embedded_recursive_cpu_cl}};
static const kernel_files LONG_STATE = {"recursive_long", .texts = {embedded_samples_cl, embedded_recursive_long_cl}};

enum { GPU_GROUP = 128, GPU_ROW_BYTES = 128, CPU_STEPS = 64, LEAST_ACROSS = 8 };

static int64_t track_count(const recursive_plan *plan)
{
    return plan->extent.outer * plan->counts[0] * plan->extent.inner;
}

/* A row of the tile has a spare element, and two indices beside it. */
static int gpu_group(const device_traits *traits, int element_bytes)
{
    int64_t rows = traits->local_bytes / (GPU_ROW_BYTES + element_bytes + 2 * (int64_t)sizeof(int64_t));
    return (int)min64(min64(GPU_GROUP, traits->group_size), floor_pow2(rows));
}

static bool run_tracks(tlf_context *context, const recursive_plan *plan, const expression *in, const buffer *starts,
                       buffer *ends, buffer *out)
{
    const device_traits *traits = context_traits(context);
    const cascade *filter = plan->filter;
    int size = DTYPES[filter->dtype].size, lanes = recursive_lanes(traits, filter->dtype);
    int group = traits->gpu_shape ? gpu_group(traits, size) : 1;
    int64_t count = track_count(plan);

    launch call;
    launch_begin(&call, context, traits->gpu_shape ? &TRACKS_GPU : &TRACKS_CPU,
                 max64(load_reach(in), count * filter->sections * filter->order), group);
    load_define(&call, in, lanes, false);
    samples_define(&call, filter->dtype, !traits->gpu_shape);
    launch_define(&call, "SECTIONS", filter->sections);
    launch_define(&call, "ORDER", filter->order);
    launch_define(&call, "ADDS_STATE_LAST", filter->adds_state_last);
    launch_define(&call, "STEPS", traits->gpu_shape ? min64(GPU_ROW_BYTES / size, group) : CPU_STEPS);
    load_add_arguments(&call, in);
    launch_add_buffer(&call, plan->table);
    launch_add_buffer(&call, starts);
    launch_add_buffer(&call, ends);
    launch_add_buffer(&call, out);
    LAUNCH_ADD_STRUCT(&call, Tracks,
                      {.length = plan->extent.length,
                       .span = plan->span,
                       .count = count,
                       .lie_across = plan->extent.inner >= LEAST_ACROSS,
                       .chunks = plan->counts[0],
                       .inner = plan->extent.inner});
    return launch_run(&call, "run_tracks", ceil_div(count, (int64_t)group * lanes)) ||
           RETRY_NARROWER(context, run_tracks(context, plan, in, starts, ends, out));
}

static buffer *new_states(tlf_context *context, const recursive_plan *plan)
{
    const cascade *filter = plan->filter;
    return buffer_new(context, track_count(plan) * filter->sections * filter->order, DTYPES[filter->dtype].size);
}

/* A start from 0 makes the filter ring, perhaps far more loudly than the signal does, and the roundings grow with it.
 * If they last to the end of a chunk, another pass from the nearly true starts leaves only those of a plain loop. */
static bool refine(tlf_context *context, const recursive_plan *plan, const expression *in, buffer *starts)
{
    buffer *ends = new_states(context, plan);
    bool queued =
        ends && run_tracks(context, plan, in, starts, ends, NULL) && launch_refine(context, plan, starts, ends);
    buffer_release(ends);
    return queued;
}

static bool run_chunks(tlf_context *context, const recursive_plan *plan, const expression *in, filter_states states,
                       buffer *out)
{
    buffer *carried = new_states(context, plan);
    bool queued = carried && run_tracks(context, plan, in, NULL, carried, NULL) &&
                  launch_carry(context, plan, carried, states.initial) &&
                  (!plan->remembers || refine(context, plan, in, carried)) &&
                  run_tracks(context, plan, in, carried, states.final, out);
    buffer_release(carried);
    return queued;
}

static bool run_long(tlf_context *context, const recursive_plan *plan, const expression *in, filter_states states,
                     buffer *out)
{
    const cascade *filter = plan->filter;
    int64_t lines = track_count(plan), room = 2 * lines * (filter->order + 1);
    buffer *scratch = buffer_new(context, room, DTYPES[filter->dtype].size);

    launch call;
    launch_begin(&call, context, &LONG_STATE, max64(load_reach(in), room), launch_plain_group(context_traits(context)));
    load_define(&call, in, 1, false);
    samples_define(&call, filter->dtype, false);
    load_add_arguments(&call, in);
    launch_add_buffer(&call, plan->table);
    launch_add_buffer(&call, states.initial);
    launch_add_buffer(&call, states.final);
    launch_add_buffer(&call, out);
    launch_add_buffer(&call, scratch);
    launch_add_index(&call, filter->order);
    launch_add_index(&call, plan->extent.length);
    launch_add_divisor(&call, plan->extent.inner);
    bool queued = scratch && launch_run(&call, "run_long", lines);
    buffer_release(scratch);
    return queued || RETRY_NARROWER(context, run_long(context, plan, in, states, out));
}

bool launch_recursive(tlf_context *context, buffer *out, const expression *in, fold_extent extent,
                      const cascade *filter, filter_states states)
{
    recursive_plan plan;
    if (!recursive_plan_open(&plan, context, filter, extent))
        return false;
    expression flat;
    expression_flatten(&flat, in);
    bool queued;
    if (filter->order > MOST_SCANNED_STATES)
        queued = run_long(context, &plan, &flat, states, out);
    else if (plan.levels)
        queued = run_chunks(context, &plan, &flat, states, out);
    else
        queued = run_tracks(context, &plan, &flat, states.initial, states.final, out);
    buffer_release(plan.table);
    return queued;
}
