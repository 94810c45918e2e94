#include "transfers.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { REPEATS = 7 };

typedef struct crossing {
    const rig *rig;
    int64_t count;
    size_t bytes;
    tlf_array *uploaded;
    float *returned;
} crossing;

static void upload(crossing *job)
{
    tlf_release(job->uploaded);
    job->uploaded = tlf_from_host(job->rig->context, TLF_F32, 1, &job->count, job->rig->host_data);
    require(tlf_eval(job->uploaded));
}

static void download(crossing *job)
{
    require(tlf_to_host(job->uploaded, job->returned, job->bytes));
}

static void bare_upload(crossing *job)
{
    const baseline *base = &job->rig->baseline;
    if (clEnqueueWriteBuffer(base->queue, base->target, CL_TRUE, 0, job->bytes, job->rig->host_data, 0, NULL, NULL))
        die("the bare upload failed");
}

static void bare_download(crossing *job)
{
    const baseline *base = &job->rig->baseline;
    if (clEnqueueReadBuffer(base->queue, base->target, CL_TRUE, 0, job->bytes, job->returned, 0, NULL, NULL))
        die("the bare download failed");
}

static latency time_crossing(const char *name, void (*cross)(crossing *), crossing *job)
{
    double ms[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        double start = now_ms();
        cross(job);
        require(tlf_sync(job->rig->context));
        ms[i] = now_ms() - start;
    }
    return (latency){name, median(ms, REPEATS), 0};
}

void measure_transfers(const rig *on, latency rows[TRANSFER_COUNT])
{
    crossing job = {on, .count = tlf_size(on->data) / 4};
    job.bytes = job.count * sizeof(float);
    job.returned = calloc(job.count, sizeof(float));
    if (!job.returned)
        die("no host memory for %zu bytes", job.bytes);

    rows[0] = time_crossing(UPLOAD_NAME, upload, &job);
    rows[2] = time_crossing(DOWNLOAD_NAME, download, &job);
    if (memcmp((void *)job.returned, (const void *)on->host_data, job.bytes) != 0)
        die("what came back from the device is not what was sent");
    rows[1] = time_crossing(BARE_UPLOAD_NAME, bare_upload, &job);
    rows[3] = time_crossing(BARE_DOWNLOAD_NAME, bare_download, &job);
    tlf_release(job.uploaded);
    free(job.returned);
}
