#include "backend/opencl/signal/recursive_plan.h"

#include <stdlib.h>
#include <string.h>

#include "backend/opencl/signal/state_powers.h"
#include "core/error.h"
#include "core/integers.h"

#define FORGOTTEN 0x1p-10

enum {
    GPU_TRACKS_PER_UNIT = 384, /* enough reads in flight to keep the memory busy */
    CPU_ITEMS_PER_CORE = 8,
    SHORTEST_SPAN = 64,
    LONGEST_CPU_SPAN = 4096, /* an item's tracks then lie within reach of a few pages */
};

/* Chunks are filtered twice, and the host's powers cost about states^3. That must be less than the wait for one item to
 * walk a whole line. */
static bool chunks_pay(const device_traits *traits, const cascade *filter, fold_extent extent)
{
    int64_t states = cascade_real_states(filter), lines = extent.outer * extent.inner;
    int64_t per_unit = traits->gpu_shape ? GPU_TRACKS_PER_UNIT : recursive_lanes(traits, filter->dtype);
    return filter->sections * filter->order <= MOST_SCANNED_STATES && 2 * lines < traits->compute_units * per_unit &&
           extent.length >= traits->large_size * (32 + states * states) / 2048;
}

/* A power of two, so that squaring reaches it. It is longer than the state, so the carry is the smaller job. */
static int64_t chunk_span(const device_traits *traits, const cascade *filter, fold_extent extent)
{
    int64_t per_unit =
        traits->gpu_shape ? GPU_TRACKS_PER_UNIT : CPU_ITEMS_PER_CORE * recursive_lanes(traits, filter->dtype);
    int64_t span = floor_pow2(extent.outer * extent.length * extent.inner / (traits->compute_units * per_unit));
    int64_t least = max64(SHORTEST_SPAN, 4 * ceil_pow2(cascade_real_states(filter)));
    return clamp64(span, least, traits->gpu_shape ? span : LONGEST_CPU_SPAN);
}

static void cut_lines(recursive_plan *plan, int64_t span)
{
    plan->span = min64(span, plan->extent.length);
    plan->counts[0] = ceil_div(plan->extent.length, plan->span);
    plan->levels = plan->counts[0] > 1;
    for (; plan->levels && plan->counts[plan->levels - 1] > CARRY_FAN; plan->levels++)
        plan->counts[plan->levels] = ceil_div(plan->counts[plan->levels - 1], CARRY_FAN);
}

int64_t recursive_plan_power_at(const recursive_plan *plan, int level)
{
    const cascade *filter = plan->filter;
    int64_t states = cascade_real_states(filter);
    return 2 * ((int64_t)filter->sections * (filter->order + 1) * cascade_parts(filter) + level * states * states);
}

/* A filter that explodes within the line is left to run step by step, which alone keeps its zeros and its overflows
 * where they belong. */
static bool fill_powers(recursive_plan *plan, double *table)
{
    state_power power;
    if (!state_power_open(&power, plan->filter))
        return false;
    tlf_dtype real = DTYPES[plan->filter->dtype].real;
    int level = 0;
    for (int64_t steps = 1; plan->levels && steps <= plan->extent.length / 2; steps *= 2) {
        state_power_square(&power);
        if (2 * steps == plan->span)
            plan->remembers = state_power_growth(&power) > FORGOTTEN;
        if (!state_power_is_tame(&power, real))
            cut_lines(plan, plan->extent.length);
        else if (level < plan->levels && 2 * steps == plan->span << (level * __builtin_ctz(CARRY_FAN)))
            state_power_split(&power, real, table + recursive_plan_power_at(plan, level++));
    }
    free(power.memory);
    return true;
}

/* It overwrites `values`. */
static buffer *upload(tlf_context *context, tlf_dtype real, double *values, int64_t count)
{
    narrow_in_place(values, count, real);
    buffer *table = buffer_new(context, count, DTYPES[real].size);
    if (!table || buffer_write(context, table, 0, values, count * DTYPES[real].size))
        return table;
    buffer_release(table);
    return NULL;
}

bool recursive_plan_open(recursive_plan *plan, tlf_context *context, const cascade *filter, fold_extent extent)
{
    const device_traits *traits = context_traits(context);
    *plan = (recursive_plan){.filter = filter, .extent = extent};
    cut_lines(plan, chunks_pay(traits, filter, extent) ? chunk_span(traits, filter, extent) : extent.length);

    double *table = host_alloc((size_t)recursive_plan_power_at(plan, plan->levels) * sizeof *table);
    if (table && (!plan->levels || fill_powers(plan, table))) {
        memcpy(table, filter->coefficients, (size_t)recursive_plan_power_at(plan, 0) * sizeof *table);
        plan->table = upload(context, DTYPES[filter->dtype].real, table, recursive_plan_power_at(plan, plan->levels));
    }
    free(table);
    return plan->table != NULL;
}
