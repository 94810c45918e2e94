#include "backend/opencl/launch/load.h"
#include "backend/sparse.h"
#include "core/rearrange.h"
#include "kernels/sparse/embedded.h"

static const kernel_files MERGE = {"merge_rows", .texts = {COMBINER_FILES, embedded_merge_rows_cl}};

enum { TASK_BYTES = 1024 }; /* a guess at what one reads, which decides how many a CPU's item takes */

static void begin(launch *call, tlf_context *context, expression *weights, const row_merges *merges)
{
    expression_flatten(weights, merges->weights);
    launch_begin(call, context, &MERGE, max64(load_reach(weights), merges->tasks),
                 launch_plain_group(context_traits(context)));
    load_define(call, weights, 1, false);
    fold_define(call, merges->sum);
    store_define(call, merges->sum->result, 0, false, false);
    launch_define(call, "WAYS", MERGE_WAYS);
}

static void add_merges(launch *call, const row_merges *merges)
{
    const buffer *buffers[] = {merges->starts,        merges->picks,   merges->first_task,
                               merges->merge_of_task, merges->offsets, merges->indices};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        launch_add_buffer(call, buffers[i]);
}

bool launch_count_merged(tlf_context *context, buffer *counts, const row_merges *merges)
{
    launch call;
    expression weights;
    begin(&call, context, &weights, merges);
    add_merges(&call, merges);
    launch_add_buffer(&call, counts);
    return launch_run_spans(&call, "count_merged", merges->tasks, launch_span(&call, merges->tasks, TASK_BYTES)) ||
           RETRY_NARROWER(context, launch_count_merged(context, counts, merges));
}

bool launch_merge_rows(tlf_context *context, buffer *indices, buffer *values, const buffer *places,
                       const row_merges *merges)
{
    launch call;
    expression weights;
    begin(&call, context, &weights, merges);
    load_add_arguments(&call, &weights);
    add_merges(&call, merges);
    launch_add_buffer(&call, merges->values);
    launch_add_buffer(&call, places);
    launch_add_buffer(&call, indices);
    launch_add_buffer(&call, values);
    return launch_run_spans(&call, "merge_rows", merges->tasks, launch_span(&call, merges->tasks, TASK_BYTES)) ||
           RETRY_NARROWER(context, launch_merge_rows(context, indices, values, places, merges));
}
