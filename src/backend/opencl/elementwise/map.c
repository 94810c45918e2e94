#include "backend/opencl/elementwise/general.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/elementwise/embedded.h"

static const kernel_files MAP = {"map", .texts = {MAP_STORE_FILES, embedded_map_cl}};

static bool launch_specialised(tlf_context *context, const map_job *job)
{
    const device_traits *traits = context_traits(context);
    const expression *in = job->in;
    const view *out = job->out;
    int64_t widest = max64(expression_widest_leaf(in), DTYPES[out->dtype].size);
    int lanes = pack_lanes(traits, widest);

    launch call;
    launch_begin(&call, context, &MAP, job->reach, launch_plain_group(traits));
    call.gathers = job->table != NULL;
    map_store_begin(&call, out, in, lanes);
    if (job->table) {
        launch_define(&call, "GATHER", 1);
        launch_add_part(&call, job->table, job->size * DTYPES[out->dtype].size);
    }
    launch_add_part(&call, out->buffer, job->size * DTYPES[out->dtype].size);
    int64_t span = call.group_size > 1 ? lanes : round_up(launch_batch(&call, job->size, widest), 64);
    return launch_run_spans(&call, "map", job->size, span) || RETRY_NARROWER(context, launch_specialised(context, job));
}

static bool run(tlf_context *context, const view *out, const expression *in, const buffer *table)
{
    map_job job = {
        in, out, table, false, shape_size(&in->shape), max64(load_reach(in), buffer_reach(out->buffer, out->dtype))};
    return (general_suits(context, &job) ? launch_general : launch_specialised)(context, &job);
}

bool launch_map(tlf_context *context, const view *out, const expression *in)
{
    return run(context, out, in, NULL);
}

bool launch_gather(tlf_context *context, buffer *out, const buffer *table, int size, const expression *places)
{
    expression flat;
    expression_flatten(&flat, places);
    return run(context, &(view){out, dtype_of_bits(size), flat.shape, layout_dense(&flat.shape)}, &flat, table);
}
