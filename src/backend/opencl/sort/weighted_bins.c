#include "backend/opencl/launch/load.h"
#include "backend/opencl/runtime/pool.h"
#include "backend/sort.h"
#include "core/rearrange.h"
#include "kernels/sort/embedded.h"

static const kernel_files WEIGHTED_BINS_CPU = {"weighted_bins",
                                               .texts = {COMBINER_FILES, embedded_weighted_bins_cpu_cl}};
static const kernel_files WEIGHTED_BINS_GPU = {"weighted_bins",
                                               .texts = {embedded_fixed_point_cl, embedded_weighted_bins_gpu_cl}};

enum {
    LOCAL_BINS = 1024,
    GROUPS_PER_UNIT = 8,
    LEAST_SPAN = 1 << 14, /* of a group that has a table of its own to clear and add */
    IN_FLIGHT = 4,
};

typedef struct weighted_job {
    tlf_context *context;
    buffer *tables;
    expression weights;
    const buffer *numbers;
    tlf_dtype number_type;
    int64_t size, bins;
} weighted_job;

static int64_t cpu_span(const device_traits *traits, int64_t size, int64_t bins)
{
    return max64(ceil_div(size, traits->compute_units), max64(bins, LEAST_SPAN));
}

int64_t weighted_tables(tlf_context *context, int64_t size, int64_t bins)
{
    const device_traits *traits = context_traits(context);
    return traits->gpu_shape ? 1 : ceil_div(size, cpu_span(traits, size, bins));
}

static void begin(launch *call, const weighted_job *job, const kernel_files *files, int64_t entries)
{
    launch_begin(call, job->context, files, max64(load_reach(&job->weights), entries),
                 launch_plain_group(context_traits(job->context)));
    load_define(call, &job->weights, 1, false);
    launch_define_text(call, "NUMBER", DTYPES[job->number_type].kernel_name);
}

static bool run_pass(launch *call, const char *kernel, const weighted_job *job, const buffer *scratch, int64_t span)
{
    load_add_arguments(call, &job->weights);
    launch_add_buffer(call, job->numbers);
    launch_add_buffer(call, scratch);
    launch_add_buffer(call, job->tables);
    launch_add_index(call, job->bins);
    launch_add_index(call, job->size);
    launch_add_index(call, span);
    return launch_run(call, kernel, ceil_div(job->size, span));
}

static bool add_on_cpu(const weighted_job *job)
{
    tlf_dtype dtype = expression_dtype(&job->weights);
    int64_t entries = 2 * weighted_tables(job->context, job->size, job->bins) * job->bins;
    launch call;
    begin(&call, job, &WEIGHTED_BINS_CPU, entries);
    fold_define(&call, &(combiner){COMBINE_SUM, dtype, dtype, .result = dtype});
    store_define(&call, dtype, 0, false, false);
    buffer *sums = buffer_new(job->context, entries, DTYPES[dtype].size);
    bool queued = sums && run_pass(&call, "add_weights", job, sums, cpu_span(call.traits, job->size, job->bins));
    buffer_release(sums);
    return queued;
}

static bool add_on_gpu(const weighted_job *job)
{
    tlf_dtype dtype = expression_dtype(&job->weights);
    bool is_float = dtype_is_inexact(dtype);
    int64_t words = is_float ? DTYPES[dtype].size / 4 + 2 : 2, entries = (words + 1) * job->bins;
    launch call;
    begin(&call, job, &WEIGHTED_BINS_GPU, entries);
    bool is_local = job->bins <= LOCAL_BINS && (words + 1) * LOCAL_BINS * 4 <= call.traits->local_bytes;
    kind_define(&call, dtype);
    launch_define(&call, "WORDS", words);
    launch_define(&call, "IN_FLIGHT", IN_FLIGHT);
    launch_define(&call, "LOCAL_BINS", is_local ? LOCAL_BINS : 0);
    int64_t span = ceil_div(job->size, (int64_t)call.traits->compute_units * GROUPS_PER_UNIT);
    span = round_up(span, (int64_t)call.group_size * IN_FLIGHT);

    buffer *sums = buffer_new(job->context, entries, 4);
    bool queued = sums && buffer_clear(sums, entries * 4) &&
                  (!is_float || run_pass(&call, "find_exponents", job, sums, span)) &&
                  run_pass(&call, "add_weights", job, sums, span);
    if (queued) {
        launch_add_buffer(&call, sums);
        launch_add_buffer(&call, job->tables);
        launch_add_index(&call, job->bins);
        launch_add_index(&call, job->size);
        queued = launch_run(&call, "round_sums", ceil_div(job->bins, call.group_size));
    }
    buffer_release(sums);
    return queued;
}

bool launch_weighted_bins(tlf_context *context, buffer *tables, const expression *weights, const buffer *numbers,
                          tlf_dtype number_type, int64_t bins)
{
    weighted_job job = {context, tables, .numbers = numbers, number_type, shape_size(&weights->shape), bins};
    expression_flatten(&job.weights, weights);
    return (context_traits(context)->gpu_shape ? add_on_gpu : add_on_cpu)(&job) ||
           RETRY_NARROWER(context, launch_weighted_bins(context, tables, weights, numbers, number_type, bins));
}
