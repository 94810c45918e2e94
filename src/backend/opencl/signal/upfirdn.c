#include "backend/opencl/signal/samples.h"
#include "backend/signal.h"
#include "core/rearrange.h"
#include "kernels/signal/embedded.h"
#include "kernels/signal/upfirdn_arguments.h"

#define UPFIRDN_FILES embedded_upfirdn_arguments_h, embedded_samples_cl, embedded_upfirdn_cl
static const kernel_files UPFIRDN_GPU = {"upfirdn", .texts = {UPFIRDN_FILES, embedded_upfirdn_gpu_cl}};
static const kernel_files UPFIRDN_CPU = {"upfirdn", .texts = {UPFIRDN_FILES, embedded_upfirdn_cpu_cl}};

enum { CPU_REALS = 8 }; /* in a pack: a phase has few taps, and they are padded to whole packs */

static void add_operands(launch *call, buffer *out, const expression *in, const polyphase *plan, Polyphase sizes)
{
    load_add_arguments(call, in);
    launch_add_buffer(call, plan->taps);
    LAUNCH_ADD_STRUCT(call, Polyphase, sizes);
    launch_add_bytes(call, &plan->fill, DTYPES[expression_dtype(in)].size);
    launch_add_buffer(call, out);
}

static bool run_on_cpu(launch *call, buffer *out, const expression *in, const polyphase *plan, Polyphase sizes,
                       int64_t size)
{
    int element_bytes = DTYPES[expression_dtype(in)].size;
    int64_t width = round_up(sizes.depth, call->variant.load.lanes), rows = min64(sizes.up, sizes.taps + 1);
    buffer *phases = buffer_new(call->context, rows * width, element_bytes);
    launch_add_buffer(call, plan->taps);
    LAUNCH_ADD_STRUCT(call, Polyphase, sizes);
    launch_add_buffer(call, phases);
    bool queued =
        phases && launch_run_spans(call, "split_phases", rows, launch_span(call, rows, width * element_bytes));
    if (queued) {
        add_operands(call, out, in, plan, sizes);
        launch_add_buffer(call, phases);
        queued = launch_run_spans(call, "upfirdn", size, launch_span(call, size, width * element_bytes));
    }
    buffer_release(phases);
    return queued;
}

bool launch_upfirdn(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const polyphase *plan)
{
    const device_traits *traits = context_traits(context);
    expression flat;
    expression_flatten(&flat, in);
    tlf_dtype dtype = expression_dtype(in);
    Polyphase sizes = {.length = extent.length,
                       .taps = plan->tap_count,
                       .depth = ceil_div(plan->tap_count, plan->up),
                       .down = plan->down,
                       .extension = plan->extension,
                       .up = plan->up,
                       .out_length = plan->out_length,
                       .inner = extent.inner};
    int64_t size = extent.outer * plan->out_length * extent.inner, padded = sizes.depth + CPU_REALS;
    int64_t reach = max64(max64(load_reach(&flat) + padded, size), plan->up * max64(plan->down + 1, padded));

    launch call;
    launch_begin(&call, context, traits->gpu_shape ? &UPFIRDN_GPU : &UPFIRDN_CPU, reach, launch_plain_group(traits));
    load_define(&call, &flat, traits->gpu_shape ? 1 : CPU_REALS / (DTYPES[dtype].kind == KIND_COMPLEX ? 2 : 1), false);
    samples_define(&call, dtype, false);
    if (!traits->gpu_shape)
        return run_on_cpu(&call, out, &flat, plan, sizes, size);
    add_operands(&call, out, &flat, plan, sizes);
    launch_add_index(&call, size);
    return launch_run(&call, "upfirdn", ceil_div(size, call.group_size)) ||
           RETRY_NARROWER(context, launch_upfirdn(context, out, in, extent, plan));
}
