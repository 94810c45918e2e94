/* Opening a context: the one place that knows every layer of the backend. */
#include <string.h>

#include "backend/opencl/compiler/program.h"
#include "backend/opencl/fft/tables.h"
#include "backend/opencl/launch/tuning.h"
#include "backend/opencl/launch/tuning_file.h"
#include "backend/opencl/linalg/blas.h"
#include "backend/opencl/runtime/context.h"
#include "core/integers.h"

static void close_layers(tlf_context *context)
{
    clblast_forget(context);
    table_cache_free(context->tables);
    program_cache_free(context->programs);
}

/* `chosen` may be NULL, after an error. */
static tlf_context *open_layers(const device *chosen, cl_command_queue queue, const tlf_open_opts *opts)
{
    tlf_context *context = chosen ? context_new(chosen, queue, opts) : NULL;
    if (!context)
        return NULL;
    context->programs = program_cache_new(context->cl, &context->settings, &context->profiler);
    context->on_close = context->programs ? close_layers : NULL;
    context->tables = context->programs ? table_cache_new() : NULL;
    if (!context->tables) {
        context_release(context);
        return NULL;
    }
    context_traits(context)->core_streams = core_streams(chosen);
    context->tuning_state = tuning_file_load(&context->settings);
    return context;
}

tlf_context *context_open(const tlf_open_opts *opts)
{
    return open_layers(settings_choose_device(opts->device), NULL, opts);
}

tlf_context *context_of_queue(cl_command_queue queue, const tlf_open_opts *opts)
{
    return open_layers(device_of_queue(queue), queue, opts);
}

tlf_context *context_open_for_tuning(tlf_context *context)
{
    char folder[PATH_BYTES];
    const tlf_open_opts opts = {.cache_dir = settings_cache_dir(&context->settings, folder) ? folder : "off",
                                .memory_limit =
                                    (uint64_t)max64(context_memory_limit(context) - context_memory_used(context), 1)};
    tlf_context *other = context_trim(context) ? open_layers(context->settings.device, NULL, &opts) : NULL;
    if (other) {
        device_traits *traits = context_traits(other);
        memcpy(traits, context_traits(context), offsetof(device_traits, tuned));
        memset(&traits->tuned, 0, sizeof traits->tuned);
        traits->tile = 0;
        traits->large_size = 0;
    }
    return other;
}

tlf_stats context_stats(tlf_context *context)
{
    tape_launch(context); /* so that all work so far is counted */
    return (tlf_stats){
        .builds = context->programs->builds,
        .cache_loads = context->programs->loads,
        .launches = context->log.launches,
        .bytes_in_use = (uint64_t)context->pool.in_use,
        .bytes_pooled = (uint64_t)context->pool.pooled,
        .peak_bytes = (uint64_t)context->pool.peak,
        .last_tile = context->last_tile,
        .buffers_in_use = (uint64_t)context->pool.used_count,
        .buffers_pooled = (uint64_t)context->pool.spare_count,
    };
}
