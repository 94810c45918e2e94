#include "backend/opencl/launch/load.h"
#include "backend/sparse.h"
#include "core/rearrange.h"
#include "kernels/sparse/embedded.h"

#define ROW_FILES COMBINER_FILES, embedded_count_products_cl

enum { TASK_BYTES = 1024 }; /* a guess at what a merge reads, which decides how many a CPU's item takes */

/* Adds a kernel's remaining arguments, which end in the `outputs`, and runs it. */
typedef bool runner(launch *call, const char *kernel, const row_sums *sums, const buffer *const *outputs, int count);

static void add_buffers(launch *call, const buffer *const *buffers, int count)
{
    for (int i = 0; i < count; i++)
        launch_add_buffer(call, buffers[i]);
}

static bool run_plain(launch *call, const char *kernel, const row_sums *sums, const buffer *const *outputs, int count)
{
    add_buffers(call, outputs, count);
    return launch_run_spans(call, kernel, sums->tasks, launch_span(call, sums->tasks, TASK_BYTES));
}

static bool run_merged(launch *call, const char *kernel, const row_sums *sums, const buffer *const *outputs, int count)
{
    launch_add_buffer(call, sums->first_task);
    launch_add_buffer(call, sums->sum_of_task);
    return run_plain(call, kernel, sums, outputs, count);
}

static bool run_hashed(launch *call, const char *kernel, const row_sums *sums, const buffer *const *outputs, int count)
{
    int64_t items = call->traits->compute_units,
            room = ceil_pow2(max64(min64(4 * sums->most_products, sums->columns), 16));
    buffer *tables = buffer_new(call->context, items * 2 * room, 4);
    buffer *taken = tables ? buffer_new(call->context, 1, 4) : NULL;
    launch_add_index(call, sums->tasks);
    launch_add_index(call, sums->columns);
    launch_add_buffer(call, tables);
    launch_add_index(call, room);
    launch_add_buffer(call, taken);
    add_buffers(call, outputs, count);
    bool queued = taken && buffer_clear(taken, 4) && launch_run(call, kernel, items);
    buffer_release(taken);
    buffer_release(tables);
    return queued;
}

static const struct method {
    kernel_files files;
    runner *run;
} METHODS[] = {
    [ROWS_MERGED] = {{"sum_rows", .texts = {ROW_FILES, embedded_merge_rows_cl}}, run_merged},
    [ROWS_HASHED] = {{"sum_rows", .texts = {ROW_FILES, embedded_hash_rows_cpu_cl}}, run_hashed},
};

typedef enum step { COUNT_PRODUCTS, COUNT_ENTRIES, SUM_ROWS } step;

static bool run(tlf_context *context, const row_sums *sums, step which, const buffer *const *outputs, int count)
{
    static const char *const KERNELS[] = {"count_products", "count_entries", "sum_rows"};
    const struct method *method = &METHODS[sums->method];
    expression weights;
    expression_flatten(&weights, sums->weights);
    launch call;
    launch_begin(&call, context, &method->files, max64(load_reach(&weights), sums->tasks),
                 launch_plain_group(context_traits(context)));
    load_define(&call, &weights, 1, false);
    fold_define(&call, sums->sum);
    store_define(&call, sums->sum->result, 0, false, false);
    launch_define(&call, "WAYS", MERGE_WAYS);
    if (which == SUM_ROWS)
        load_add_arguments(&call, &weights);
    add_buffers(&call, (const buffer *[]){sums->starts, sums->picks, sums->offsets, sums->indices}, 4);
    return (which == COUNT_PRODUCTS ? run_plain : method->run)(&call, KERNELS[which], sums, outputs, count) ||
           RETRY_NARROWER(context, run(context, sums, which, outputs, count));
}

bool launch_count_products(tlf_context *context, buffer *counts, const row_sums *sums)
{
    return run(context, sums, COUNT_PRODUCTS, (const buffer *[]){counts}, 1);
}

bool launch_count_entries(tlf_context *context, buffer *counts, const row_sums *sums)
{
    return run(context, sums, COUNT_ENTRIES, (const buffer *[]){counts}, 1);
}

bool launch_sum_rows(tlf_context *context, buffer *indices, buffer *values, const buffer *places, const row_sums *sums)
{
    return run(context, sums, SUM_ROWS, (const buffer *[]){sums->values, places, indices, values}, 4);
}
