/* What a call costs through ArrayFire's API beside the native one, with its result's release. Small arrays show the
 * layer's own time, and large ones, whose results are evaluated, would show a pass that it added. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include <arrayfire.h>
#include <tilefire/opencl.h>

#include <af/opencl.h>

#include "support.h"

enum { SMALL_SIDE = 10, LARGE_SIDE = 2048, MOST_ROUNDS = 501 };

static tlf_context *context;
static bool evaluates;
static long launches;

/* The same data on each side: a square matrix, its spectrum, one of its lines, and a sparse matrix of its shape. */
static tlf_array *x, *x_turned, *x_spectrum, *x_line;
static af_array a, a_spectrum, a_line;
static tlf_sparse *x_sparse;
static af_array a_sparse;

/* The layer keeps its context to itself, so launches are counted on their way to the driver. */
cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    static __typeof__(clEnqueueNDRangeKernel) *enqueue;
    if (!enqueue)
        *(void **)&enqueue = dlsym(RTLD_NEXT, __func__);
    launches++;
    return enqueue(command_queue, kernel, work_dim, global_work_offset, global_work_size, local_work_size,
                   num_events_in_wait_list, event_wait_list, event);
}

/* `theirs` puts its result in `out`. */
#define PAIR(name, native, theirs)                                             \
    static void name##_native(void)                                            \
    {                                                                          \
        tlf_array *out = native;                                               \
        require(!out ? tlf_error_code() : evaluates ? tlf_eval(out) : TLF_OK); \
        tlf_release(out);                                                      \
    }                                                                          \
    static void name##_layer(void)                                             \
    {                                                                          \
        af_array out = NULL;                                                   \
        if ((theirs) || (evaluates && af_eval(out)))                           \
            die("%s failed", #theirs);                                         \
        af_release_array(out);                                                 \
    }

PAIR(add, tlf_add(x, x), af_add(&out, a, a, false))
PAIR(sine, tlf_sin(x), af_sin(&out, a))
PAIR(constant, tlf_full(context, TLF_F32, 2, (int64_t[]){SMALL_SIDE, SMALL_SIDE}, 3),
     af_constant(&out, 3, 2, (dim_t[]){SMALL_SIDE, SMALL_SIDE}, f32))
PAIR(index, tlf_slice(x, 0, 2, 5, 1), af_index(&out, a, 2, (af_seq[]){af_span, {2, 4, 1}}))
PAIR(sum, tlf_sum(x, TLF_AXIS(1), NULL), af_sum(&out, a, 0))
PAIR(scan, tlf_scan(x, TLF_SUM, 0, NULL), af_accum(&out, a, 1))
PAIR(transpose, tlf_transpose(x, NULL), af_transpose(&out, a, false))
PAIR(unwrap, tlf_unwrap(x, 3, 3, NULL), af_unwrap(&out, a, 3, 3, 1, 1, 0, 0, true))
PAIR(sort, tlf_sort(x, 1, NULL), af_sort(&out, a, 0, true))
PAIR(matmul, tlf_matmul(x, x), af_matmul(&out, a, a, AF_MAT_NONE, AF_MAT_NONE))
PAIR(fft, tlf_fft(x_spectrum, 1, NULL), af_fft(&out, a_spectrum, 1, 0))
PAIR(ifft, tlf_ifft(x_spectrum, 1, NULL), af_ifft(&out, a_spectrum, 1.0 / LARGE_SIDE, 0))
PAIR(scaled_fft, tlf_fft(x_spectrum, 1, NULL), af_fft(&out, a_spectrum, 0.3, 0))
PAIR(real_fft, tlf_rfftn(x, 2, NULL, NULL), af_fft2_r2c(&out, a, 1, 0, 0))
PAIR(turned_matmul, tlf_matmul(x, x_turned), af_matmul(&out, a, a, AF_MAT_TRANS, AF_MAT_NONE))
PAIR(sparse_line, tlf_sparse_times_dense(x_sparse, x_line), af_matmul(&out, a_sparse, a_line, AF_MAT_NONE, AF_MAT_NONE))
PAIR(sparse_matrix, tlf_sparse_times_dense(x_sparse, x_turned), af_matmul(&out, a_sparse, a, AF_MAT_NONE, AF_MAT_NONE))

typedef struct call_pair {
    const char *name;
    void (*native)(void), (*layer)(void);
} call_pair;

static const call_pair SMALL_PAIRS[] = {
    {"af_add", add_native, add_layer},
    {"af_sin", sine_native, sine_layer},
    {"af_constant", constant_native, constant_layer},
    {"af_index", index_native, index_layer},
    {"af_sum", sum_native, sum_layer},
    {"af_accum", scan_native, scan_layer},
    {"af_transpose", transpose_native, transpose_layer},
    {"af_unwrap", unwrap_native, unwrap_layer},
    {"af_sort", sort_native, sort_layer},
    {"af_matmul", matmul_native, matmul_layer},
    {"af_fft", fft_native, fft_layer},
    {"sparse x vector", sparse_line_native, sparse_line_layer},
};

static const call_pair LARGE_PAIRS[] = {
    {"af_fft, factor 1", fft_native, fft_layer},
    {"af_ifft, factor 1/n", ifft_native, ifft_layer},
    {"af_fft, factor 0.3", scaled_fft_native, scaled_fft_layer},
    {"af_fft2_r2c", real_fft_native, real_fft_layer},
    {"af_matmul", matmul_native, matmul_layer},
    {"af_matmul, TRANS", turned_matmul_native, turned_matmul_layer},
    {"sparse x vector", sparse_line_native, sparse_line_layer},
    {"sparse x matrix", sparse_matrix_native, sparse_matrix_layer},
};

static void make_operands(int64_t side)
{
    float *values = random_floats(side * side);
    af_array thinned;
    x = tlf_from_host(context, TLF_F32, 2, (int64_t[]){side, side}, values);
    x_turned = tlf_swap_axes(x, 0, 1);
    x_line = tlf_from_host(context, TLF_F32, 1, &side, values);
    x_spectrum = tlf_fft(x, 1, NULL);
    if (af_create_array(&a, values, 2, (dim_t[]){side, side}, f32) ||
        af_create_array(&a_line, values, 1, (dim_t[]){side}, f32) || af_fft(&a_spectrum, a, 1, 0))
        die("the layer could not make its arrays");

    /* About four entries in a row. */
    for (int64_t i = 0; i < side * side; i++)
        values[i] = values[i] * (float)side < 4 ? 1 : 0;
    x_sparse = tlf_sparse_from_dense(tlf_swap_axes(tlf_from_host(context, TLF_F32, 2, tlf_dims(x), values), 0, 1));
    require(tlf_error_code());
    if (af_create_array(&thinned, values, 2, (dim_t[]){side, side}, f32) ||
        af_create_sparse_array_from_dense(&a_sparse, thinned, AF_STORAGE_CSR))
        die("the layer could not make its sparse array");
    af_release_array(thinned);
    free(values);
}

static double microseconds_each(void (*call)(void), int calls)
{
    double start = now_ms();
    for (int i = 0; i < calls; i++)
        call();
    require(tlf_sync(context));
    return (now_ms() - start) * 1000 / calls;
}

static long launches_of(void (*call)(void))
{
    long before = launches;
    call();
    return launches - before;
}

static void print_table(const call_pair *pairs, int count, int side, int calls, int rounds)
{
    tlf_scope *scope = tlf_scope_open();
    make_operands(side);
    printf("%s, %d x %d, microseconds, medians of %d rounds that take turns\n", tlf_context_device(context)->name, side,
           side, rounds);
    printf("%-20s%11s%11s%11s%11s\n", "", "native", "layer", "added", "launches");
    for (const call_pair *pair = pairs; pair < pairs + count; pair++) {
        double native[MOST_ROUNDS], layer[MOST_ROUNDS], added[MOST_ROUNDS];
        for (int round = 0; round < rounds; round++) {
            native[round] = microseconds_each(pair->native, calls);
            layer[round] = microseconds_each(pair->layer, calls);
            added[round] = layer[round] - native[round];
        }
        printf("%-20s%11.2f%11.2f%11.2f%7ld, %2ld\n", pair->name, median(native, rounds), median(layer, rounds),
               median(added, rounds), launches_of(pair->native), launches_of(pair->layer));
    }
    af_release_array(a);
    af_release_array(a_spectrum);
    af_release_array(a_line);
    af_release_array(a_sparse);
    tlf_scope_close(scope);
}

int main(void)
{
    /* Both use one queue, so that they meet the same driver's threads. */
    cl_command_queue queue;
    if (afcl_get_queue(&queue, false))
        die("the layer could not start");
    context = tlf_opencl_open(queue, NULL);

    print_table(SMALL_PAIRS, COUNT_OF(SMALL_PAIRS), SMALL_SIDE, 200, MOST_ROUNDS);
    evaluates = true;
    print_table(LARGE_PAIRS, COUNT_OF(LARGE_PAIRS), LARGE_SIDE, 1, 21);
    tlf_close(context);
    return 0;
}
