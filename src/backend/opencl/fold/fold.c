#include "backend/opencl/fold/fold.h"

#include <string.h>

#include "backend/elementwise.h"
#include "backend/opencl/compiler/program.h"
#include "backend/opencl/runtime/context.h"
#include "core/rearrange.h"

void fold_plan(fold_job *job, tlf_context *context, buffer *out, const expression *in, fold_extent extent,
               const combiner *fold)
{
    *job = (fold_job){
        .context = context,
        .traits = context_traits(context),
        .in = *in,
        .extent = extent,
        .fold = fold,
        .out = out,
        .size = shape_size(&in->shape),
        .reach = max64(load_reach(in), extent.outer * extent.inner),
        .state_bytes = combiner_state_bytes(fold),
        .streams = in->leaf_count,
    };
    expression_merge_axes(&job->in);
}

static bool is_worth_fusing(const fold_job *job)
{
    /* Storing a result of another width would change the packs, and with them the order of a sum. */
    int operations = expression_operation_count(&job->in), size = DTYPES[expression_dtype(&job->in)].size;
    pool *memory = &job->context->pool;
    if (operations <= LONG_EXPRESSION || size != expression_widest_leaf(&job->in) || job->size == 0 ||
        job->size >
            min64((memory->limit - memory->in_use) / 4, (int64_t)context_device(job->context)->max_array_bytes) / size)
        return true;
    variant any_fold; /* never built: it stands for them all */
    memset(&any_fold, 0, sizeof any_fold);
    memcpy(any_fold.load.nodes, job->in.nodes, (size_t)job->in.node_count * sizeof(node));
    return program_is_worth_having(job->context->programs, &any_fold, &job->context->programs->folds, operations);
}

/* An input that is not worth a program of its own is stored first. */
static bool run(fold_job *job, bool (*launcher)(const fold_job *))
{
    if (is_worth_fusing(job))
        return launcher(job);
    tlf_dtype dtype = expression_dtype(&job->in);
    view stored = {buffer_new(job->context, job->size, DTYPES[dtype].size), dtype, job->in.shape,
                   layout_dense(&job->in.shape)};
    if (!stored.buffer || !launch_map(job->context, &stored, &job->in)) {
        buffer_release(stored.buffer);
        return false;
    }
    expression_of_view(&job->in, &stored);
    expression_merge_axes(&job->in);
    job->reach = max64(job->reach, load_reach(&job->in));
    bool queued = launcher(job);
    expression_release(&job->in);
    buffer_release(stored.buffer);
    return queued;
}

bool launch_reduce(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold)
{
    fold_job job;
    fold_plan(&job, context, out, in, extent, fold);
    return run(&job, job.traits->gpu_shape ? reduce_gpu : reduce_cpu) ||
           RETRY_NARROWER(context, launch_reduce(context, out, in, extent, fold));
}

bool launch_scan(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold,
                 scan_form form)
{
    fold_job job;
    fold_plan(&job, context, out, in, extent, fold);
    job.form = form;
    if (form.reverse) /* a forward scan of everything mirrored, stored mirrored again */
        expression_reverse(&job.in);
    return run(&job, job.traits->gpu_shape ? scan_gpu : scan_cpu) ||
           RETRY_NARROWER(context, launch_scan(context, out, in, extent, fold, form));
}

void fold_begin(launch *call, const fold_job *job, const kernel_files *files, int group_size, int lanes, bool aligned)
{
    launch_begin(call, job->context, files, job->reach, group_size);
    load_define(call, &job->in, lanes, aligned);
    fold_define(call, job->fold);
}

void fold_add_input(launch *call, const fold_job *job)
{
    load_add_arguments(call, &job->in);
    fold_add_arguments(call, job->fold, job->extent);
}
