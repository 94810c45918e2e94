#include "backend/array.h"
#include "backend/opencl/fold/fold.h"
#include "backend/opencl/launch/tuning.h"

static const kernel_files KEYED_GPU = {"keyed", .texts = {FOLD_FILES, embedded_collectives_cl, embedded_scan_tile_cl,
                                                          embedded_keyed_cl, embedded_keyed_gpu_cl}};
static const kernel_files KEYED_CPU = {"keyed", .texts = {FOLD_FILES, embedded_keyed_cl, embedded_keyed_cpu_cl}};

enum {
    ITEM_BYTES = 128,  /* of the States that one item scans alone: at most 32, so that their ends are in one word */
    MOST_PARTS = 1024, /* every part folds the totals of all before it */
    LEAST_CPU_SPAN = 1 << 14,
};

/* Both return the span. */
static int64_t begin_gpu(launch *call, const fold_job *job, int segment_bytes)
{
    int width = tile_width(job->traits, TUNE_SCAN_ROWS, job->size);
    int64_t fitting = (job->traits->local_bytes / width - segment_bytes) / job->state_bytes - 1;
    int64_t items = floor_pow2(min64(ITEM_BYTES / job->state_bytes, fitting));
    int64_t widest = max64(DTYPES[job->fold->input].computed_size, DTYPES[job->fold->result].size);
    int lanes = pack_lanes(job->traits, max64(job->width, widest));
    fold_begin(call, job, &KEYED_GPU, width, (int)min64(lanes, items), true);
    launch_define_tile(call, width);
    launch_define(call, "ITEMS", items);
    return round_up(ceil_div(job->size, MOST_PARTS), width * items);
}

static int64_t begin_cpu(launch *call, const fold_job *job)
{
    fold_begin(call, job, &KEYED_CPU, 1, 1, false);
    return round_up(ceil_div(job->size, 4 * (int64_t)job->traits->compute_units), LEAST_CPU_SPAN);
}

static bool run(launch *call, const fold_job *job, const buffer *words, int64_t span, buffer *totals, buffer *out)
{
    int64_t groups = ceil_div(job->size, span) - !out; /* nothing follows the last total */
    if (groups == 0)
        return true;
    fold_add_input(call, job);
    launch_add_buffer(call, words);
    launch_add_index(call, job->size);
    launch_add_index(call, span);
    launch_add_buffer(call, totals);
    launch_add_buffer(call, out);
    return launch_run(call, "fold_runs", groups);
}

bool launch_keyed(tlf_context *context, buffer *out, const expression *in, const expression *ends, const combiner *fold,
                  keyed_form form)
{
    fold_job job;
    int64_t length = in->shape.dims[in->shape.rank - 1];
    fold_plan(&job, context, out, in, (fold_extent){shape_size(&in->shape) / length, length, 1}, fold);
    job.reach = max64(job.reach, job.size + job.size / 2); /* a span can reach past the end */

    launch call;
    int segment_bytes = (int)round_up(job.state_bytes + 8, 16);
    int64_t span = job.traits->gpu_shape ? begin_gpu(&call, &job, segment_bytes) : begin_cpu(&call, &job);
    store_define(&call, fold->result, job.size, job.traits->gpu_shape, false);
    launch_define(&call, "KEYED", 1);
    launch_define(&call, "SEGMENT_BYTES", segment_bytes);
    launch_define(&call, "REDUCES", form.reduces);
    launch_define(&call, "EXCLUSIVE", form.exclusive);

    buffer *words = buffer_new(context, ceil_div(job.size, 32), 4);
    buffer *totals = words ? buffer_new(context, ceil_div(job.size, span), segment_bytes) : NULL;
    bool queued = totals && launch_pack_bits(context, words, NULL, ends) &&
                  run(&call, &job, words, span, totals, NULL) && run(&call, &job, words, span, totals, out);
    buffer_release(totals);
    buffer_release(words);
    return queued || RETRY_NARROWER(context, launch_keyed(context, out, in, ends, fold, form));
}
