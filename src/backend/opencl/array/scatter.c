#include "backend/array.h"
#include "backend/opencl/launch/elements.h"
#include "backend/opencl/launch/load.h"
#include "backend/opencl/runtime/pool.h"
#include "core/rearrange.h"
#include "kernels/array/embedded.h"

static const kernel_files SCATTER = {"scatter", .picks = true, .texts = {embedded_scatter_cl}};
static const kernel_files REPEATS = {"repeats", .picks = true, .texts = {embedded_repeats_cl}};

bool launch_scatter(tlf_context *context, buffer *out, const expression *places, const view *values, bool in_order)
{
    expression flat = *places;
    layout placed = values->layout;
    expression_merge_axes_beside(&flat, &placed);

    launch call;
    int64_t size = shape_size(&places->shape);
    launch_begin(&call, context, &SCATTER, max64(load_reach(places), buffer_reach(values->buffer, values->dtype)),
                 in_order ? 1 : launch_plain_group(context_traits(context)));
    load_define_beside(&call, &flat, 1, false, &placed);
    elements_define(&call, values->dtype);

    int64_t span = in_order ? size : launch_span(&call, size, DTYPES[values->dtype].size);
    load_add_arguments_beside(&call, &flat, &placed);
    launch_add_buffer(&call, values->buffer);
    launch_add_buffer(&call, out);
    return launch_run_spans(&call, "scatter", size, span) ||
           RETRY_NARROWER(context, launch_scatter(context, out, places, values, in_order));
}

static bool run_on_keys(launch *call, const char *kernel, buffer *keys, int64_t count, buffer *slots,
                        int64_t slot_count)
{
    launch_add_buffer(call, keys);
    launch_add_buffer(call, slots);
    launch_add_bytes(call, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    launch_add_bytes(call, &(uint32_t){(uint32_t)(slot_count - 1)}, sizeof(uint32_t));
    return launch_run(call, kernel, ceil_div(count, call->group_size));
}

bool launch_drop_repeats(tlf_context *context, buffer *keys, int64_t count)
{
    launch call;
    launch_begin(&call, context, &REPEATS, 0, context_traits(context)->group_size);
    int64_t slot_count = ceil_pow2(2 * count);
    buffer *slots = buffer_new(context, slot_count, sizeof(uint32_t));
    bool queued = slots && buffer_clear(slots, slot_count * (int64_t)sizeof(uint32_t)) &&
                  run_on_keys(&call, "claim_slots", keys, count, slots, slot_count) &&
                  run_on_keys(&call, "drop_repeats", keys, count, slots, slot_count);
    buffer_release(slots);
    return queued || RETRY_NARROWER(context, launch_drop_repeats(context, keys, count));
}
