#include "backend/opencl/fold/fold.h"

#define SEGMENT_FILES FOLD_FILES, embedded_collectives_cl, embedded_segments_cl

static const kernel_files TILES = {"segment_tiles", .texts = {embedded_segment_tiles_cl}};
static const kernel_files ALONG_GPU = {"segments", .texts = {SEGMENT_FILES, embedded_segments_gpu_cl}};
static const kernel_files ALONG_CPU = {"segments", .texts = {SEGMENT_FILES, embedded_segments_cpu_cl}};
static const kernel_files ACROSS = {"segments", .texts = {SEGMENT_FILES, embedded_segments_across_cl}};

enum { WIDEST_SUM = 16, LARGEST_TILE = 2048, ACROSS_STRIDE = 128, FEW_COLUMNS = 4, LEAST_TEAM = 32 };

/* The most elements in a tile of the kernels that take a column at a time, or 0 if the other kernel must do. Every type
 * of sum has the same, so that a sparse matrix's tiles serve them all. */
static int64_t tile_along(const device_traits *traits, const combiner *fold, int64_t inner)
{
    int64_t fitting = floor_pow2(traits->local_bytes * 3 / 4 / max64(combiner_state_bytes(fold), WIDEST_SUM));
    int64_t tile = traits->gpu_shape ? min64(fitting, LARGEST_TILE) : LARGEST_TILE;
    return inner <= (traits->gpu_shape ? FEW_COLUMNS : 1) && tile > SHORT_SEGMENT ? tile : 0;
}

int64_t segment_stride(tlf_context *context, const combiner *fold, int64_t inner)
{
    int64_t tile = tile_along(context_traits(context), fold, inner);
    return tile ? tile - SHORT_SEGMENT : ACROSS_STRIDE;
}

int64_t segment_tile_count(const tiled_segments *cut)
{
    return ceil_div(cut->count + cut->length, cut->stride);
}

static void define_offsets(launch *call, const tiled_segments *cut)
{
    launch_define_text(call, "OFFSET", cut->offset_type == TLF_I32 ? "uint" : "ulong");
}

bool launch_segment_tiles(tlf_context *context, const tiled_segments *cut)
{
    int64_t count = segment_tile_count(cut) + 1;
    launch call;
    launch_begin(&call, context, &TILES, count * cut->stride, launch_plain_group(context_traits(context)));
    define_offsets(&call, cut);
    launch_define(&call, "SHORT", SHORT_SEGMENT);
    launch_add_buffer(&call, cut->offsets);
    launch_add_index(&call, cut->count);
    launch_add_index(&call, cut->stride);
    launch_add_buffer(&call, cut->tiles);
    return launch_run_spans(&call, "find_tiles", count, launch_span(&call, count, 256)) ||
           RETRY_NARROWER(context, launch_segment_tiles(context, cut));
}

typedef struct segment_job {
    fold_job base;
    const tiled_segments *cut;
    const picked_rows *picked;
    int64_t tile, tiles;
    int lanes;
    buffer *heads, *tails;
} segment_job;

static int lanes_for(const segment_job *job)
{
    const device_traits *traits = job->base.traits;
    const combiner *fold = job->base.fold;
    int64_t inner = job->base.extent.inner;
    int lanes = pack_lanes(traits, max64(DTYPES[fold->input].computed_size, DTYPES[fold->result].size));
    if (traits->gpu_shape)
        return job->tile ? 1 : (int)gcd64(inner, lanes);
    return job->tile ? lanes : (int)min64(lanes, floor_pow2(inner));
}

static void begin(launch *call, const segment_job *job)
{
    const fold_job *base = &job->base;
    bool on_gpu = base->traits->gpu_shape, aligned = on_gpu && job->lanes > 1;
    const kernel_files *files = !job->tile ? &ACROSS : on_gpu ? &ALONG_GPU : &ALONG_CPU;
    fold_begin(call, base, files, launch_plain_group(base->traits), job->lanes, aligned && !job->picked);
    store_define(call, base->fold->result, job->cut->count * base->extent.inner, aligned, false);
    define_offsets(call, job->cut);
    launch_define(call, "KEYED", 1);
    launch_define(call, "PICKS", job->picked != NULL);
    launch_define(call, "ONE_COLUMN", base->extent.inner == 1);
    launch_define(call, "TILE", job->tile);
    if (aligned && job->picked)
        launch_define_text(call, "ROW_PACK", bits_name((int64_t)job->lanes * DTYPES[base->fold->input].size));
}

static bool fold_tiles(launch *call, const segment_job *job)
{
    fold_add_input(call, &job->base);
    launch_add_buffer(call, job->picked ? job->picked->picks : NULL);
    launch_add_buffer(call, job->picked ? job->picked->table : NULL);
    launch_add_buffer(call, job->cut->offsets);
    launch_add_buffer(call, job->cut->tiles);
    launch_add_buffer(call, job->heads);
    launch_add_buffer(call, job->tails);
    launch_add_buffer(call, job->base.out);
    if (job->tile && call->traits->gpu_shape)
        return launch_run(call, "fold_segments", job->tiles * job->base.extent.inner);
    int64_t packs = job->tile ? 1 : ceil_div(job->base.extent.inner, job->lanes), jobs = job->tiles * packs;
    if (!job->tile)
        launch_add_divisor(call, packs);
    return launch_run_spans(call, "fold_segments", jobs, launch_span(call, jobs, 8 * job->cut->stride));
}

static bool join_cut(launch *call, const segment_job *job)
{
    int64_t count = job->cut->long_count * job->base.extent.inner, tiles_each = job->tiles / job->cut->long_count;
    int64_t team = clamp64(floor_pow2(tiles_each / 4), min64(LEAST_TEAM, call->group_size), call->group_size);
    int64_t span = call->traits->gpu_shape ? team : launch_batch(call, count, 64);
    fold_add_arguments(call, job->base.fold, job->base.extent);
    launch_add_buffer(call, job->cut->long_ones);
    launch_add_buffer(call, job->cut->offsets);
    launch_add_index(call, job->cut->stride);
    launch_add_buffer(call, job->heads);
    launch_add_buffer(call, job->tails);
    launch_add_buffer(call, job->base.out);
    launch_add_index(call, count);
    launch_add_index(call, span);
    return launch_run(call, "join_cut", ceil_div(count, call->traits->gpu_shape ? call->group_size / team : span));
}

bool launch_segments(tlf_context *context, buffer *out, const expression *in, const tiled_segments *cut, int64_t inner,
                     const combiner *fold, const picked_rows *picked)
{
    segment_job job = {.cut = cut, .picked = picked, .tiles = segment_tile_count(cut)};
    fold_plan(&job.base, context, out, in, (fold_extent){1, cut->length, inner}, fold);
    int64_t rows = max64(max64(cut->count, job.tiles), picked ? picked->rows : 0);
    job.base.reach = max64(job.base.reach, max64(cut->count + cut->length, rows * inner));
    job.tile = tile_along(job.base.traits, fold, inner);
    job.lanes = lanes_for(&job);

    launch call;
    begin(&call, &job);
    job.heads = buffer_new(context, job.tiles * inner, job.base.state_bytes);
    job.tails = job.heads ? buffer_new(context, job.tiles * inner, job.base.state_bytes) : NULL;
    bool queued = job.tails && fold_tiles(&call, &job) && (cut->long_count == 0 || join_cut(&call, &job));
    buffer_release(job.tails);
    buffer_release(job.heads);
    return queued || RETRY_NARROWER(context, launch_segments(context, out, in, cut, inner, fold, picked));
}
