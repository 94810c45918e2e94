#include "backend/opencl/fold/fold.h"
#include "backend/opencl/fold/teams.h"
#include "backend/opencl/launch/tuning.h"
#include "backend/opencl/runtime/pool.h"

static const kernel_files SCAN_ROWS = {
    "scan", .texts = {FOLD_FILES, embedded_collectives_cl, embedded_scan_tile_cl, embedded_scan_rows_gpu_cl}};
static const kernel_files SCAN_ROWS_LOOKING_BACK = {"scan", .texts = {FOLD_FILES, embedded_collectives_cl,
                                                                      embedded_look_back_cl, embedded_scan_tile_cl,
                                                                      embedded_scan_rows_gpu_cl}};
static const kernel_files SCAN_COLUMNS = {
    "scan", .texts = {FOLD_FILES, embedded_collectives_cl, embedded_teams_cl, embedded_scan_columns_gpu_cl}};
static const kernel_files SCAN_BLOCKS = {
    "scan", .texts = {FOLD_FILES, embedded_collectives_cl, embedded_look_back_cl, embedded_scan_blocks_gpu_cl}};

enum {
    ROW_ITEM_BYTES = 128, /* what one item scans alone */
    LEAST_ROW_ITEMS = 4,
    SPARE_SLOTS = 3, /* of local memory for each item: padding and scratch */
    COLUMN_ITEMS = 8,
    MOST_PARTS = 1024, /* every part folds the totals of all before it */
    GROUPS_PER_UNIT = 4,
    WIDEST_BLOCK = 32,
    COLUMNS_PER_UNIT = 64,   /* fewer are scanned in blocks */
    LEAST_FOR_BLOCKS = 4096, /* rows: a few blocks, so that the partial one at the end matters little */
};

typedef struct row_tile {
    int width, lanes;
    int64_t items, size;
} row_tile;

static int scan_lanes(const fold_job *job)
{
    return pack_lanes(job->traits, max64(job->width, DTYPES[job->fold->input].computed_size));
}

static void begin(launch *call, const fold_job *job, const kernel_files *files, int group_size, int lanes,
                  int64_t items)
{
    fold_begin(call, job, files, group_size, lanes, true);
    store_define(call, job->fold->result, job->size, true, job->form.reverse);
    launch_define(call, "EXCLUSIVE", job->form.exclusive);
    launch_define(call, "ITEMS", items);
}

static void begin_rows(launch *call, const fold_job *job, row_tile tile, bool looks_back)
{
    begin(call, job, looks_back ? &SCAN_ROWS_LOOKING_BACK : &SCAN_ROWS, tile.width, tile.lanes, tile.items);
    launch_define_tile(call, tile.width);
    launch_define(call, "LOOK_BACK", looks_back);
}

static bool run_rows(launch *call, const fold_job *job, int64_t span, const buffer *earlier, int64_t chained)
{
    fold_add_input(call, job);
    launch_add_divisor(call, job->extent.length);
    launch_add_index(call, job->size);
    launch_add_index(call, span);
    launch_add_buffer(call, earlier);
    launch_add_index(call, chained);
    launch_add_buffer(call, job->out);
    return launch_run(call, "scan", ceil_div(job->size, span));
}

/* The cleared entries of every level, for so many `scans` of so many `tiles`. */
static buffer *begin_look_back(launch *call, const fold_job *job, int64_t radix, int64_t tiles, int64_t scans)
{
    launch_define(call, "RADIX", radix);
    int64_t entries = scans * (tiles + tiles / (radix - 1) + 1);
    int entry_bytes = 2 * job->state_bytes;
    buffer *board = buffer_new(job->context, entries, entry_bytes);
    if (!board || buffer_clear(board, entries * entry_bytes))
        return board;
    buffer_release(board);
    return NULL;
}

static bool scan_looking_back(const fold_job *job, row_tile tile)
{
    launch call;
    begin_rows(&call, job, tile, true);
    buffer *board = begin_look_back(&call, job, min64(tile.width, 32), ceil_div(job->size, tile.size), 1);
    bool queued = board && run_rows(&call, job, tile.size, board, 0);
    buffer_release(board);
    return queued;
}

static bool scan_from_totals(const fold_job *job, row_tile tile)
{
    int64_t span = round_up(ceil_div(job->size, MOST_PARTS), tile.size), parts = ceil_div(job->size, span);
    buffer *totals = buffer_new(job->context, parts, 2 * job->state_bytes);
    if (!totals)
        return false;

    launch call;
    begin_rows(&call, job, tile, false);
    load_add_arguments(&call, &job->in);
    launch_add_divisor(&call, job->extent.length);
    launch_add_index(&call, span);
    launch_add_buffer(&call, totals);
    bool queued = launch_run(&call, "find_totals", parts - 1) && run_rows(&call, job, span, totals, parts);
    buffer_release(totals);
    return queued;
}

/* A span of whole rows needs nothing from any other. This finds one that starts aligned and leaves little of its
 * last tile idle, if there are enough such spans to fill the device; otherwise 0. */
static int64_t independent_span(const fold_job *job, row_tile tile)
{
    if (job->size <= tile.size)
        return job->size;
    int64_t period = job->extent.length * repeats_to_align(job->extent.length, tile.lanes);
    int64_t span = round_up(tile.size, period);
    bool mostly_whole_tiles = span % positive(tile.size) == 0 || span > 8 * tile.size;
    bool enough = job->size / GROUPS_PER_UNIT / job->traits->compute_units >= span;
    return enough && (mostly_whole_tiles || !job->traits->has_ptx) ? span : 0; /* look-back is cheap; totals are not */
}

static bool scan_rows(const fold_job *job)
{
    row_tile tile = {.width = tile_width(job->traits, TUNE_SCAN_ROWS, job->size), .lanes = scan_lanes(job)};
    int64_t slots = job->traits->local_bytes / job->state_bytes;
    tile.width = (int)min64(tile.width, floor_pow2(slots / (LEAST_ROW_ITEMS + SPARE_SLOTS)));
    tile.items =
        clamp64(ROW_ITEM_BYTES / job->state_bytes, LEAST_ROW_ITEMS, floor_pow2(slots / tile.width - SPARE_SLOTS));
    tile.lanes = (int)min64(tile.lanes, tile.items);
    tile.size = tile.width * tile.items;

    int64_t span = independent_span(job, tile);
    if (!span)
        return job->traits->has_ptx ? scan_looking_back(job, tile) : scan_from_totals(job, tile);
    launch call;
    begin_rows(&call, job, tile, false);
    return run_rows(&call, job, span, NULL, 0);
}

static void add_column_arguments(launch *call, const fold_job *job, const TeamSplit *split, int64_t span,
                                 const buffer *totals)
{
    fold_add_input(call, job);
    LAUNCH_ADD_STRUCT(call, TeamSplit, *split);
    launch_add_index(call, span);
    launch_add_buffer(call, totals);
}

/* Whether members that store their own results would fill only parts of sectors, and there is room to avoid it. */
static bool deals_results(const fold_job *job, const TeamSplit *split, int lanes)
{
    int64_t row_bytes = job->extent.inner * DTYPES[job->fold->result].size;
    int64_t local_bytes = (int64_t)job->traits->group_size * (COLUMN_ITEMS + 1) * lanes * job->state_bytes;
    return split->down > 1 && row_bytes < 2 * SECTOR_BYTES && local_bytes <= job->traits->local_bytes;
}

static bool scan_blocks(const fold_job *job)
{
    fold_extent extent = job->extent;
    int group_size = job->traits->group_size;
    int64_t strips = ceil_div(extent.inner, min64(WIDEST_BLOCK, group_size / 8));
    int64_t period = strips > 1 ? extent.inner : extent.outer > 1 ? extent.length * extent.inner : 0;
    int lanes = (int)gcd64(min64(scan_lanes(job), 4), period);
    int64_t width = strips > 1 ? round_up(ceil_div(extent.inner, strips), lanes) : extent.inner;
    int64_t across = ceil_pow2(width), radix = group_size / across;
    int64_t items = floor_pow2(ROW_ITEM_BYTES / (strips > 1 ? 2 : 1) / job->state_bytes) + 1;
    int64_t parts = ceil_div(extent.length, radix * items);

    launch call;
    begin(&call, job, &SCAN_BLOCKS, group_size, lanes, items);
    buffer *board = begin_look_back(&call, job, radix, parts, extent.outer * strips * across);
    fold_add_input(&call, job);
    launch_add_index(&call, extent.outer);
    launch_add_divisor(&call, parts);
    launch_add_divisor(&call, strips);
    launch_add_divisor(&call, width);
    launch_add_buffer(&call, board);
    launch_add_buffer(&call, job->out);
    bool queued = board && launch_run(&call, "scan", extent.outer * parts * strips);
    buffer_release(board);
    return queued;
}

static bool scan_columns(const fold_job *job)
{
    fold_extent extent = job->extent;
    int lanes = (int)gcd64(min64(scan_lanes(job), 4), extent.inner), group_size = job->traits->group_size;
    int64_t units = job->traits->compute_units;
    int width = extent.outer * ceil_div(extent.inner, NARROWEST_TILE) < units
                    ? tile_width(job->traits, TUNE_SCAN_FEW_COLUMNS, extent.inner)
                    : tile_width(job->traits, TUNE_SCAN_COLUMNS, extent.outer * extent.inner);
    TeamSplit split =
        teams_plan(group_size, extent.outer, extent.inner / lanes, width / lanes, extent.length / COLUMN_ITEMS);

    int64_t span = extent.length, groups = teams_groups(&split, group_size);
    if (job->traits->has_ptx && !job->is_small && extent.outer * extent.inner < units * COLUMNS_PER_UNIT &&
        extent.length >= LEAST_FOR_BLOCKS && job->state_bytes < MAX_STATE_BYTES)
        return scan_blocks(job);

    /* Parts cost a second reading of the input, so they are a last resort for keeping the device busy. */
    if (groups < units) {
        int64_t wanted = min64(MOST_PARTS, ceil_div(units * 2 * GROUPS_PER_UNIT, groups));
        span = round_up(ceil_div(extent.length, wanted), split.down * COLUMN_ITEMS * 2);
        split.parts = ceil_div(extent.length, span);
        span = min64(span, extent.length);
        groups = teams_groups(&split, group_size);
    }

    launch call;
    begin(&call, job, &SCAN_COLUMNS, group_size, lanes, extent.length > 4 ? COLUMN_ITEMS : 4);
    call.tile = width;
    launch_define(&call, "DEALT", deals_results(job, &split, lanes));
    buffer *totals = NULL;
    bool queued = true;
    if (split.parts > 1) {
        totals = buffer_new(job->context, extent.outer * split.parts * extent.inner, job->state_bytes);
        add_column_arguments(&call, job, &split, span, totals);
        queued = totals && launch_run(&call, "find_totals", groups);
    }
    if (queued) {
        add_column_arguments(&call, job, &split, span, totals);
        launch_add_buffer(&call, job->out);
        queued = launch_run(&call, "scan", groups);
    }
    buffer_release(totals);
    return queued;
}

bool scan_gpu(const fold_job *job)
{
    return job->extent.inner == 1 || job->extent.length == 1 ? scan_rows(job) : scan_columns(job);
}
