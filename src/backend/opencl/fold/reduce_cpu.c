#include "backend/opencl/fold/fold.h"

static const kernel_files REDUCE = {"reduce", .texts = {FOLD_FILES, embedded_reduce_cpu_cl}};

enum {
    DEPTH = 8,           /* lines in a run; in a wide strip, each is one more stream for the hardware to follow */
    COSTLY_DEPTH = 32,   /* ... unless joining runs costs more than that */
    WIDE_LINE = 4 << 10, /* bytes of a line that is a stream of its own */
    TINY_LENGTH = 8,
    SHORT_LENGTH = 32,       /* the longest that is folded as a single run */
    LEAST_SPREAD = 16 << 10, /* bytes of a part that is read as several streams */
    LEAST_PART = 256 << 10,  /* bytes */
    STRIPS_PER_CORE = 8,
};

typedef struct strip_plan {
    int64_t stack, strips, parts, span;
    int64_t line_bytes; /* of one position in a strip */
} strip_plan;

static strip_plan begin(launch *call, const fold_job *job)
{
    int64_t widest = job->width, inner = job->extent.inner;
    int64_t lanes = pack_lanes(job->traits, max64(widest, DTYPES[job->fold->input].computed_size / 2));
    if (job->fold->is_ordered && inner > 1 && inner < lanes) /* a pack would hold several positions of a column */
        lanes = 1;
    int64_t strip = max64(floor_pow2(job->traits->private_bytes / 8 / job->state_bytes), lanes * lanes);
    fold_begin(call, job, &REDUCE, 1, (int)lanes, false);
    store_define(call, job->fold->result, 0, false, false);
    launch_define(call, "STRIP", strip);

    bool stacks = !job->fold->is_ordered && inner < 4 * lanes && inner * lanes <= strip;
    int64_t stack = stacks ? repeats_to_align(inner, lanes) : 1;
    return (strip_plan){stack, ceil_div(inner * stack, strip), 1, job->extent.length, min64(inner, strip) * widest};
}

static bool is_variance(const fold_job *job)
{
    return job->fold->id == COMBINE_VAR || job->fold->id == COMBINE_STD;
}

static int64_t run_depth(const fold_job *job, int64_t line_bytes, bool spreads)
{
    if (is_variance(job) || (COMBINERS[job->fold->id].result == RESULT_POSITION && !spreads && line_bytes < WIDE_LINE))
        return COSTLY_DEPTH;
    if (line_bytes >= WIDE_LINE)
        return min64(job->traits->core_streams, DEPTH);
    return spreads ? DEPTH / 2 : DEPTH; /* room for the streams of two leaves, whose number may not change the order */
}

/* Writes the results if there is one part, and otherwise returns the parts' states through `states`. */
static bool reduce_strips(launch *call, const fold_job *job, strip_plan split, buffer **states)
{
    fold_extent extent = job->extent;
    if (split.parts > 1) {
        *states = buffer_new(job->context, extent.outer * split.parts * extent.inner, job->state_bytes);
        if (!*states)
            return false;
    }
    int64_t span_bytes = split.span * split.line_bytes;
    bool spreads =
        job->traits->core_streams >= DEPTH && !is_variance(job) && split.stack > 1 && span_bytes >= LEAST_SPREAD;
    int64_t depth = run_depth(job, split.line_bytes, spreads);
    /* The next run is fetched early; or the next part, where the streams are too short to look along. */
    int64_t ahead =
        extent.inner * (spreads && span_bytes < LEAST_PART ? split.span : min64(depth * split.stack, split.span));
    int64_t units = extent.outer * split.parts * split.strips;
    int64_t batch = launch_batch(call, units, span_bytes);
    launch_define(call, "STRIPS", 1);
    if (job->fold->is_ordered)
        launch_define(call, "ORDERED_ROWS", extent.inner == 1);
    launch_define(call, "SHORT_ROWS", job->is_small);
    fold_add_input(call, job);
    if (split.parts * split.span < extent.length) /* a scan wants no total of its last part */
        call->moved_bytes = call->moved_bytes / extent.length * split.parts * split.span;
    LAUNCH_ADD_STRUCT(call, StripSplit,
                      {.outer = extent.outer,
                       .stack = split.stack,
                       .strips = split.strips,
                       .parts = split.parts,
                       .span = split.span,
                       .depth = depth,
                       .spreads = spreads,
                       .ahead = ahead,
                       .batch = batch});
    launch_add_buffer(call, *states ? NULL : job->out);
    launch_add_buffer(call, *states);
    return launch_run(call, "reduce", ceil_div(units, batch));
}

/* It reads no input, so it is planned for a plain one, and every expression shares its program. But a user's combiner
 * comes with its input. */
static bool join_parts(const fold_job *job, const buffer *states, int64_t parts)
{
    fold_job plain = *job;
    if (job->fold->id != COMBINE_USER) {
        expression_of_view(&plain.in, &(view){NULL, job->fold->input, {1, {1}}, {0, {1}}});
        plain.width = DTYPES[job->fold->input].size;
    }
    launch call;
    begin(&call, &plain);
    launch_define(&call, "JOINS", 1);

    int64_t outputs = job->extent.outer * job->extent.inner;
    int64_t batch = launch_batch(&call, outputs, parts * job->state_bytes);
    fold_add_arguments(&call, job->fold, job->extent);
    launch_add_index(&call, outputs);
    launch_add_index(&call, batch);
    launch_add_buffer(&call, job->out);
    launch_add_buffer(&call, states);
    launch_add_index(&call, parts);
    return launch_run(&call, "join_parts", ceil_div(outputs, batch));
}

/* The length is a define here, which only many rows are worth a variant for. */
static bool reduce_tiny_rows(launch *call, const fold_job *job, int64_t rows, int64_t row_bytes)
{
    int64_t batch = round_up(launch_batch(call, rows, row_bytes), call->variant.load.lanes);
    launch_define(call, "LENGTH", job->extent.length);
    fold_add_input(call, job);
    launch_add_index(call, rows);
    launch_add_index(call, batch);
    launch_add_buffer(call, job->out);
    return launch_run(call, "reduce_tiny_rows", ceil_div(rows, batch));
}

static bool reduce_short_rows(launch *call, const fold_job *job, int64_t line_bytes)
{
    fold_extent extent = job->extent;
    int64_t row_bytes = extent.length * line_bytes, done = 0;
    launch_define(call, "STRIPS", job->is_small);
    launch_define(call, "SHORT_ROWS", 1);
    if (!job->is_small && extent.inner == 1 && extent.length > 0 && extent.length <= TINY_LENGTH &&
        extent.outer >= 16 && launch_streams(call, extent.outer * row_bytes)) {
        done = extent.outer - extent.outer % call->variant.load.lanes;
        if (!reduce_tiny_rows(call, job, done, row_bytes))
            return false;
        if (done == extent.outer)
            return true;
    }
    int64_t batch = launch_batch(call, extent.outer - done, row_bytes);
    fold_add_input(call, job);
    launch_add_index(call, done);
    launch_add_index(call, extent.outer);
    launch_add_index(call, batch);
    launch_add_buffer(call, job->out);
    return launch_run(call, "reduce_short_rows", ceil_div(extent.outer - done, batch));
}

bool reduce_cpu(const fold_job *job)
{
    fold_extent extent = job->extent;
    launch call;
    strip_plan split = begin(&call, job);
    if (extent.length <= SHORT_LENGTH && extent.inner < call.variant.load.lanes)
        return reduce_short_rows(&call, job, split.line_bytes);

    int64_t wanted = ceil_div((int64_t)job->traits->compute_units * STRIPS_PER_CORE, extent.outer * split.strips);
    int64_t span = round_up(max64(ceil_div(extent.length, wanted), LEAST_PART / split.line_bytes), split.stack);
    if (span < extent.length) {
        split.span = span;
        split.parts = ceil_div(extent.length, span);
    }
    buffer *states = NULL;
    bool queued = reduce_strips(&call, job, split, &states) && (!states || join_parts(job, states, split.parts));
    buffer_release(states);
    return queued;
}

buffer *reduce_cpu_parts(const fold_job *job, int64_t span, int64_t parts)
{
    launch call;
    strip_plan split = begin(&call, job);
    split.span = span;
    split.parts = parts;
    buffer *states = NULL;
    if (reduce_strips(&call, job, split, &states))
        return states;
    buffer_release(states);
    return NULL;
}
