#include "workloads.h"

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
    tlf_array *difference = tlf_sub(x[0], x[1]);
    return tlf_sum(tlf_mul(difference, difference), TLF_AXIS(work->axis), NULL);
}

static tlf_array *run_multiply_add(const workload *work, tlf_array *const *x)
{
    (void)work;
    return tlf_add(tlf_mul(x[0], x[1]), x[2]);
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

#define EXACT 0.0
#define ROUNDED 1e-5

static const operation sum = {"reduce", 1, run_sum, expect_sum, .tolerance = ROUNDED};
static const operation argmax = {"reduce", 1, run_argmax, expect_argmax, .tolerance = EXACT};
static const operation variance = {"reduce", 1, run_variance, expect_variance, .tolerance = ROUNDED};
static const operation distance = {"reduce", 2, run_distance, expect_distance, .tolerance = ROUNDED};
static const operation multiply_add = {"map", 3, run_multiply_add, expect_multiply_add, .tolerance = ROUNDED};
static const operation scan = {"scan", 1, run_scan, expect_scan, .tolerance = ROUNDED};
static const operation transpose = {"transpose", 1, run_transpose, expect_transpose, .tolerance = EXACT};
static const operation in_place = {"transpose", 1, run_transpose_in_place, expect_transpose, .in_place = true};
static const operation untiled = {"transpose", 1, NULL, expect_transpose, .tolerance = EXACT};
static const operation unwrap = {"unwrap", 1, run_unwrap, expect_unwrap, .tolerance = EXACT};
static const operation wrap = {"wrap", 1, run_wrap, expect_wrap, .tolerance = ROUNDED};

int workloads_list(workload list[MAX_WORKLOADS], int64_t side)
{
    const int64_t s = side, n = side * side;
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
    };
    _Static_assert(COUNT_OF(all) <= MAX_WORKLOADS, "raise MAX_WORKLOADS");
    memcpy(list, all, sizeof all);
    return COUNT_OF(all);
}

void workload_inputs(const workload *work, const tlf_array *data, tlf_array *inputs[MAX_INPUTS])
{
    int64_t dims[2] = {work->rows, work->columns};
    if (work->operation == &wrap) {
        dims[0] = workload_patches(work, work->rows) * workload_patches(work, work->columns);
        dims[1] = (int64_t)work->window * work->window;
    }

    int64_t size = dims[0] * dims[1];
    for (int i = 0; i < work->operation->inputs; i++) {
        tlf_array *view = tlf_reshape(tlf_slice(data, 0, i * size, (i + 1) * size, 1), 2, dims);
        inputs[i] = work->operation->in_place ? tlf_copy(view) : view;
    }
}
