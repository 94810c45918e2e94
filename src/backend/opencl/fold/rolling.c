#include "backend/opencl/fold/fold.h"
#include "backend/opencl/fold/teams.h"
#include "backend/opencl/launch/tuning.h"

static const kernel_files ROLLING_GPU = {"rolling", .texts = {FOLD_FILES, embedded_collectives_cl, embedded_teams_cl,
                                                              embedded_rolling_cl, embedded_rolling_gpu_cl}};
static const kernel_files ROLLING_CPU = {"rolling", .texts = {FOLD_FILES, embedded_rolling_cl, embedded_tallies_cl,
                                                              embedded_turn_cl, embedded_rolling_cpu_cl}};

enum {
    RADIX = 8,
    TALLIES_PER_TILE = 4, /* of scratch, rounded up: two pieces, the levels above them, and a middle */
    MOST_ITEMS = 17,
    ITEM_BYTES = 144, /* of suffixes, in a GPU item's registers */
    CPU_BLOCK_ALONG = 1024,
    CPU_BLOCK_ACROSS = 256,
    CPU_TILE = 4096,
    CPU_BLOCKS = 16,
    UNITS_PER_CORE = 4,
    CPU_STRIP_PACKS = 16,
};

typedef struct rolling_job {
    fold_job fold;
    rolling_window reach;
    int64_t width; /* of the window */
    bool counted;
    int tally_bytes;
    int64_t tile;                   /* the longest block */
    int64_t step;                   /* outputs in a tile */
    TeamSplit teams;                /* on a GPU */
    int64_t strips, tiles_per_unit; /* on a CPU */
    launch call;
} rolling_job;

static bool is_long(const rolling_job *job)
{
    return job->width > job->tile;
}

/* The shortest tile that keeps a long window's scratch below the input's size. */
static int64_t least_tile(const rolling_job *job)
{
    return TALLIES_PER_TILE * job->tally_bytes / job->fold.width;
}

static int64_t gpu_items(const rolling_job *job, int group_size)
{
    const combiner *fold = job->fold.fold;
    int64_t in = DTYPES[fold->input].computed_size, slots = in + max64(in, DTYPES[fold->result].computed_size);
    int64_t segment = job->tally_bytes + max64(in, 8);
    int64_t fitting = (job->fold.traits->local_bytes / group_size - segment) / slots;
    return (clamp64(min64(fitting, ITEM_BYTES / job->tally_bytes), 1, MOST_ITEMS) - 1) | 1;
}

static void begin_gpu(rolling_job *job)
{
    const device_traits *traits = job->fold.traits;
    fold_extent extent = job->fold.extent;
    bool along = extent.inner == 1;
    bool fits = job->width <= traits->group_size * gpu_items(job, traits->group_size);
    int width = along ? tile_width(traits, fits ? TUNE_ROLLING_ROWS : TUNE_ROLLING_LONG, job->width)
                      : tile_width(traits, TUNE_ROLLING_COLUMNS, extent.inner);
    int group_size = along ? width : traits->group_size;
    int64_t items = gpu_items(job, group_size), members = ceil_div(max64(extent.length, job->width), items);

    int64_t across = 2 * (int64_t)width; /* narrower teams are taller */
    do {
        job->teams = teams_plan(group_size, extent.outer, extent.inner, across /= 2, members);
        job->tile = job->teams.down * items;
    } while (is_long(job) && job->tile < least_tile(job) && across > 1);
    job->step = is_long(job) ? job->tile : job->tile / job->width * job->width;

    fold_begin(&job->call, &job->fold, &ROLLING_GPU, group_size, 1, false);
    store_define(&job->call, job->fold.fold->result, job->fold.size, false, false);
    launch_define(&job->call, "ITEMS", items);
    launch_define(&job->call, "WHOLE_GROUP", along && job->teams.down == group_size);
    job->call.tile = width;
}

/* A tile starts by reading a block, so it is many blocks long if there is enough work to go round. */
static int64_t cpu_step(const rolling_job *job, int64_t walked_at_once, int lanes)
{
    int64_t even = job->fold.size / walked_at_once / ((int64_t)job->fold.traits->compute_units * UNITS_PER_CORE);
    int64_t wanted = clamp64(even, job->width, max64(CPU_BLOCKS * job->width, CPU_TILE)),
            length = job->fold.extent.length;
    int64_t packs = ceil_div(ceil_div(length, ceil_div(length, wanted)), lanes);
    return (packs | 1) * lanes; /* odd, so that the lanes' tiles fall in different sets of the cache */
}

static void begin_cpu(rolling_job *job)
{
    static const char *const INTEGERS[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    const combiner *fold = job->fold.fold;
    fold_extent extent = job->fold.extent;
    int word = (int)max64(DTYPES[DTYPES[fold->input].real].computed_size, 4);
    int in = DTYPES[fold->input].computed_size, out = DTYPES[fold->result].computed_size;
    int lanes = pack_lanes(job->fold.traits, max64(max64(job->fold.width, in), max64(out, word)));
    bool along = extent.inner == 1;

    int64_t room = floor_pow2(job->fold.traits->private_bytes / job->tally_bytes / lanes); /* in packs */
    room = max64(room, ceil_pow2(least_tile(job)));
    job->tile = along ? min64(CPU_BLOCK_ALONG, room) + lanes : min64(CPU_BLOCK_ACROSS, room);
    int64_t packs = along ? 1 : min64(CPU_STRIP_PACKS, room / job->tile);
    job->strips = ceil_div(extent.inner, packs * lanes);
    job->tiles_per_unit = along ? lanes : 1;
    job->step = is_long(job) ? job->tile : cpu_step(job, along ? lanes : min64(extent.inner, packs * lanes), lanes);

    bool aligned = along ? extent.outer == 1 || extent.length % lanes == 0 : extent.inner % lanes == 0;
    fold_begin(&job->call, &job->fold, &ROLLING_CPU, 1, lanes, false);
    store_define(&job->call, fold->result, job->fold.size, aligned, false);
    launch_define_text(&job->call, "WORD", INTEGERS[word]);
    launch_define(&job->call, "ALONG", along);
    launch_define(&job->call, "BLOCK", job->tile);
    launch_define(&job->call, "PACKS", packs);
    if (in < COUNT_OF(INTEGERS)) {
        launch_define_text(&job->call, "IN_BITS", INTEGERS[in]);
        launch_define_text(&job->call, "OUT_BITS", INTEGERS[out]);
    }
}

static int64_t block_length(const rolling_job *job)
{
    return min64(job->width, job->tile);
}

static void add_input(rolling_job *job)
{
    fold_add_input(&job->call, &job->fold);
    LAUNCH_ADD_STRUCT(&job->call, Window,
                      {.before = job->reach.before,
                       .after = job->reach.after,
                       .min_count = job->reach.min_count,
                       .step = job->step,
                       .block = block_length(job)});
}

/* Adds the last arguments of a kernel that takes so many tiles of each line, and launches it. */
static bool run_tiles(rolling_job *job, const char *kernel, int64_t tiles, int64_t tiles_per_unit)
{
    launch *call = &job->call;
    if (call->traits->gpu_shape) {
        job->teams.parts = tiles;
        LAUNCH_ADD_STRUCT(call, TeamSplit, job->teams);
        return launch_run(call, kernel, teams_groups(&job->teams, call->group_size));
    }
    launch_add_index(call, job->fold.extent.outer);
    LAUNCH_ADD_STRUCT(call, RollingSplit, {.strips = job->strips, .tiles = tiles});
    int64_t units = ceil_div(job->fold.extent.outer * tiles * job->strips, tiles_per_unit);
    return launch_run_spans(call, kernel, units, launch_batch(call, units, job->fold.size / units * job->tally_bytes));
}

static bool run_each(rolling_job *job, const char *kernel, int64_t count)
{
    return launch_run_spans(&job->call, kernel, count,
                            launch_span(&job->call, count, (int64_t)RADIX * job->tally_bytes));
}

static Chunks plan_chunks(const rolling_job *job)
{
    int64_t tile = job->tile, early = ceil_div(job->reach.after, tile), shift = early * tile - job->reach.after;
    int64_t spanned = ceil_div(job->width - tile, tile); /* chunks that a middle reaches into */
    return (Chunks){
        .shift = shift,
        .head = (spanned + 1) * tile - job->width,
        .pieces = 2 * ceil_div(job->fold.extent.length + shift, tile),
        .early = early,
        .run = 2 * spanned - 1,
    };
}

static bool fill_levels(rolling_job *job, Chunks cut, const buffer *levels)
{
    launch *call = &job->call;
    add_input(job);
    LAUNCH_ADD_STRUCT(call, Chunks, cut);
    launch_add_buffer(call, levels);
    bool queued = run_tiles(job, "fold_chunks", cut.pieces / 2, 1);

    int64_t lines = job->fold.extent.outer * job->fold.extent.inner, level = 0, length = cut.pieces;
    for (int64_t run = min64(cut.run, length); queued && run >= RADIX; run /= RADIX, length /= RADIX) {
        launch_add_buffer(call, levels);
        launch_add_index(call, level);
        launch_add_index(call, level += lines * length);
        launch_add_index(call, length);
        launch_add_divisor(call, job->fold.extent.inner);
        launch_add_divisor(call, length / RADIX);
        queued = run_each(job, "raise_level", lines * (length / RADIX));
    }
    return queued;
}

static bool find_middles(rolling_job *job, const buffer *middles, int64_t tiles)
{
    launch *call = &job->call;
    fold_extent extent = job->fold.extent;
    Chunks cut = plan_chunks(job);
    int64_t lines = extent.outer * extent.inner;
    buffer *levels = buffer_new(call->context, lines * (cut.pieces * RADIX / (RADIX - 1)), job->tally_bytes);
    bool queued = levels && fill_levels(job, cut, levels);
    if (queued) {
        launch_add_buffer(call, levels);
        LAUNCH_ADD_STRUCT(call, Chunks, cut);
        launch_add_index(call, extent.outer);
        launch_add_divisor(call, extent.inner);
        launch_add_divisor(call, tiles);
        launch_add_buffer(call, middles);
        queued = run_each(job, "find_middles", lines * tiles);
    }
    buffer_release(levels);
    return queued;
}

bool launch_rolling(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold,
                    rolling_window reach)
{
    combiner folding = *fold; /* the window has the count that a mean needs */
    folding.id = fold->id == COMBINE_MEAN ? COMBINE_SUM : fold->id;
    rolling_job job = {.reach = reach, .width = reach.before + reach.after + 1};
    fold_plan(&job.fold, context, out, in, extent, &folding);
    job.fold.reach = max64(job.fold.reach, extent.length + job.width);
    job.counted = dtype_is_inexact(fold->input) && reach.min_count != job.width;
    job.tally_bytes = combiner_tally_bytes(&folding, job.counted, launch_is_wide(job.fold.traits, job.fold.reach));

    (job.fold.traits->gpu_shape ? begin_gpu : begin_cpu)(&job);
    launch_define(&job.call, "TALLY_BYTES", job.tally_bytes);
    launch_define(&job.call, "COUNTED", job.counted);
    launch_define(&job.call, "LONG", is_long(&job));
    launch_define(&job.call, "AVERAGES", fold->id == COMBINE_MEAN);
    launch_define(&job.call, "RADIX", RADIX);

    int64_t tiles = ceil_div(extent.length, job.step);
    buffer *middles = is_long(&job) ? buffer_new(context, extent.outer * tiles * extent.inner, job.tally_bytes) : NULL;
    bool queued = !is_long(&job) || (middles && find_middles(&job, middles, tiles));
    if (queued) {
        add_input(&job);
        launch_add_buffer(&job.call, middles);
        launch_add_buffer(&job.call, out);
        queued = run_tiles(&job, "roll", tiles, job.tiles_per_unit);
    }
    buffer_release(middles);
    return queued || RETRY_NARROWER(context, launch_rolling(context, out, in, extent, fold, reach));
}
