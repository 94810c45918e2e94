#include "backend/sort.h"
#include "backend/fold.h"
#include "backend/opencl/launch/elements.h"
#include "kernels/sort/embedded.h"
#include "kernels/sort/sort_arguments.h"

#define KEY_FILES embedded_sort_arguments_h, embedded_sort_keys_cl
static const kernel_files SHORT_GPU = {"sort",
                                       .texts = {embedded_collectives_cl, KEY_FILES, embedded_sort_short_gpu_cl}};
static const kernel_files SHORT_CPU = {"sort", .texts = {KEY_FILES, embedded_sort_short_cpu_cl}};
static const kernel_files RADIX_GPU = {
    "radix", .texts = {embedded_collectives_cl, KEY_FILES, embedded_radix_cl, embedded_radix_gpu_cl}};
static const kernel_files RADIX_CPU = {"radix", .texts = {KEY_FILES, embedded_radix_cl, embedded_radix_cpu_cl}};
static const kernel_files PARTITION_CPU = {"partition", .texts = {KEY_FILES, embedded_partition_cpu_cl}};

enum {
    SHORT_ITEMS = 8,         /* GPU: keys for each item */
    LONGEST_SHORT_CPU = 256, /* beyond this, comparing every pair costs more than the passes */
    RADIX_ITEMS = 16,
    DIGIT_BITS = 8,
    WIDE_DIGIT_BITS = 11, /* CPU: a cache line for each digit still fits in the second cache */
    LEAST_FOR_WIDE_DIGITS = 1 << 17,
    CPU_CHUNKS_PER_UNIT = 2,
    LEAST_CPU_CHUNK = 1 << 15,
    LEAST_TO_PARTITION = 128,
    CORES_TO_OUTSORT = 12, /* so many sort a row in the time that one takes to partition it */
};

typedef struct sort_job {
    tlf_context *context;
    const device_traits *traits;
    const sort_plan *plan;
    sort_buffers out, in;
    int64_t size, key_bytes, order_bytes;
} sort_job;

static void begin(launch *call, const sort_job *job, const kernel_files *files, int64_t reach)
{
    static const int64_t INFINITIES[COUNT_OF(DTYPES)] = {
        [TLF_F16] = 0x7c00, [TLF_F32] = 0x7f800000, [TLF_F64] = 0x7ff0000000000000};
    launch_begin(call, job->context, files, max64(reach, job->size), launch_plain_group(job->traits));
    elements_define(call, job->plan->dtype);
    launch_define(call, "KEY_INFINITY", INFINITIES[job->plan->dtype]);
    launch_define(call, "KEY_BOOL", job->plan->dtype == TLF_BOOL);
    launch_define(call, "HAS_PAYLOAD", job->out.payload != NULL);
}

static void add_ordering(launch *call, const sort_job *job)
{
    const sort_plan *plan = job->plan;
    uint64_t sign = UINT64_C(1) << (8 * job->key_bytes - 1), all = sign | (sign - 1);
    uint64_t flip = (DTYPES[plan->dtype].kind == KIND_SIGNED ? sign : 0) ^ (plan->descending ? all : 0);
    uint64_t least = plan->bits ? (plan->first ^ flip) & all : 0;
    LAUNCH_ADD_STRUCT(call, Ordering, {.flip = flip, .least = least});
}

static void add_buffers(launch *call, sort_buffers to, sort_buffers from, bool widens)
{
    launch_add_buffer(call, from.keys);
    launch_add_buffer(call, from.payload);
    launch_add_buffer(call, to.keys);
    launch_add_buffer(call, to.payload);
    launch_add_bytes(call, &(uint32_t){widens}, sizeof(uint32_t));
}

static bool sort_short_gpu(const sort_job *job)
{
    int64_t length = job->plan->length, span = (int64_t)job->traits->group_size * SHORT_ITEMS / length * length;
    launch call;
    begin(&call, job, &SHORT_GPU, 0);
    launch_define(&call, "ITEMS", SHORT_ITEMS);
    add_ordering(&call, job);
    launch_add_divisor(&call, length);
    launch_add_index(&call, job->size);
    launch_add_index(&call, span);
    add_buffers(&call, job->out, job->in, !job->in.payload);
    return launch_run(&call, "sort_short", ceil_div(job->size, span));
}

static bool sort_short_cpu(const sort_job *job)
{
    int64_t rows = job->plan->rows, length = job->plan->length;
    launch call;
    begin(&call, job, &SHORT_CPU, 0);
    launch_define(&call, "LONGEST", LONGEST_SHORT_CPU);
    add_ordering(&call, job);
    launch_add_index(&call, length);
    add_buffers(&call, job->out, job->in, !job->in.payload);
    return launch_run_spans(&call, "sort_short", rows, launch_batch(&call, rows, 8 * length * job->key_bytes));
}

bool partition_pays(tlf_context *context, int64_t rows, int64_t length)
{
    const device_traits *traits = context_traits(context);
    int64_t cores_for_row = min64(traits->compute_units / rows, ceil_div(length, LEAST_CPU_CHUNK));
    return !traits->gpu_shape && length >= LEAST_TO_PARTITION && cores_for_row < CORES_TO_OUTSORT;
}

static bool partition_cpu(const sort_job *job)
{
    const sort_plan *plan = job->plan;
    launch call;
    begin(&call, job, &PARTITION_CPU, 0);
    launch_define(&call, "MOST_WANTED", MOST_WANTED);
    add_ordering(&call, job);
    launch_add_index(&call, plan->length);
    launch_add_bytes(&call, plan->wanted, sizeof plan->wanted);
    launch_add_index(&call, plan->wanted_count);
    add_buffers(&call, job->out, job->in, true);
    return launch_run_spans(&call, "partition", plan->rows,
                            launch_batch(&call, plan->rows, 4 * plan->length * job->key_bytes));
}

typedef struct radix_job {
    const sort_job *sort;
    launch call;
    int passes, digit_bits;
    int64_t span, chunks;    /* of one row */
    buffer *counts, *places; /* (rows, digits, chunks) */
} radix_job;

static int64_t counts_of_row(const radix_job *radix)
{
    return radix->chunks << radix->digit_bits;
}

/* Wide digits make a pass slower, so they are for where they save one. */
static void choose_digits(radix_job *radix)
{
    const sort_job *job = radix->sort;
    int64_t bits = job->plan->bits ? job->plan->bits : 8 * job->key_bytes;
    bool is_wide = !job->traits->gpu_shape && job->plan->length >= LEAST_FOR_WIDE_DIGITS &&
                   ceil_div(bits, WIDE_DIGIT_BITS) < ceil_div(bits, DIGIT_BITS);
    radix->digit_bits = is_wide ? WIDE_DIGIT_BITS : DIGIT_BITS;
    radix->passes = (int)ceil_div(bits, radix->digit_bits);
}

static void begin_radix(radix_job *radix, const sort_job *job)
{
    const device_traits *traits = job->traits;
    int64_t rows = job->plan->rows, length = job->plan->length, group = traits->group_size;
    int64_t counter_bytes = 4 * (((ceil_div(group, 32) + 1) << DIGIT_BITS) + group); /* local memory beside the tile */
    int64_t items = min64(RADIX_ITEMS * 4 / job->order_bytes,
                          floor_pow2((traits->local_bytes - counter_bytes) / (group * job->order_bytes)));
    int64_t cpu_chunks = ceil_div((int64_t)traits->compute_units * CPU_CHUNKS_PER_UNIT, rows);
    int64_t span = traits->gpu_shape ? group * items : round_up(ceil_div(length, cpu_chunks), LEAST_CPU_CHUNK);

    *radix = (radix_job){.sort = job, .span = min64(span, length)};
    radix->chunks = ceil_div(length, radix->span);
    choose_digits(radix);
    begin(&radix->call, job, traits->gpu_shape ? &RADIX_GPU : &RADIX_CPU,
          max64(rows * counts_of_row(radix), length + radix->span));
    launch_define(&radix->call, "DIGIT_BITS", radix->digit_bits);
    if (traits->gpu_shape)
        launch_define(&radix->call, "ITEMS", items);
}

static void add_pass(radix_job *radix, int pass)
{
    add_ordering(&radix->call, radix->sort);
    launch_add_bytes(&radix->call, &(uint32_t){(uint32_t)(pass * radix->digit_bits)}, sizeof(uint32_t));
    launch_add_index(&radix->call, radix->sort->plan->length);
    launch_add_divisor(&radix->call, radix->chunks);
    launch_add_index(&radix->call, radix->span);
}

static bool run_chunks(radix_job *radix, const char *kernel)
{
    launch *call = &radix->call;
    int64_t total = radix->sort->plan->rows * radix->chunks;
    if (call->traits->gpu_shape)
        return launch_run(call, kernel, total);
    return launch_run_spans(call, kernel, total, launch_batch(call, total, radix->span * radix->sort->key_bytes));
}

static bool find_places(const radix_job *radix)
{
    static const combiner SUM = {.id = COMBINE_SUM, .given = TLF_U32, .input = TLF_U32, .result = TLF_U32};
    fold_extent extent = {radix->sort->plan->rows, counts_of_row(radix), 1};
    expression counts;
    expression_of_view(&counts, &(view){radix->counts, TLF_U32, {1, {extent.outer * extent.length}}, {0, {1}}});
    bool queued =
        launch_scan(radix->sort->context, radix->places, &counts, extent, &SUM, (scan_form){.exclusive = true});
    expression_release(&counts);
    return queued;
}

static bool run_pass(radix_job *radix, int pass, sort_buffers to, sort_buffers from, bool widens)
{
    add_pass(radix, pass);
    launch_add_buffer(&radix->call, from.keys);
    launch_add_buffer(&radix->call, radix->counts);
    if (!run_chunks(radix, "count_digits") || !find_places(radix))
        return false;
    add_pass(radix, pass);
    launch_add_buffer(&radix->call, radix->places);
    add_buffers(&radix->call, to, from, widens);
    return run_chunks(radix, "move_keys");
}

/* The passes go back and forth between the output and a spare, so that the last ends in the output. */
static bool sort_radix(const sort_job *job)
{
    radix_job radix;
    begin_radix(&radix, job);
    int passes = radix.passes;
    int64_t entries = job->plan->rows * counts_of_row(&radix);

    sort_buffers spare = {NULL, NULL}, from = job->in;
    bool queued = (radix.counts = buffer_new(job->context, entries, 4)) &&
                  (radix.places = buffer_new(job->context, entries, 4)) &&
                  (passes == 1 || (spare.keys = buffer_new(job->context, job->size, (int)job->key_bytes))) &&
                  (passes == 1 || !job->out.payload || (spare.payload = buffer_new(job->context, job->size, 4)));
    for (int pass = 0; pass < passes && queued; pass++) {
        sort_buffers to = (passes - pass) % 2 ? job->out : spare;
        queued = run_pass(&radix, pass, to, from, pass == passes - 1 && !job->in.payload);
        from = to;
    }
    buffer_release(spare.payload);
    buffer_release(spare.keys);
    buffer_release(radix.places);
    buffer_release(radix.counts);
    return queued;
}

bool launch_sort(tlf_context *context, sort_buffers out, sort_buffers in, const sort_plan *plan)
{
    const device_traits *traits = context_traits(context);
    int64_t key_bytes = DTYPES[plan->dtype].size;
    sort_job job = {context, traits, plan, out, in, plan->rows * plan->length, key_bytes, max64(key_bytes, 4)};
    bool queued;
    if (plan->wanted_count)
        queued = partition_cpu(&job);
    else if (traits->gpu_shape)
        queued = plan->length <= (int64_t)traits->group_size * SHORT_ITEMS ? sort_short_gpu(&job) : sort_radix(&job);
    else
        queued = plan->length <= LONGEST_SHORT_CPU ? sort_short_cpu(&job) : sort_radix(&job);
    return queued || RETRY_NARROWER(context, launch_sort(context, out, in, plan));
}
