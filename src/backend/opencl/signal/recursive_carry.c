#include "backend/opencl/signal/recursive_plan.h"
#include "backend/opencl/signal/samples.h"
#include "backend/opencl/signal/state_powers.h"
#include "kernels/signal/embedded.h"
#include "kernels/signal/recursive_arguments.h"

static const kernel_files CARRY = {"recursive_carry",
                                   .texts = {embedded_recursive_arguments_h, embedded_recursive_carry_cl}};

enum { SLOTS = 2 * MOST_SCANNED_STATES };

static int64_t line_count(const recursive_plan *plan)
{
    return plan->extent.outer * plan->extent.inner;
}

/* The real numbers in the states of all chunks. */
static int64_t chunk_numbers(const recursive_plan *plan)
{
    return line_count(plan) * plan->counts[0] * cascade_real_states(plan->filter);
}

static void begin(launch *call, tlf_context *context, const recursive_plan *plan)
{
    int64_t group = min64(launch_plain_group(context_traits(context)), SLOTS);
    launch_begin(call, context, &CARRY, 2 * chunk_numbers(plan), (int)group);
    real_name_define(call, plan->filter->dtype);
    launch_define(call, "SLOTS", SLOTS);
}

/* The chunks' states and the lines' are plain numbers. Those of the levels between them are pairs. */
static bool walk(tlf_context *context, const recursive_plan *plan, int level, buffer *parts, const buffer *wholes,
                 bool descends)
{
    int64_t states = cascade_real_states(plan->filter), count = plan->counts[level];
    int64_t in_line = ceil_div(count, CARRY_FAN), whole_count = line_count(plan) * in_line, per_group = SLOTS / states;

    launch call;
    begin(&call, context, plan);
    launch_add_buffer(&call, plan->table);
    launch_add_buffer(&call, parts);
    launch_add_buffer(&call, wholes);
    LAUNCH_ADD_STRUCT(&call, CarryLevel,
                      {.count = count,
                       .fan = min64(count, CARRY_FAN),
                       .wholes = whole_count,
                       .per_group = per_group,
                       .power_at = recursive_plan_power_at(plan, level),
                       .part_words = level == 0 ? 1 : 2,
                       .whole_words = level == plan->levels - 1 ? 1 : 2,
                       .descends = descends,
                       .wholes_in_line = in_line,
                       .inner = plan->extent.inner,
                       .states = states,
                       .states_in_section = states / plan->filter->sections});
    return launch_run(&call, "carry", ceil_div(whole_count, per_group)) ||
           RETRY_NARROWER(context, walk(context, plan, level, parts, wholes, descends));
}

static bool carry_level(tlf_context *context, const recursive_plan *plan, int level, buffer *parts,
                        const buffer *initial)
{
    if (level == plan->levels - 1)
        return walk(context, plan, level, parts, initial, true);
    int64_t pairs = line_count(plan) * plan->counts[level + 1] * cascade_real_states(plan->filter);
    buffer *wholes = buffer_new(context, 2 * pairs, DTYPES[DTYPES[plan->filter->dtype].real].size);
    bool queued = wholes && walk(context, plan, level, parts, wholes, false) &&
                  carry_level(context, plan, level + 1, wholes, initial) &&
                  walk(context, plan, level, parts, wholes, true);
    buffer_release(wholes);
    return queued;
}

bool launch_carry(tlf_context *context, const recursive_plan *plan, buffer *ends, const buffer *initial)
{
    return carry_level(context, plan, 0, ends, initial);
}

static bool adjust(tlf_context *context, const recursive_plan *plan, buffer *states, const buffer *by, int64_t ahead)
{
    launch call;
    begin(&call, context, plan);
    launch_add_buffer(&call, states);
    launch_add_buffer(&call, by);
    launch_add_index(&call, ahead);
    int64_t size = chunk_numbers(plan);
    return launch_run_spans(&call, "adjust", size, launch_span(&call, size, sizeof(double))) ||
           RETRY_NARROWER(context, adjust(context, plan, states, by, ahead));
}

/* Each chunk ends a little way from where the next one starts. Those gaps are carried as the ends were. */
bool launch_refine(tlf_context *context, const recursive_plan *plan, buffer *starts, buffer *ends)
{
    return adjust(context, plan, ends, starts, plan->extent.inner * cascade_real_states(plan->filter)) &&
           launch_carry(context, plan, ends, NULL) && adjust(context, plan, starts, ends, 0);
}
