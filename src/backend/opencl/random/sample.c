#include "backend/opencl/launch/load.h"
#include "backend/opencl/random/blocks.h"
#include "core/rearrange.h"
#include "kernels/random/embedded.h"

#define SAMPLER_FILES                                                                                                \
    embedded_philox_cl, embedded_sampler_tools_cl, embedded_continuous_cl, embedded_counts_cl, embedded_integers_cl, \
        embedded_sampler_cl

static const kernel_files SAMPLE_GPU = {"sample", .texts = {SAMPLER_FILES, embedded_sample_gpu_cl}};
static const kernel_files SAMPLE_CPU = {"sample", .texts = {SAMPLER_FILES, embedded_sample_cpu_cl}};

enum { MOST_ROUNDS = 32, CPU_LANES = 16, BYTES_PER_VALUE = 64 };

/* Whether every element has the same parameters. The axes have been merged. */
static bool is_fixed(const expression *parameters)
{
    for (int i = 0; i < parameters->leaf_count; i++)
        if (parameters->leaves[i].layout.strides[0] != 0)
            return false;
    return parameters->shape.rank == 1;
}

bool launch_sample(tlf_context *context, buffer *out, const sampling *wanted)
{
    static const char *const NODE_DEFINES[MAX_PARAMETERS] = {"FIRST", "SECOND", "THIRD"};
    const device_traits *traits = context_traits(context);
    expression flat;
    expression_flatten(&flat, &wanted->parameters);
    int64_t size = shape_size(&flat.shape);

    launch call;
    launch_begin(&call, context, traits->gpu_shape ? &SAMPLE_GPU : &SAMPLE_CPU, load_reach(&flat),
                 launch_plain_group(traits));
    load_define(&call, &flat, traits->gpu_shape ? 1 : CPU_LANES, false);
    launch_define(&call, wanted->distribution, 1);
    launch_define(&call, "FIXED", is_fixed(&flat));
    launch_define_text(&call, "OUT", DTYPES[wanted->result].kernel_name);
    for (int i = 0; i < wanted->count && i < MAX_PARAMETERS; i++)
        launch_define(&call, NODE_DEFINES[i], wanted->nodes[i]);

    int64_t span = group_span(&call, size, MOST_ROUNDS, BYTES_PER_VALUE);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, out);
    launch_add_index(&call, size);
    launch_add_index(&call, span);
    add_generator(&call, &wanted->from);
    return launch_run(&call, "sample", ceil_div(size, span)) ||
           RETRY_NARROWER(context, launch_sample(context, out, wanted));
}
