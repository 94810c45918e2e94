#include "workloads.h"

#include <math.h>
#include <string.h>

#include "reference.h"
#include "support.h"

static tlf_array *run_sum(const workload *work, tlf_array *const *x)
{
    return tlf_sum(x[0], TLF_AXIS(work->axis), NULL);
}

static tlf_array *run_argmax(const workload *work, tlf_array *const *x)
{
    return tlf_argmax(x[0], TLF_AXIS(work->axis), NULL);
}

static tlf_array *run_variance(const workload *work, tlf_array *const *x)
{
    return tlf_var(x[0], TLF_AXIS(work->axis), NULL);
}

static tlf_array *run_distance(const workload *work, tlf_array *const *x)
{
    return tlf_sum(tlf_pow(tlf_sub(x[0], x[1]), tlf_int(x[0], 2)), TLF_AXIS(work->axis), NULL);
}

static tlf_array *run_multiply_add(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_add(tlf_mul(x[0], x[1]), x[2]);
}

static tlf_array *run_function(const workload *work, tlf_array *const *x)
{
    return work->function.device(x[0]);
}

static tlf_array *run_concat(const workload *work, tlf_array *const *x)
{
    return tlf_concat(2, x, work->axis);
}

static tlf_array *run_pad(const workload *work, tlf_array *const *x)
{
    const int64_t widths[] = {work->window, work->window};
    return tlf_pad(x[0], 2, widths, widths, TLF_BORDER_EDGE);
}

static tlf_array *run_take(const workload *work, tlf_array *const *x)
{
    return tlf_take(x[0], work->axis, x[1]);
}

static tlf_array *run_put(const workload *work, tlf_array *const *x)
{
    return tlf_put_along_axis(x[2], work->axis, x[1], x[0]) == TLF_OK ? x[2] : NULL;
}

static tlf_array *run_mask(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_get(x[0], TLF_INDEX(TLF_BY(tlf_less(x[0], tlf_real(x[0], 0.5)))));
}

static tlf_array *run_uniform(const workload *work, tlf_array *const *x)
{
    return tlf_random_uniform(tlf_context_of(x[0]), &(tlf_rng){0}, TLF_F32, 1, &work->columns);
}

static tlf_array *run_normal(const workload *work, tlf_array *const *x)
{
    return tlf_random_normal(tlf_context_of(x[0]), &(tlf_rng){0}, TLF_F32, 1, &work->columns);
}

static tlf_array *run_scan(const workload *work, tlf_array *const *x)
{
    return tlf_scan(x[0], TLF_SUM, work->axis, NULL);
}

static tlf_array *run_transpose(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_transpose(x[0], NULL);
}

static tlf_array *run_transpose_in_place(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_transpose_in_place(x[0], NULL) == TLF_OK ? x[0] : NULL;
}

static tlf_array *run_unwrap(const workload *work, tlf_array *const *x)
{
    return tlf_unwrap(x[0], work->window, work->window, TLF_OPTS(tlf_patch_opts, .columns = work->patch_columns));
}

static tlf_array *run_wrap(const workload *work, tlf_array *const *x)
{
    return tlf_wrap(x[0], work->rows, work->columns, work->window, work->window, NULL);
}

static tlf_array *run_rolling(const workload *work, tlf_array *const *x)
{
    return tlf_rolling(x[0], work->op, work->axis, work->window - 1, 0, work->has_gaps ? 1 : work->window, NULL);
}

static tlf_array *run_stencil(const workload *work, tlf_array *const *x)
{
    static const char *const MEANS[] = {
        [3] = "return (at(-1, -1) + at(-1, 0) + at(-1, 1) + at(0, -1) + at(0, 0) + at(0, 1) +"
              "        at(1, -1) + at(1, 0) + at(1, 1)) * (1.0f / 9);",
        [7] = "T sum = 0;"
              "for (int dy = -3; dy <= 3; dy++) for (int dx = -3; dx <= 3; dx++) sum += at(dy, dx);"
              "return sum * (1.0f / 49);"};
    return tlf_stencil(x[0], MEANS[work->window], 2, (int64_t[]){work->window / 2, work->window / 2},
                       TLF_OPTS(tlf_stencil_opts, .border = TLF_BORDER_EDGE, .no_tile = work->no_tile));
}

static tlf_array *run_convolve(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_convolve(x[0], x[1], TLF_EXTENT_SAME, TLF_OPTS(tlf_convolve_opts, .border = TLF_BORDER_EDGE));
}

static tlf_array *run_filter(const workload *work, tlf_array *const *x)
{
    return (work->op == TLF_MAX ? tlf_maximum_filter : tlf_median_filter)(
        x[0], 2, (int64_t[]){work->window, work->window}, TLF_BORDER_EDGE, NULL);
}

static tlf_array *run_sort(const workload *work, tlf_array *const *x)
{
    return tlf_sort(x[0], work->axis, NULL);
}

static tlf_array *run_argsort(const workload *work, tlf_array *const *x)
{
    return tlf_argsort(x[0], work->axis, NULL);
}

/* The positions are checked rather than the values, because they also show the order among equals. */
static tlf_array *run_topk(const workload *work, tlf_array *const *x)
{
    tlf_array *values, *indices;
    return tlf_topk(x[0], work->window, work->axis, &values, &indices, NULL) == TLF_OK ? indices : NULL;
}

static tlf_array *run_histogram(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_histogram(x[0], x[1]);
}

static tlf_array *run_scan_by_key(const workload *work, tlf_array *const *x)
{
    return tlf_scan_by_key(x[1], x[0], TLF_SUM, work->axis, NULL);
}

static tlf_array *run_reduce_by_key(const workload *work, tlf_array *const *x)
{
    tlf_array *keys, *sums;
    return tlf_reduce_by_key(x[1], x[0], TLF_SUM, work->axis, &keys, &sums, NULL) == TLF_OK ? sums : NULL;
}

static tlf_array *run_matmul(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_matmul(x[0], x[1]);
}

static tlf_array *run_conv2d(const workload *work, tlf_array *const *x)
{
    return tlf_conv2d(x[0], x[1], TLF_OPTS(tlf_conv2d_opts, .padding = {work->window / 2, work->window / 2}));
}

static double matmul_flops(const workload *work)
{
    return 2 * pow((double)work->rows, 3);
}

static double conv2d_flops(const workload *work)
{
    return 2 * (double)(work->rows * work->columns) * CONV_CHANNELS * work->window * work->window;
}

static void even_weights(const workload *work, tlf_array **x)
{
    const int64_t dims[] = {work->window, work->window};
    x[1] = tlf_copy(tlf_full(tlf_context_of(x[0]), TLF_F32, 2, dims, 1.0 / (work->window * work->window)));
}

static void own_copy(const workload *work, tlf_array **x)
{
    (void)work;
    x[0] = tlf_copy(x[0]);
}

static void shuffled_rows(const workload *work, tlf_array **x)
{
    tlf_array *steps = tlf_arange(tlf_context_of(x[0]), TLF_I64, 0, work->rows * ROW_STEP, ROW_STEP);
    x[1] = tlf_copy(tlf_remainder(steps, tlf_int(steps, work->rows)));
}

static void random_places(const workload *work, tlf_array **x)
{
    x[1] = tlf_copy(tlf_cast(tlf_mul(x[1], tlf_int(x[1], work->columns)), TLF_I32));
    x[2] = tlf_full_like(x[0], tlf_int(x[0], 0));
}

static void even_edges(const workload *work, tlf_array **x)
{
    x[1] = tlf_copy(tlf_linspace(tlf_context_of(x[0]), TLF_F32, 0, 1, work->window + 1, NULL));
}

static void random_runs(const workload *work, tlf_array **x)
{
    (void)work;
    tlf_array *starts = tlf_less(tlf_select(x[1], 0, 0), tlf_real(x[1], RUN_START_CHANCE));
    x[1] = tlf_scan(starts, TLF_SUM, 0, TLF_OPTS(tlf_scan_opts, .dtype = TLF_I32));
}

static void images_and_filters(const workload *work, tlf_array **x)
{
    const int64_t dims[] = {CONV_CHANNELS, CONV_CHANNELS, work->window, work->window};
    tlf_array *spare = tlf_reshape(x[1], 1, (int64_t[]){-1});
    x[0] = tlf_reshape(x[0], 4, (int64_t[]){CONV_IMAGES, CONV_CHANNELS, work->columns, work->columns});
    x[1] = tlf_reshape(tlf_slice(spare, 0, 0, dims[0] * dims[1] * dims[2] * dims[3], 1), 4, dims);
}

#define EXACT 0.0
#define ROUNDED 1e-5
#define NO_TILE .has_no_tile = true

static const operation sum = {"reduce", 1, run_sum, expect_sum, .tolerance = ROUNDED};
static const operation argmax = {"reduce", 1, run_argmax, expect_argmax, .tolerance = EXACT};
static const operation variance = {"reduce", 1, run_variance, expect_variance, .tolerance = ROUNDED};
static const operation distance = {"reduce", 2, run_distance, expect_distance, .tolerance = ROUNDED};
static const operation multiply_add = {"map", 3, run_multiply_add, expect_multiply_add, ROUNDED, NO_TILE};
static const operation function = {"map", 1, run_function, expect_function, ROUNDED, NO_TILE};
static const operation concat = {"arrange", 2, run_concat, expect_concat, EXACT, NO_TILE};
static const operation pad = {"arrange", 1, run_pad, expect_pad, EXACT, NO_TILE};
static const operation take_rows = {"index", 1, run_take, expect_take_rows, EXACT, shuffled_rows, NO_TILE};
static const operation take = {"index", 2, run_take, expect_take, EXACT, random_places, NO_TILE};
static const operation put = {"index", 2, run_put, expect_put, EXACT, random_places, NO_TILE};
static const operation mask = {"index", 1, run_mask, expect_mask, EXACT, NO_TILE};
static const operation uniform = {"random", 0, run_uniform, expect_uniform, EXACT, NO_TILE};
static const operation normal = {"random", 0, run_normal, expect_normal, ROUNDED, NO_TILE};
static const operation scan = {"scan", 1, run_scan, expect_scan, .tolerance = ROUNDED};
static const operation transpose = {"transpose", 1, run_transpose, expect_transpose, .tolerance = EXACT};
static const operation in_place = {"transpose", 1, run_transpose_in_place, expect_transpose, .prepare = own_copy};
static const operation untiled = {"transpose", 1, NULL, expect_transpose, .tolerance = EXACT};
static const operation unwrap = {"unwrap", 1, run_unwrap, expect_unwrap, .tolerance = EXACT};
static const operation wrap = {"wrap", 1, run_wrap, expect_wrap, .tolerance = ROUNDED};
static const operation rolling = {"rolling", 1, run_rolling, expect_rolling, .tolerance = ROUNDED};
static const operation user_stencil = {"stencil", 1, run_stencil, expect_box_mean, .tolerance = ROUNDED};
static const operation convolve = {"filter", 1, run_convolve, expect_box_mean, ROUNDED, .prepare = even_weights};
static const operation rank_filter = {"filter", 1, run_filter, expect_box_rank, .tolerance = EXACT};
static const operation sort = {"sort", 1, run_sort, expect_sort, EXACT, NO_TILE};
static const operation argsort = {"sort", 1, run_argsort, expect_argsort, EXACT, NO_TILE};
static const operation topk = {"sort", 1, run_topk, expect_topk, EXACT, NO_TILE};
static const operation histogram = {"histogram", 1, run_histogram, expect_histogram, EXACT, even_edges, NO_TILE};
static const operation keyed_scan = {"keyed", 2, run_scan_by_key, expect_scan_by_key, ROUNDED, .prepare = random_runs};
static const operation keyed_sum = {
    "keyed", 2, run_reduce_by_key, expect_reduce_by_key, ROUNDED, .prepare = random_runs};
static const operation matmul = {
    "product", 2, run_matmul, expect_matmul, ROUNDED, NO_TILE, .flops = matmul_flops, .has_bare_sgemm = true};
static const operation conv2d = {"product",          2,       run_conv2d,           expect_conv2d, ROUNDED,
                                 images_and_filters, NO_TILE, .flops = conv2d_flops};

sizes workload_sizes(int64_t side, bool is_gpu)
{
    int64_t part = side / (is_gpu ? 2 : 4);
    return (sizes){side, part * part, part / 2};
}

int workloads_list(workload list[MAX_WORKLOADS], const sizes *size)
{
    const int64_t s = size->side, n = s * s, k = size->keys, m = size->matrix;
    const workload all[] = {
        {"sum of N", &sum, 1, n, .axis = 1, .headline = true},
        {"argmax of N", &argmax, 1, n, .axis = 1},
        {"variance of N", &variance, 1, n, .axis = 1},
        {"sum of S x S, contiguous axis", &sum, s, s, .axis = 1},
        {"sum of S x S, strided axis", &sum, s, s, .axis = 0},
        {"sum of N/4 x 4, short axis", &sum, n / 4, 4, .axis = 1},
        {"sum of N/4 x 4, long axis", &sum, n / 4, 4, .axis = 0},
        {"sum((a - b)^2), N/2 each", &distance, 1, n / 2, .axis = 1},
        {"a * b + c, N/4 each", &multiply_add, 1, n / 4, .headline = false},
        {"exp of N/4", &function, 1, n / 4, .function = {tlf_exp, exp}},
        {"log of N/4", &function, 1, n / 4, .function = {tlf_log, log}},
        {"sin of N/4", &function, 1, n / 4, .function = {tlf_sin, sin}},
        {"tanh of N/4", &function, 1, n / 4, .function = {tlf_tanh, tanh}},
        {"concat of two S/2 x S/2, by side", &concat, s / 2, s / 2, .axis = 1},
        {"pad S/2 x S/2 by 1", &pad, s / 2, s / 2, .window = 1},
        {"take of rows, N/256 x 64", &take_rows, n / 256, 64, .axis = 0},
        {"take of N/16, at random", &take, 1, n / 16, .axis = 1},
        {"put of N/16, at random", &put, 1, n / 16, .axis = 1, .probes = 15},
        {"x[x < 0.5] of N/4", &mask, 1, n / 4, .probes = 5},
        {"random uniform, N/4", &uniform, 1, n / 4, .headline = false},
        {"random normal, N/4", &normal, 1, n / 4, .headline = false},
        {"scan of N", &scan, 1, n, .axis = 1, .headline = true, .probes = 5},
        {"scan of S x S, contiguous axis", &scan, s, s, .axis = 1},
        {"scan of S x S, strided axis", &scan, s, s, .axis = 0},
        {"transpose S x S", &transpose, s, s, .headline = true},
        {"transpose S x S, no local memory", &untiled, s, s, .headline = true},
        {"transpose S x S, in place", &in_place, s, s, .headline = false},
        {"transpose (S-1) x (S+1)", &transpose, s - 1, s + 1, .headline = false},
        {"transpose N/4 x 3", &transpose, n / 4, 3, .headline = false},
        {"transpose 3 x N/4", &transpose, 3, n / 4, .headline = false},
        {"unwrap 3x3 of (S/4)^2", &unwrap, s / 4, s / 4, .window = 3},
        {"unwrap 8x8 of (S/8)^2", &unwrap, s / 8, s / 8, .window = 8, .headline = true},
        {"unwrap 17x17 of (S/32)^2", &unwrap, s / 32, s / 32, .window = 17},
        {"unwrap 8x8 as columns", &unwrap, s / 8, s / 8, .window = 8, .patch_columns = true},
        {"wrap of the 8x8 patches", &wrap, s / 8, s / 8, .window = 8, .headline = true},
        {"rolling max of N/4, window 20", &rolling, 1, n / 4, 1, 20, .op = TLF_MAX, .headline = true},
        {"rolling max of N/4, window 1000", &rolling, 1, n / 4, 1, 1000, .op = TLF_MAX},
        {"rolling max of N/4, window 10^6", &rolling, 1, n / 4, 1, 1000000, .op = TLF_MAX},
        {"rolling mean of N/4, window 20", &rolling, 1, n / 4, 1, 20, .op = TLF_MEAN},
        {"rolling mean of N/4, window 1000", &rolling, 1, n / 4, 1, 1000, .op = TLF_MEAN},
        {"rolling mean of N/4, window 10^6", &rolling, 1, n / 4, 1, 1000000, .op = TLF_MEAN},
        {"rolling mean, 20, with gaps", &rolling, 1, n / 4, 1, 20, .op = TLF_MEAN, .has_gaps = true},
        {"rolling variance, 20", &rolling, 1, n / 4, 1, 20, .op = TLF_VAR},
        {"rolling mean, 20, strided axis", &rolling, s / 2, s / 2, 0, 20, .op = TLF_MEAN},
        {"rolling mean, 1000, strided axis", &rolling, s / 2, s / 2, 0, 1000, .op = TLF_MEAN},
        {"3x3 stencil of S x S", &user_stencil, s, s, .window = 3, .headline = true},
        {"3x3 stencil, no local memory", &user_stencil, s, s, .window = 3, .no_tile = true, .headline = true},
        {"7x7 stencil of S/2 x S/2", &user_stencil, s / 2, s / 2, .window = 7},
        {"7x7 stencil, no local memory", &user_stencil, s / 2, s / 2, .window = 7, .no_tile = true},
        {"convolve S/2 x S/2, 3x3", &convolve, s / 2, s / 2, .window = 3},
        {"convolve S/2 x S/2, 15x15", &convolve, s / 2, s / 2, .window = 15},
        {"maximum filter, 5x5", &rank_filter, s / 2, s / 2, .window = 5, .op = TLF_MAX},
        {"median filter, 3x3", &rank_filter, s / 2, s / 2, .window = 3},
        {"sort of K", &sort, 1, k, .axis = 1, .probes = 15},
        {"argsort of K", &argsort, 1, k, .axis = 1, .probes = 15},
        {"sort of K/64 x 64, short axis", &sort, k / 64, 64, .axis = 1},
        {"top 100 of N", &topk, 1, n, .axis = 1, .window = 100, .probes = 3},
        {"histogram of N/4, 256 bins", &histogram, 1, n / 4, .window = 256, .probes = 15},
        {"scan by key of N/4, runs of 100", &keyed_scan, 1, n / 4, .axis = 1},
        {"reduce by key of N/4, runs of 100", &keyed_sum, 1, n / 4, .axis = 1, .probes = 15},
        {"matmul M x M", &matmul, m, m, .headline = false},
        {"conv2d 3x3 of 8 x 32 x (M/16)^2", &conv2d, m / 16 * CONV_IMAGES * CONV_CHANNELS, m / 16, .window = 3},
    };
    _Static_assert(COUNT_OF(all) <= MAX_WORKLOADS, "raise MAX_WORKLOADS");
    memcpy(list, all, sizeof all);
    return COUNT_OF(all);
}

static void input_dims(const workload *work, int64_t dims[2])
{
    bool takes_patches = work->operation == &wrap;
    dims[0] = takes_patches ? workload_patches(work, work->rows) * workload_patches(work, work->columns) : work->rows;
    dims[1] = takes_patches ? (int64_t)work->window * work->window : work->columns;
}

int64_t workload_reads(const workload *work)
{
    int64_t dims[2];
    input_dims(work, dims);
    return dims[0] * dims[1] * (work->operation->inputs ? work->operation->inputs : 1);
}

void workload_inputs(const workload *work, const tlf_array *data, tlf_array *inputs[MAX_INPUTS])
{
    int64_t dims[2];
    input_dims(work, dims);
    int64_t size = dims[0] * dims[1];
    for (int i = 0; i == 0 || i < work->operation->inputs; i++) /* one that reads nothing still needs a context */
        inputs[i] = tlf_reshape(tlf_slice(data, 0, i * size, (i + 1) * size, 1), 2, dims);
    if (work->operation->prepare)
        work->operation->prepare(work, inputs);
}
