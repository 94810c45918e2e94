#include "backend/opencl/fold/fold.h"

static const kernel_files SCAN = {"scan", .texts = {FOLD_FILES, embedded_scan_cpu_cl}};

enum {
    STRIP_BYTES = 4096,
    LEAST_PART = 256 << 10,  /* bytes */
    LONGEST_SHORT_ROW = 100, /* a place in it, plus a pack, must fit any State */
    PIECES = 2,              /* totals for each part, so that the last part's core has some to find too */
};

/* Parts are a last resort for keeping the cores busy, since all but the last are read twice. */
static int64_t part_span(const fold_job *job, int64_t strips, int64_t line_bytes)
{
    int64_t length = job->extent.length, parts = max64(job->traits->compute_units / (job->extent.outer * strips), 1);
    return min64(length, round_up(max64(ceil_div(length, parts), LEAST_PART / line_bytes), (int64_t)16 * PIECES));
}

bool scan_cpu(const fold_job *job)
{
    fold_extent extent = job->extent;
    int64_t widest = max64(job->width, DTYPES[job->fold->result].size);
    int lanes = pack_lanes(job->traits, widest);
    int64_t strip = STRIP_BYTES / max64(widest, 4), strips = ceil_div(extent.inner, strip);
    int64_t line_bytes = min64(extent.inner, strip) * widest;
    int64_t span = part_span(job, strips, line_bytes), parts = ceil_div(extent.length, span);

    buffer *totals = parts > 1 ? reduce_cpu_parts(job, span / PIECES, (parts - 1) * PIECES) : NULL;
    if (parts > 1 && !totals)
        return false;

    launch call;
    fold_begin(&call, job, &SCAN, 1, lanes, false);
    store_define(&call, job->fold->result, job->size, extent.inner == 1 || extent.inner % lanes == 0,
                 job->form.reverse);
    launch_define(&call, "ALONG", extent.inner == 1);
    launch_define(&call, "STRIP", strip);
    launch_define(&call, "PIECES", PIECES);
    launch_define(&call, "EXCLUSIVE", job->form.exclusive);

    int64_t units = extent.outer * parts * strips, batch = launch_batch(&call, units, span * line_bytes);
    bool has_short_rows = !job->is_small && extent.inner == 1 && extent.length <= LONGEST_SHORT_ROW;
    launch_define(&call, "SHORT_ROWS", has_short_rows);
    batch = has_short_rows ? round_up(batch, lanes) : batch; /* so that each starts with an aligned pack */
    fold_add_input(&call, job);
    LAUNCH_ADD_STRUCT(&call, ScanSplit,
                      {.outer = extent.outer, .strips = strips, .parts = parts, .span = span, .batch = batch});
    launch_add_buffer(&call, totals);
    launch_add_buffer(&call, job->out);
    bool queued = launch_run(&call, "scan", ceil_div(units, batch));
    buffer_release(totals);
    return queued;
}
