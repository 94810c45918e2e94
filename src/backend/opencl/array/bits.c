#include "backend/array.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/array/embedded.h"

static const kernel_files PACK_BITS = {"pack_bits", .texts = {embedded_pack_bits_cl}};
static const kernel_files LIST_BITS = {"list_bits", .texts = {embedded_list_bits_cl}};

bool launch_pack_bits(tlf_context *context, buffer *words, buffer *counts, const expression *truths)
{
    const device_traits *traits = context_traits(context);
    expression flat;
    expression_flatten(&flat, truths);
    int64_t size = shape_size(&flat.shape), count = ceil_div(size, 32), widest = expression_widest_leaf(truths);

    launch call;
    launch_begin(&call, context, &PACK_BITS, load_reach(truths), launch_plain_group(traits));
    load_define(&call, &flat, pack_lanes(traits, widest), true);
    int64_t span = launch_span(&call, count, 32 * widest);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, words);
    launch_add_buffer(&call, counts);
    launch_add_index(&call, size);
    launch_add_index(&call, span);
    return launch_run(&call, "pack_bits", ceil_div(count, span * call.group_size)) ||
           RETRY_NARROWER(context, launch_pack_bits(context, words, counts, truths));
}

bool launch_list_bits(tlf_context *context, buffer *out, const buffer *words, const buffer *ends, int64_t count)
{
    const device_traits *traits = context_traits(context);
    int64_t piece = traits->gpu_shape ? 4 : 32, pieces = count * (32 / piece);

    launch call;
    launch_begin(&call, context, &LIST_BITS, pieces, launch_plain_group(traits));
    launch_define(&call, "PIECE", piece);
    launch_add_buffer(&call, words);
    launch_add_buffer(&call, ends);
    launch_add_buffer(&call, out);
    return launch_run_spans(&call, "list_bits", pieces, launch_span(&call, pieces, piece)) ||
           RETRY_NARROWER(context, launch_list_bits(context, out, words, ends, count));
}
