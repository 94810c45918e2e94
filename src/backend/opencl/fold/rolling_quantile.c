#include <string.h>

#include "backend/fold.h"
#include "backend/opencl/launch/load.h"
#include "kernels/fold/embedded.h"
#include "kernels/fold/quantile_arguments.h"

#define QUANTILE_FILES embedded_quantile_arguments_h, embedded_window_quantile_cl
static const kernel_files SHORT = {"rolling_quantile", .texts = {QUANTILE_FILES, embedded_quantile_short_cl}};
static const kernel_files LONG_CPU = {"rolling_quantile", .texts = {QUANTILE_FILES, embedded_quantile_long_cpu_cl}};
static const kernel_files LONG_GPU = {"rolling_quantile", .texts = {QUANTILE_FILES, embedded_quantile_long_gpu_cl}};

enum { WIDTH_STEP = 4 }; /* windows whose widths round up alike share a program */

static void begin(launch *call, tlf_context *context, const kernel_files *files, const window_quantile *wanted,
                  int64_t reach)
{
    launch_begin(call, context, files, reach, launch_plain_group(context_traits(context)));
    launch_define_text(call, "REAL", wanted->dtype == TLF_F64 ? "double" : "float");
}

static void add_quantile(launch *call, const window_quantile *wanted)
{
    uint64_t wide;
    uint32_t narrow;
    memcpy(&wide, &wanted->q, sizeof wide);
    memcpy(&narrow, &(float){(float)wanted->q}, sizeof narrow);
    LAUNCH_ADD_STRUCT(call, Quantile,
                      {.q = call->traits->has_f64 ? wide : narrow,
                       .method = (uint64_t)wanted->method,
                       .min_count = (uint64_t)wanted->reach.min_count});
}

static void add_blocks(launch *call, const sorted_blocks *in, rolling_window reach)
{
    LAUNCH_ADD_STRUCT(call, Blocks,
                      {.line_length = in->line_length,
                       .length = in->length,
                       .step = in->step,
                       .in_line = in->in_line,
                       .before = reach.before,
                       .after = reach.after});
}

bool launch_short_quantiles(tlf_context *context, buffer *out, const buffer *in, fold_extent extent,
                            const window_quantile *wanted)
{
    const device_traits *traits = context_traits(context);
    int64_t size = extent.outer * extent.length * extent.inner, bytes = DTYPES[wanted->dtype].size;
    int64_t width = wanted->reach.before + wanted->reach.after + 1;
    int64_t lanes = traits->gpu_shape ? 1 : pack_lanes(traits, bytes), packs = ceil_div(size, lanes);

    launch call;
    begin(&call, context, &SHORT, wanted, size + width);
    launch_define_text(&call, "ORDER", bytes == 8 ? "long" : "int");
    launch_define(&call, "WIDTH", round_up(width, WIDTH_STEP));
    launch_define(&call, "LANES", lanes);
    launch_add_buffer(&call, in);
    launch_add_divisor(&call, extent.length);
    launch_add_divisor(&call, extent.inner);
    launch_add_index(&call, wanted->reach.before);
    launch_add_index(&call, width);
    add_quantile(&call, wanted);
    launch_add_buffer(&call, out);
    launch_add_index(&call, size);
    return launch_run_spans(&call, "quantile_short", packs, launch_span(&call, packs, lanes * width * bytes)) ||
           RETRY_NARROWER(context, launch_short_quantiles(context, out, in, extent, wanted));
}

static bool slide_windows(tlf_context *context, buffer *out, const sorted_blocks *in, const window_quantile *wanted)
{
    int64_t blocks = in->lines * in->in_line, tree_words = 0;
    for (int64_t words = in->length; words > 1;)
        tree_words += words = ceil_div(words, 64);

    launch call;
    begin(&call, context, &LONG_CPU, wanted, 2 * blocks * in->length);
    int64_t span = launch_batch(&call, blocks, 16 * in->length), items = ceil_div(blocks, span);
    buffer *ranks = buffer_new(context, items * in->length, 4);
    buffer *trees = ranks ? buffer_new(context, items * tree_words, 8) : NULL;
    launch_add_buffer(&call, in->values);
    launch_add_buffer(&call, in->origins);
    add_blocks(&call, in, wanted->reach);
    add_quantile(&call, wanted);
    launch_add_buffer(&call, ranks);
    launch_add_buffer(&call, trees);
    launch_add_index(&call, tree_words);
    launch_add_buffer(&call, out);
    bool queued = trees && launch_run_spans(&call, "quantile_long", blocks, span);
    buffer_release(trees);
    buffer_release(ranks);
    return queued;
}

typedef struct wavelet_matrix {
    launch call;
    int64_t size, words; /* of one level */
    int top;             /* the level that marks NaN */
    buffer *levels, *zeros;
    buffer *ranks[2], *bits, *counts, *sums; /* for building it. Level n reads ranks[n % 2] */
} wavelet_matrix;

/* For a kernel with an item for each of `count`, which is its last argument. */
static bool run_each(launch *call, const char *kernel, int64_t count)
{
    launch_add_index(call, count);
    return launch_run(call, kernel, count / call->group_size + 1);
}

static bool sum_counts(const wavelet_matrix *matrix)
{
    static const combiner SUM = {.id = COMBINE_SUM, .given = TLF_U32, .input = TLF_U32, .result = TLF_U32};
    expression counts;
    expression_of_view(&counts, &(view){matrix->counts, TLF_U32, {1, {matrix->words}}, {0, {1}}});
    bool queued = launch_scan(matrix->call.context, matrix->sums, &counts, (fold_extent){1, matrix->words, 1}, &SUM,
                              (scan_form){.exclusive = true});
    expression_release(&counts);
    return queued;
}

static bool build_level(wavelet_matrix *matrix, int level)
{
    launch *call = &matrix->call;
    launch_add_buffer(call, matrix->ranks[level % 2]);
    launch_add_index(call, level);
    launch_add_buffer(call, matrix->bits);
    launch_add_buffer(call, matrix->counts);
    if (!run_each(call, "pack_level", matrix->words) || !sum_counts(matrix))
        return false;
    launch_add_buffer(call, matrix->ranks[level % 2]);
    launch_add_index(call, level);
    launch_add_buffer(call, matrix->bits);
    launch_add_buffer(call, matrix->sums);
    launch_add_buffer(call, matrix->levels);
    launch_add_buffer(call, matrix->zeros);
    launch_add_buffer(call, matrix->ranks[1 - level % 2]);
    return run_each(call, "split_level", matrix->size);
}

static bool build_matrix(wavelet_matrix *matrix, const sorted_blocks *in, rolling_window reach)
{
    launch *call = &matrix->call;
    launch_add_buffer(call, in->values);
    launch_add_buffer(call, in->origins);
    add_blocks(call, in, reach);
    launch_add_index(call, matrix->top);
    launch_add_buffer(call, matrix->ranks[matrix->top % 2]);
    bool queued = run_each(call, "rank_elements", matrix->size);
    for (int level = matrix->top; level >= 0 && queued; level--)
        queued = build_level(matrix, level);
    return queued;
}

static bool query_matrix(wavelet_matrix *matrix, buffer *out, const sorted_blocks *in, const window_quantile *wanted)
{
    launch *call = &matrix->call;
    launch_add_buffer(call, in->values);
    launch_add_buffer(call, matrix->levels);
    launch_add_buffer(call, matrix->zeros);
    launch_add_index(call, matrix->words);
    launch_add_index(call, matrix->top);
    add_blocks(call, in, wanted->reach);
    add_quantile(call, wanted);
    launch_add_buffer(call, out);
    return run_each(call, "quantile_long", in->lines * in->line_length);
}

static bool query_windows(tlf_context *context, buffer *out, const sorted_blocks *in, const window_quantile *wanted)
{
    int64_t size = in->lines * in->in_line * in->length, words = size / 32 + 1;
    wavelet_matrix matrix = {.size = size, .words = words, .top = 64 - __builtin_clzll((uint64_t)in->length - 1)};
    begin(&matrix.call, context, &LONG_GPU, wanted, 64 * words);
    const struct {
        buffer **slot;
        int64_t count;
    } scratch[] = {
        {&matrix.levels, 2 * words * (matrix.top + 1)},
        {&matrix.zeros, matrix.top + 1},
        {&matrix.ranks[0], 32 * words},
        {&matrix.ranks[1], 32 * words},
        {&matrix.bits, words},
        {&matrix.counts, words},
        {&matrix.sums, words},
    };
    bool queued = true;
    for (int i = 0; i < COUNT_OF(scratch) && queued; i++)
        queued = (*scratch[i].slot = buffer_new(context, scratch[i].count, 4)) != NULL;
    queued = queued && build_matrix(&matrix, in, wanted->reach) && query_matrix(&matrix, out, in, wanted);
    for (int i = 0; i < COUNT_OF(scratch); i++)
        buffer_release(*scratch[i].slot);
    return queued;
}

bool launch_long_quantiles(tlf_context *context, buffer *out, const sorted_blocks *in, const window_quantile *wanted)
{
    return (context_traits(context)->gpu_shape ? query_windows : slide_windows)(context, out, in, wanted) ||
           RETRY_NARROWER(context, launch_long_quantiles(context, out, in, wanted));
}
