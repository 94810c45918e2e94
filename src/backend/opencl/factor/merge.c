/* The host's half of kernels/factor/merge.cl. */
#include "backend/opencl/factor/matrices.h"

static const kernel_files FILES = {"merge", .picks = true,
                                   .texts = {NUMBER_FILES, embedded_collectives_cl, embedded_merge_cl}};

enum {
    LINK_REALS = 6,
    GROUP_SIZE = 32, /* an item's work is long, so there are few, and small groups spread them over the device */
    TERMS_OF_A_LANE = 8,
};

static int64_t places_of(const tridiagonal_blocks *job)
{
    return job->count * job->blocks * job->size;
}

/* `buffers` ends in a NULL. Only find_roots has `lanes`. */
static bool run(tlf_context *context, const tridiagonal_blocks *job, const char *kernel, int64_t items, int64_t lanes,
                const buffer *const *buffers)
{
    launch call;
    factor_begin(&call, context, &FILES, job->dtype, places_of(job) * job->size, GROUP_SIZE);
    launch_define_text(&call, "BITS", job->dtype == TLF_F32 ? "uint" : "ulong");
    launch_define(&call, "LINK_BYTES", LINK_REALS * DTYPES[job->dtype].size);
    LAUNCH_ADD_STRUCT(&call, Blocks, {job->length, job->blocks, job->size});
    launch_add_index(&call, places_of(job));
    for (; *buffers; buffers++)
        launch_add_buffer(&call, *buffers);
    if (lanes)
        launch_add_index(&call, lanes);
    return launch_run(&call, kernel, ceil_div(items, GROUP_SIZE));
}

#define BUFFERS(...) ((const buffer *[]){__VA_ARGS__, NULL})

bool launch_cut_blocks(tlf_context *context, buffer *out, const tridiagonal_blocks *job)
{
    return run(context, job, "cut_blocks", places_of(job), 0, BUFFERS(job->diagonal, job->off_diagonal, out));
}

bool launch_merge_blocks(tlf_context *context, buffer *values, buffer *mixture, const buffer *half_values,
                         const buffer *half_vectors, const tridiagonal_blocks *job)
{
    int64_t places = places_of(job), lanes = min64(floor_pow2(job->size / TERMS_OF_A_LANE), GROUP_SIZE);
    int size = DTYPES[job->dtype].size;
    buffer *poles = buffer_new(context, 2 * places, size),
           *links = poles ? buffer_new(context, LINK_REALS * places, size) : NULL;
    buffer *sorted = links ? buffer_new(context, 2 * places, size) : NULL, *roots = sorted; /* one after the other */
    const buffer *off = job->off_diagonal;
    bool queued = sorted &&
                  run(context, job, "sort_poles", places, 0, BUFFERS(off, half_values, half_vectors, sorted, links)) &&
                  run(context, job, "deflate", places / job->size, 0, BUFFERS(off, sorted, poles, links)) &&
                  run(context, job, "find_roots", places * lanes, lanes, BUFFERS(off, poles, links, roots)) &&
                  run(context, job, "fit_weights", places, 0, BUFFERS(poles, roots, links, values)) &&
                  (!mixture || run(context, job, "write_vectors", places, 0, BUFFERS(poles, roots, links, mixture)));
    buffer_release(sorted);
    buffer_release(links);
    buffer_release(poles);
    return queued;
}
