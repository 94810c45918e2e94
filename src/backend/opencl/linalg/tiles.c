#include "backend/opencl/linalg/tiles.h"

#include <math.h>

#include "core/integers.h"

/* A speed only ranks the tiles of a step. Those of the square tiles were measured on an H200, on products that fill it.
 * Of a step's rows, the first is the one for small products. The plain step's sizes are those of a sum, and the others'
 * those of a factor. */
static const product_tile TILES[] = {
    {STEP_PLAIN, 4 + 8 + 16, 32, 32, 16, 2, 2, 40},
    {STEP_PLAIN, 4 + 8 + 16, 16, 16, 8, 4, 2, 30},
    {STEP_PLAIN, 4 + 8 + 16, 4, 128, 8, 4, 1, 15},
    {STEP_PLAIN, 4 + 8 + 16, 128, 4, 8, 1, 4, 15},
    {STEP_PLAIN, 4 + 8, 16, 128, 16, 4, 4, 60},
    {STEP_PLAIN, 4 + 8, 128, 16, 16, 4, 4, 60},
    {STEP_PLAIN, 4, 64, 64, 16, 8, 4, 90},
    {STEP_PLAIN, 4, 64, 128, 16, 8, 8, 100},
    {STEP_PLAIN, 8 + 16, 64, 64, 8, 4, 4, 80},

    {STEP_MMA, 2, 32, 32, 32, 2, 4, 20},
    {STEP_MMA, 2, 64, 64, 32, 4, 8, 55},
    {STEP_MMA, 2, 128, 128, 32, 8, 8, 100},
    {STEP_MMA, 8 + 16, 32, 32, 8, 2, 4, 55},
    {STEP_MMA, 8, 64, 64, 16, 4, 8, 88},
    {STEP_MMA, 8, 128, 64, 16, 8, 8, 100},
    {STEP_MMA, 16, 64, 64, 8, 4, 8, 100},

    {STEP_WGMMA, 2, 128, 64, 64, 2, 16, 50},
    {STEP_WGMMA, 2, 128, 128, 64, 2, 32, 75},
    {STEP_WGMMA, 2, 128, 256, 64, 2, 64, 100},
    {STEP_WGMMA, 4, 128, 64, 64, 2, 16, 80},
    {STEP_WGMMA, 4, 128, 128, 64, 2, 32, 100},
    {STEP_WGMMA, 8, 128, 32, 32, 2, 8, 80},
    {STEP_WGMMA, 8, 128, 64, 32, 2, 16, 100},

    {STEP_CPU, 4, 64, 128, 128, 4, 32, 100},
    {STEP_CPU, 8, 64, 64, 128, 4, 16, 100},
    {STEP_CPU, 16, 32, 32, 64, 4, 2, 100},
    {STEP_CPU, 4, 16, 32, 32, 4, 32, 50},
    {STEP_CPU, 8, 16, 16, 32, 4, 16, 50},
    {STEP_CPU, 16, 8, 8, 32, 4, 2, 50},
};

enum {
    LONGEST_SUM = 4096, /* terms that are added in one run, whose error grows with its length */
    SHORTEST_PART = 128,
    BUSY_ITEMS = 256,   /* on one compute unit, which hide each other's waits */
    TILE_OVERHEAD = 32, /* the time to start and end a tile, in terms */
    SMALL_PRODUCT = 16, /* times the size from which other work is large */
};

/* The multiply-adds of one compute unit in the time that it takes to launch a kernel, at each step's best. */
static const double LAUNCH_IN_TERMS[] = {[STEP_CPU] = 1e6, [STEP_PLAIN] = 1e6, [STEP_MMA] = 1.5e6, [STEP_WGMMA] = 4e6};

tlf_dtype sum_type(tlf_dtype dtype)
{
    if (dtype_is_inexact(dtype))
        return dtype == TLF_F16 ? TLF_F32 : dtype;
    return DTYPES[dtype].size == 8 ? TLF_U64 : TLF_U32;
}

product_step usual_step(const device_traits *traits, const product *job)
{
    tlf_dtype dtype = job->left.dtype;
    int needed = dtype == TLF_F16 ? 8 : dtype == TLF_F64 || dtype == TLF_C128 ? 9 : INT32_MAX;
    bool suits_mma = traits->has_ptx && traits->ptx_generation >= needed && job->right.dtype == dtype &&
                     traits->group_size >= 128 && min64(job->rows, job->columns) > 8;
    return !traits->gpu_shape ? STEP_CPU : suits_mma ? STEP_MMA : STEP_PLAIN;
}

static bool fits(const device_traits *traits, const product_tile *tile, int size)
{
    int64_t lines = tile->rows + tile->columns;
    if (tile->step == STEP_CPU)
        return (lines * tile->depth + (int64_t)tile->rows * tile->columns) * size < traits->private_bytes;
    int64_t padded = (tile->step == STEP_MMA ? lines : lines + 8) * tile->depth;
    return tile_group_size(tile) <= traits->group_size &&
           (tile->step == STEP_WGMMA || 2 * padded * size <= traits->local_bytes);
}

static product_tiling cut(const product *job, const product_tile *tile, int64_t parts)
{
    int64_t span = round_up(ceil_div(job->terms, parts), tile->depth);
    return (product_tiling){*tile, ceil_div(job->rows, tile->rows) * ceil_div(job->columns, tile->columns),
                            ceil_div(job->terms, span), span, false};
}

/* A unit runs this many groups side by side in little more time than it runs one. */
static int64_t groups_to_fill(const product_tile *tile)
{
    return tile->step == STEP_CPU || tile->step == STEP_WGMMA ? 1 : max64(BUSY_ITEMS / tile_group_size(tile), 1);
}

static double time_of(const device_traits *traits, const product *job, const product_tiling *plan)
{
    const product_tile *tile = &plan->tile;
    double groups = (double)shape_size(&job->batch) * (double)plan->tiles * (double)plan->parts;
    double rounds = fmax(ceil(groups / traits->compute_units), (double)groups_to_fill(tile));
    double each = (double)(plan->span + TILE_OVERHEAD) * tile->rows * tile->columns * 100 / tile->speed;
    return rounds * each + (plan->parts > 1 ? LAUNCH_IN_TERMS[tile->step] : 0);
}

/* The parts' results take no more room than the factors do, nor than the device can spare. */
static int64_t most_parts(tlf_context *context, const product *job)
{
    double results = (double)job->rows * (double)job->columns;
    double room = (double)min64(context_memory_limit(context) / 4, (int64_t)context_device(context)->max_array_bytes) /
                  DTYPES[sum_type(job->dtype)].size / (double)shape_size(&job->batch);
    double factors = (double)job->terms * (double)(job->rows + job->columns);
    return clamp64((int64_t)(fmin(room, fmax(factors, 1 << 22)) / results), 1, job->terms / SHORTEST_PART);
}

product_tiling tiling_plan(tlf_context *context, const product *job, product_step step)
{
    const device_traits *traits = context_traits(context);
    tlf_dtype dtype = job->left.dtype;
    int size = DTYPES[step == STEP_PLAIN || step == STEP_CPU ? sum_type(dtype) : dtype].size;
    int64_t most = most_parts(context, job), matrices = shape_size(&job->batch);
    bool errors_grow = (step == STEP_PLAIN || step == STEP_CPU) && (dtype == TLF_F32 || dtype == TLF_C64);
    int64_t least = errors_grow ? min64(ceil_div(job->terms, LONGEST_SUM), most) : 1;
    bool is_small = (double)matrices * (double)job->rows * (double)job->columns * (double)job->terms <
                    (double)traits->large_size * SMALL_PRODUCT;

    product_tiling best = {.parts = 0};
    for (const product_tile *tile = TILES; tile < TILES + COUNT_OF(TILES) && !(is_small && best.parts); tile++) {
        if (tile->step != step || !(tile->sizes & size) || !fits(traits, tile, size))
            continue;
        product_tiling whole = cut(job, tile, least);
        int64_t wanted = traits->compute_units * groups_to_fill(tile) * (step == STEP_WGMMA ? 1 : 2);
        product_tiling split = cut(job, tile, clamp64(wanted / (matrices * whole.tiles), least, most));
        const product_tiling *faster = time_of(traits, job, &split) < time_of(traits, job, &whole) ? &split : &whole;
        if (!best.parts || time_of(traits, job, faster) < time_of(traits, job, &best))
            best = *faster;
    }
    best.is_small = is_small;
    return best;
}

product_tiling tiling_largest(const product *job, product_step step)
{
    const product_tile *tile = TILES + COUNT_OF(TILES) - 1;
    while (tile->step != step || !(tile->sizes & DTYPES[job->left.dtype].size))
        tile--;
    return cut(job, tile, 1);
}
