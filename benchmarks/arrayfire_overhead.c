/* What a call costs through ArrayFire's API beside the native one, on small arrays, with its result's release. */
#include <stdio.h>
#include <stdlib.h>

#include <arrayfire.h>
#include <tilefire/opencl.h>

#include <af/opencl.h>

#include "support.h"

enum { SIDE = 10, CALLS = 200, ROUNDS = 501 };

static tlf_context *context;
static tlf_array *x;
static af_array a;

/* `theirs` puts its result in `out`. */
#define PAIR(name, native, theirs)                \
    static void name##_native(void)               \
    {                                             \
        tlf_array *out = native;                  \
        require(out ? TLF_OK : tlf_error_code()); \
        tlf_release(out);                         \
    }                                             \
    static void name##_layer(void)                \
    {                                             \
        af_array out = NULL;                      \
        if ((theirs) != AF_SUCCESS)               \
            die("%s failed", #theirs);            \
        af_release_array(out);                    \
    }

PAIR(add, tlf_add(x, x), af_add(&out, a, a, false))
PAIR(sine, tlf_sin(x), af_sin(&out, a))
PAIR(constant, tlf_full(context, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, 3),
     af_constant(&out, 3, 2, (dim_t[]){SIDE, SIDE}, f32))
PAIR(index, tlf_slice(x, 0, 2, 5, 1), af_index(&out, a, 2, (af_seq[]){af_span, {2, 4, 1}}))
PAIR(sum, tlf_sum(x, TLF_AXIS(1), NULL), af_sum(&out, a, 0))
PAIR(scan, tlf_scan(x, TLF_SUM, 0, NULL), af_accum(&out, a, 1))
PAIR(transpose, tlf_transpose(x, NULL), af_transpose(&out, a, false))
PAIR(unwrap, tlf_unwrap(x, 3, 3, NULL), af_unwrap(&out, a, 3, 3, 1, 1, 0, 0, true))
PAIR(sort, tlf_sort(x, 1, NULL), af_sort(&out, a, 0, true))
PAIR(matmul, tlf_matmul(x, x), af_matmul(&out, a, a, AF_MAT_NONE, AF_MAT_NONE))

static const struct {
    const char *name;
    void (*native)(void), (*layer)(void);
} PAIRS[] = {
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
};

static double microseconds_each(void (*call)(void))
{
    double start = now_ms();
    for (int i = 0; i < CALLS; i++)
        call();
    require(tlf_sync(context));
    return (now_ms() - start) * 1000 / CALLS;
}

int main(void)
{
    /* Both use one queue, so that they meet the same driver's threads. */
    cl_command_queue queue;
    float *values = random_floats(SIDE * SIDE);
    if (afcl_get_queue(&queue, false) || af_create_array(&a, values, 2, (dim_t[]){SIDE, SIDE}, f32))
        die("the layer could not start");
    context = tlf_opencl_open(queue, NULL);
    x = tlf_from_host(context, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, values);
    require(tlf_eval(x));
    free(values);

    printf("%s, %d x %d, microseconds, medians of %d rounds that take turns\n", tlf_context_device(context)->name, SIDE,
           SIDE, ROUNDS);
    printf("%-14s%8s%8s%8s\n", "", "native", "layer", "added");
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        double native[ROUNDS], layer[ROUNDS], added[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            native[round] = microseconds_each(PAIRS[i].native);
            layer[round] = microseconds_each(PAIRS[i].layer);
            added[round] = layer[round] - native[round];
        }
        printf("%-14s%8.2f%8.2f%8.2f\n", PAIRS[i].name, median(native, ROUNDS), median(layer, ROUNDS),
               median(added, ROUNDS));
    }
    af_release_array(a);
    tlf_release(x);
    tlf_close(context);
    return 0;
}
