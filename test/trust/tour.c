#include "trust/tour.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <tilefire/opencl.h>

enum { SIDE = 40, LENGTH = 20000, MOST_RESULT_BYTES = 8 * LENGTH };

tour_inputs tour_prepare(tlf_context *context, const char *folder)
{
    float values[LENGTH];
    int32_t keys[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
        values[i] = (float)(i * 37 % 101) / 8;
        keys[i] = i / 7 % 30;
    }
    tlf_array *matrix = tlf_from_host(context, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, values);
    return (tour_inputs){context,
                         matrix,
                         tlf_mul(matrix, tlf_real(matrix, 0.25)),
                         tlf_from_host(context, TLF_F32, 1, (int64_t[]){LENGTH}, values),
                         tlf_from_host(context, TLF_I32, 1, (int64_t[]){LENGTH}, keys),
                         folder};
}

uint64_t digest_of(const tlf_array *x)
{
    char bytes[MOST_RESULT_BYTES];
    if (tlf_to_host(x, bytes, sizeof bytes) != TLF_OK)
        return 0;
    uint64_t kind = XXH3_64bits_withSeed(tlf_dims(x), tlf_rank(x) * sizeof(int64_t), tlf_dtype_of(x));
    return XXH3_64bits_withSeed(bytes, tlf_size(x) * tlf_dtype_size(tlf_dtype_of(x)), kind) | 1;
}

uint64_t tour_visit(const tour_stop *stop, const tour_inputs *in)
{
    tlf_scope *scope = tlf_scope_open();
    uint64_t digest = scope ? digest_of(stop->run(in)) : 0;
    tlf_scope_close(scope);
    return digest;
}

static tlf_array *if_ok(tlf_status status, tlf_array *x)
{
    return status == TLF_OK ? x : NULL;
}

static tlf_array *map(const tour_inputs *in)
{
    return tlf_abs(tlf_from_parts(in->lazy, in->matrix));
}

static tlf_array *function(const tour_inputs *in)
{
    return tlf_exp(in->matrix);
}

/* The write must first settle a pending reader, or move. */
static tlf_array *assign(const tour_inputs *in)
{
    tlf_array *x = tlf_copy(in->matrix), *before = tlf_mul(x, tlf_real(x, 0.25));
    return tlf_add(before, if_ok(tlf_assign(tlf_slice(x, 0, 1, SIDE, 1), tlf_slice(x, 0, 0, -1, 1)), x));
}

static tlf_array *transpose(const tour_inputs *in)
{
    tlf_array *x = tlf_transpose(in->matrix, NULL);
    return if_ok(tlf_transpose_in_place(x, NULL), x);
}

static tlf_array *patches(const tour_inputs *in)
{
    return tlf_wrap(tlf_unwrap(in->matrix, 3, 3, NULL), SIDE, SIDE, 3, 3, NULL);
}

/* Neither shape's own kernel takes these. */
static tlf_array *reversed_patches(const tour_inputs *in)
{
    return tlf_wrap(tlf_flip(tlf_flip(in->matrix, 0), 1), SIDE, SIDE, 1, SIDE, NULL);
}

static tlf_array *pad(const tour_inputs *in)
{
    return tlf_pad(in->line, 1, (int64_t[]){1}, (int64_t[]){1}, TLF_BORDER_CONSTANT);
}

static tlf_array *reduce(const tour_inputs *in)
{
    return tlf_sum(tlf_sum(in->matrix, TLF_AXIS(0), NULL), TLF_ALL_AXES, NULL);
}

/* Where every size counts as large, a GPU's kernel does all of this at once. */
static tlf_array *centre_rows(const tour_inputs *in)
{
    tlf_array *rows = tlf_reshape(in->line, 2, (int64_t[]){LENGTH / 100, 100});
    tlf_array *means = tlf_mean(rows, TLF_AXIS(1), TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    tlf_array *both[] = {tlf_sub(rows, means), tlf_neg(rows)};
    return if_ok(tlf_eval_all(2, both), both[0]);
}

static tlf_array *scan_line(const tour_inputs *in)
{
    return tlf_scan(in->line, TLF_SUM, 0, NULL);
}

static tlf_array *scan_columns(const tour_inputs *in)
{
    return tlf_scan(in->matrix, TLF_SUM, 0, NULL);
}

static tlf_array *own_operators(const tour_inputs *in)
{
    tlf_function *cube = tlf_function_new("T x", "T y", "x * x * x", NULL);
    tlf_combiner *latest = tlf_combiner_new("b > 0 ? b : a", "0", NULL);
    tlf_array *result = tlf_scan_with(latest, 1, (tlf_array *[]){tlf_apply(cube, 1, &in->matrix)}, 0, NULL);
    tlf_combiner_release(latest);
    tlf_function_release(cube);
    return result;
}

static tlf_array *rolling(const tour_inputs *in)
{
    return tlf_rolling(in->line, TLF_MAX, 0, 9000, 0, 1, NULL);
}

static tlf_array *rolling_median(const tour_inputs *in)
{
    return tlf_rolling_quantile(tlf_rolling_quantile(in->line, 0.5, 0, 1, 1, 1, NULL), 0.5, 0, 40, 0, 1, NULL);
}

static tlf_array *stencil(const tour_inputs *in)
{
    const tlf_parameter rate = {"rate", tlf_real(in->matrix, 0.125)};
    return tlf_stencil(in->matrix, "return at(0, 0) + rate * at(1, -1) + 0.5f;", 2, (int64_t[]){1, 1},
                       TLF_OPTS(tlf_stencil_opts, .fill = 1.5, .parameter_count = 1, .parameters = &rate));
}

static tlf_array *blur(const tour_inputs *in)
{
    return tlf_gaussian_filter(in->matrix, 1, (double[]){0.3}, TLF_BORDER_EDGE, NULL);
}

/* The window has too many axes for a tile. */
static tlf_array *deep_filter(const tour_inputs *in)
{
    tlf_array *deep = tlf_reshape(in->matrix, 4, (int64_t[]){2, 4, 5, SIDE});
    return tlf_median_filter(deep, 4, (int64_t[]){2, 2, 2, 2}, TLF_BORDER_CONSTANT, NULL);
}

static tlf_array *resample(const tour_inputs *in)
{
    return tlf_map_coordinates(in->matrix, tlf_reshape(in->matrix, 2, (int64_t[]){2, -1}), 1, NULL);
}

static tlf_array *regions(const tour_inputs *in)
{
    tlf_array *labels, *distances;
    tlf_label(in->matrix, &labels, NULL, NULL);
    tlf_distance_transform(labels, &distances, NULL, NULL);
    return distances;
}

static tlf_sparse *two_rows(const tour_inputs *in, int32_t first, int32_t both)
{
    tlf_array *offsets = tlf_from_host(in->context, TLF_I32, 1, (int64_t[]){3}, (int32_t[]){0, first, both});
    return tlf_sparse_from_rows(2, SIDE, offsets, tlf_slice(in->keys, 0, 0, both, 1),
                                tlf_slice(in->line, 0, 0, both, 1));
}

static tlf_array *sparse_by_dense(const tour_inputs *in)
{
    tlf_sparse *a = two_rows(in, 3, LENGTH);
    return tlf_add(tlf_sparse_times_dense(a, tlf_select(in->matrix, 0, 0)),
                   tlf_select(tlf_sparse_times_dense(a, in->matrix), 1, 0));
}

static tlf_array *sparse_by_sparse(const tour_inputs *in)
{
    tlf_sparse *a = two_rows(in, 3, 8);
    return tlf_sparse_values(tlf_sparse_times_sparse(tlf_sparse_transpose(a), a));
}

static tlf_array *sort_short(const tour_inputs *in)
{
    return tlf_sort(in->matrix, 1, NULL);
}

static tlf_array *sort_long(const tour_inputs *in)
{
    return tlf_sort(in->line, 0, NULL);
}

static tlf_array *search(const tour_inputs *in)
{
    tlf_array *in_tree = tlf_searchsorted(tlf_cast(tlf_slice(in->keys, 0, 0, 300, 1), TLF_F32), in->line, 0, NULL);
    return tlf_add(in_tree, tlf_searchsorted(tlf_slice(in->line, 0, 0, 3, 1), in->line, 0, NULL));
}

static tlf_array *partition(const tour_inputs *in)
{
    return tlf_select(tlf_partition(in->line, 1, (int64_t[]){100}, 0), 0, 100);
}

static tlf_array *interp(const tour_inputs *in)
{
    return tlf_interp(in->line, tlf_arange(in->context, TLF_F32, 0, 4, 1), tlf_slice(in->line, 0, 0, 4, 1), NULL);
}

static tlf_array *by_key(const tour_inputs *in)
{
    tlf_array *sums;
    tlf_reduce_by_key(in->keys, in->line, TLF_SUM, 0, NULL, &sums, NULL);
    return sums;
}

static tlf_array *count(const tour_inputs *in)
{
    return tlf_bincount(in->keys, 0);
}

static tlf_array *weigh(const tour_inputs *in)
{
    return tlf_weighted_bincount(in->keys, in->line, 0);
}

static tlf_array *scatter(const tour_inputs *in)
{
    tlf_array *x = tlf_copy(in->line);
    return if_ok(tlf_set(x, TLF_INDEX(TLF_BY(in->keys)), in->line), x);
}

static tlf_array *draw(const tour_inputs *in)
{
    return tlf_random_uniform(in->context, &(tlf_rng){.seed = 1}, TLF_F32, 1, (int64_t[]){LENGTH});
}

static tlf_array *sample(const tour_inputs *in)
{
    return tlf_random_poisson(&(tlf_rng){.seed = 1}, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, in->lazy);
}

static tlf_array *permute(const tour_inputs *in)
{
    return tlf_random_permutation(in->context, &(tlf_rng){.seed = 1}, 1, (int64_t[]){SIDE}, LENGTH);
}

static tlf_array *matmul(const tour_inputs *in)
{
    return tlf_einsum("ij,jk,kl", 3, (tlf_array *[]){in->matrix, in->matrix, in->matrix}, NULL);
}

static tlf_array *convolve(const tour_inputs *in)
{
    tlf_array *images = tlf_reshape(in->matrix, 3, (int64_t[]){4, SIDE / 2, SIDE / 2});
    return tlf_conv2d(images, tlf_reshape(tlf_slice(in->line, 0, 0, 72, 1), 4, (int64_t[]){2, 4, 3, 3}), NULL);
}

/* The first is too long for one pass. Of the two primes, one takes a convolution and the other direct sums. */
static tlf_array *transform(const tour_inputs *in)
{
    tlf_array *spectrum = tlf_fft(tlf_rfft(in->line, 0, NULL), 0, TLF_OPTS(tlf_fft_opts, .length = 521));
    return tlf_fft(spectrum, 0, TLF_OPTS(tlf_fft_opts, .length = 37));
}

/* A narrow filter in chunks, then one whose state is too long for registers, and then a change of rate. */
static tlf_array *filter_lines(const tour_inputs *in)
{
    static const double NARROW[] = {0.001, 0, 0, 1, -0.999, 0}, ECHO[70] = {1, [69] = -0.5};
    tlf_array *start = tlf_slice(in->line, 0, 0, 2, 1), *smooth;
    tlf_sosfilt_from(in->line, tlf_expand_dims(start, 0), 0, 1, NARROW, &smooth, NULL, NULL);
    return tlf_upfirdn(tlf_lfilter(tlf_slice(smooth, 0, 0, LENGTH, 100), 0, 1, ECHO, 70, ECHO, NULL), start, 3, 2, 0,
                       NULL);
}

/* Each of these stays on the chip. The matrices are tall, so they take a QR before their singular values. */
static tlf_array *factor_small(const tour_inputs *in)
{
    tlf_array *stack = tlf_reshape(tlf_slice(in->line, 0, 0, 36, 1), 3, (int64_t[]){3, 4, 3}), *vh;
    tlf_svd(stack, NULL, NULL, &vh, NULL);
    return tlf_solve(vh, tlf_cholesky(tlf_matmul(vh, tlf_swap_axes(vh, 1, 2)), NULL));
}

/* Too tall for the chip, and wider than a panel. */
static tlf_array *factor_in_panels(const tour_inputs *in)
{
    tlf_array *packed;
    tlf_lu_factor(tlf_reshape(tlf_slice(in->line, 0, 0, 65 * 33, 1), 2, (int64_t[]){65, 33}), &packed, NULL);
    return packed;
}

/* The least side that is reduced to a tridiagonal matrix, which takes two launches for each row. */
static tlf_array *eigenvalues(const tour_inputs *in)
{
    tlf_array *values;
    tlf_eigh(tlf_slice(tlf_slice(in->matrix, 0, 0, 33, 1), 1, 0, 33, 1), &values, NULL, NULL);
    return values;
}

static tlf_array *own_kernel(const tour_inputs *in)
{
    static const char SOURCE[] =
        "#include <tilefire/collectives.cl>\n"
        "kernel void sums(global const float *x, global float *out, local float *scratch) {\n"
        "    out[get_global_id(0)] = group_float_add_scan_inclusive(x[get_global_id(0)], scratch);\n"
        "}";
    tlf_kernel *kernel = tlf_kernel_build(in->context, SOURCE, "sums", 0, NULL);
    tlf_array *out = tlf_empty(in->context, TLF_F32, 1, (int64_t[]){SIDE * SIDE});
    tlf_status status = tlf_kernel_run(kernel, 1, (int64_t[]){SIDE * SIDE}, (int64_t[]){8}, 3,
                                       (tlf_array *[]){in->matrix, out, tlf_int(out, 8 * sizeof(float))});
    tlf_kernel_release(kernel);
    return if_ok(status, out);
}

static tlf_array *file(const tour_inputs *in)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.npy", in->folder, gettid());
    return tlf_save(path, in->line) == TLF_OK ? tlf_load(in->context, path) : NULL;
}

static tlf_array *text(const tour_inputs *in)
{
    char *printed = tlf_to_text(tlf_slice(in->line, 0, 0, 5, 1), NULL);
    tlf_array *x =
        printed ? tlf_from_host(in->context, TLF_U8, 1, (int64_t[]){(int64_t)strlen(printed)}, printed) : NULL;
    tlf_free(printed);
    return x;
}

static tlf_array *share(const tour_inputs *in)
{
    cl_mem memory;
    if (tlf_opencl_buffer(tlf_copy(in->line), &memory) != TLF_OK)
        return NULL;
    return tlf_opencl_share(in->context, memory, TLF_F32, 1, (int64_t[]){SIDE}, NULL, 3);
}

static tlf_array *pin_and_wait(const tour_inputs *in)
{
    float *pinned = tlf_pinned_alloc(in->context, LENGTH * sizeof *pinned);
    tlf_event *event = tlf_event_record(in->context);
    bool is_read = pinned && tlf_event_precede(event, in->context) == TLF_OK && tlf_event_wait(event) == TLF_OK &&
                   tlf_to_host(in->line, pinned, LENGTH * sizeof *pinned) == TLF_OK;
    tlf_array *x = is_read ? tlf_from_host(in->context, TLF_F32, 1, (int64_t[]){LENGTH}, pinned) : NULL;
    tlf_event_release(event);
    tlf_pinned_free(pinned);
    return x;
}

/* On a CPU, a buffer this large takes pages of the library's own. */
static tlf_array *large(const tour_inputs *in)
{
    tlf_array *start = tlf_slice(tlf_empty(in->context, TLF_F32, 1, (int64_t[]){1 << 20}), 0, 0, LENGTH, 1);
    return if_ok(tlf_assign(start, in->line), start);
}

const tour_stop TOUR[] = {
    {"map", map},
    {"function", function},
    {"assign", assign},
    {"transpose", transpose},
    {"patches", patches},
    {"reversed patches", reversed_patches},
    {"pad", pad},
    {"reduce", reduce},
    {"centre rows", centre_rows},
    {"scan of a line", scan_line},
    {"scan of columns", scan_columns},
    {"own operators", own_operators},
    {"rolling", rolling},
    {"rolling median", rolling_median},
    {"stencil", stencil},
    {"blur", blur},
    {"deep filter", deep_filter},
    {"resample", resample},
    {"regions", regions},
    {"sparse by dense", sparse_by_dense},
    {"sparse by sparse", sparse_by_sparse},
    {"short sort", sort_short},
    {"long sort", sort_long},
    {"search", search},
    {"partition", partition},
    {"interp", interp},
    {"by key", by_key},
    {"count", count},
    {"weigh", weigh},
    {"scatter", scatter},
    {"draw", draw},
    {"sample", sample},
    {"permute", permute},
    {"matmul", matmul},
    {"convolve", convolve},
    {"transform", transform},
    {"filter lines", filter_lines},
    {"factor small", factor_small},
    {"factor in panels", factor_in_panels},
    {"eigenvalues", eigenvalues},
    {"own kernel", own_kernel},
    {"file", file},
    {"text", text},
    {"share", share},
    {"pin and wait", pin_and_wait},
    {"large", large},
};
const int TOUR_LENGTH = sizeof TOUR / sizeof *TOUR;
