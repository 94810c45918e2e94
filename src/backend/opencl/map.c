#include "backend/opencl/load.h"
#include "core/rearrange.h"

static const kernel_files MAP = {"map", {LOAD_FILES, embedded_map_cl}};

bool launch_map(tlf_context *context, buffer *out, const expression *in)
{
    const device_traits *traits = context_traits(context);
    expression flat = *in;
    expression_merge_axes(&flat);
    tlf_dtype dtype = expression_dtype(in);
    int64_t size = shape_size(&in->shape), widest = max64(expression_widest_leaf(in), DTYPES[dtype].size);
    int lanes = pack_lanes(traits, widest);

    launch call;
    launch_begin(&call, context, &MAP, load_reach(in), traits->gpu_shape ? traits->group_size : 1);
    load_define(&call, &flat, lanes, true);
    store_define(&call, dtype, size, true, false);

    int64_t span = call.group_size > 1 ? lanes : round_up(launch_batch(&call, size, widest), 64);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, out);
    launch_add_index(&call, size);
    launch_add_index(&call, span);
    return launch_run(&call, "map", ceil_div(size, span * call.group_size));
}
