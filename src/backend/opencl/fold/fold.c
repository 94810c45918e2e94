#include "backend/opencl/fold/fold.h"

#include "core/rearrange.h"

/* Packs decide the order in which values meet. So where that order can show, they are sized for the array as it is or
 * would be stored, and not for what its expression reads. Small inputs share one kernel whatever their type was. */
static int element_width(const fold_job *job)
{
    const combiner *fold = job->fold;
    if (fold->id == COMBINE_USER) /* a pack holds states, of up to 64 bytes in all on a GPU */
        return (int)max64(max64(DTYPES[fold->given].size, DTYPES[fold->result].size), job->state_bytes / 4);
    if (job->is_small)
        return DTYPES[fold->input].size;
    return dtype_is_inexact(fold->result) ? DTYPES[fold->given].size : expression_widest_leaf(&job->in);
}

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
    };
    job->is_small = job->size < job->traits->large_size;
    job->width = element_width(job);
    expression_merge_axes(&job->in);
}

bool launch_reduce(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold)
{
    fold_job job;
    fold_plan(&job, context, out, in, extent, fold);
    return (job.traits->gpu_shape ? reduce_gpu : reduce_cpu)(&job) ||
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
    return (job.traits->gpu_shape ? scan_gpu : scan_cpu)(&job) ||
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
