#include "backend/opencl/fold.h"

static const kernel_files SCAN = {"scan", {FOLD_FILES, embedded_scan_cpu_cl}};

enum { LEAST_PART = 256 << 10, PARTS_PER_CORE = 4 };

/* Parts cost a second reading of the input, so they are a last resort for keeping the cores busy. */
static int64_t part_span(const fold_job *job, int64_t strips, int64_t line_bytes)
{
    int64_t cores = job->traits->compute_units, units = job->extent.outer * strips, length = job->extent.length;
    if (units >= cores)
        return length;
    int64_t even = ceil_div(length, ceil_div(cores * PARTS_PER_CORE, units));
    return min64(length, round_up(max64(even, LEAST_PART / line_bytes), 16));
}

bool scan_cpu(const fold_job *job)
{
    fold_extent extent = job->extent;
    int64_t widest = max64(expression_widest_leaf(&job->in), DTYPES[job->fold->result].size);
    int lanes = pack_lanes(job->traits, widest);
    int64_t strip = STRIP_BYTES / max64(widest, 4), strips = ceil_div(extent.inner, strip);
    int64_t line_bytes = min64(extent.inner, strip) * widest;
    int64_t span = part_span(job, strips, line_bytes), parts = ceil_div(extent.length, span);

    buffer *totals = parts > 1 ? reduce_cpu_parts(job, span) : NULL;
    if (parts > 1 && !totals)
        return false;

    launch call;
    fold_begin(&call, job, &SCAN, 1, lanes, false);
    store_define(&call, job->fold->result, job->size, extent.inner == 1 || extent.inner % lanes == 0,
                 job->form.reverse);
    launch_define(&call, "ALONG", extent.inner == 1);
    launch_define(&call, "STRIP", strip);
    launch_define(&call, "EXCLUSIVE", job->form.exclusive);

    int64_t units = extent.outer * parts * strips, batch = launch_batch(&call, units, span * line_bytes);
    fold_add_input(&call, job);
    launch_add_struct(&call);
    launch_append_index(&call, extent.outer);
    launch_append_divisor(&call, strips);
    launch_append_divisor(&call, parts);
    launch_append_index(&call, span);
    launch_append_index(&call, batch);
    launch_add_buffer(&call, totals);
    launch_add_buffer(&call, job->out);
    bool queued = launch_run(&call, "scan", ceil_div(units, batch));
    buffer_release(totals);
    return queued;
}
