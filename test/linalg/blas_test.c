/* The products that reach CLBlast. A process takes seconds to build its kernels for a type, so few tests hold many
 * cases. */
#include <pthread.h>

#include <clblast_c.h>

#include <tilefire/opencl.h>

#include "backend/opencl/launch/tuning.h"
#include "harness/expect.h"
#include "harness/layout.h"
#include "linalg/products_reference.h"

static void check_product(tlf_dtype type, extent left, input_layout first, extent right, input_layout second)
{
    name_case("%s %s %s by %s %s", tlf_dtype_name(type), input_layout_name(first), extent_text(left),
              input_layout_name(second), extent_text(right));
    tensor a = tensor_random(type, left), b = tensor_random(type, right);
    placement placed[2] = {place(a, first), place(b, second)};
    tensor expected = reference_matmul(a, b);
    tlf_release(filled(type, expected.shape, NAN)); /* what the output's buffer held must not matter */
    EXPECT_TENSOR(tlf_matmul(placed[0].array, placed[1].array), expected);
    expect_intact(&placed[0]);
    expect_intact(&placed[1]);
}

static void check_views(void)
{
    for (int kind = 0; kind < LAYOUT_COUNT; kind++)
        check_product(TLF_F32, DIMS(3, 33, 17), (input_layout)kind, DIMS(3, 17, 21),
                      (input_layout)((kind + 4) % LAYOUT_COUNT));
    check_product(TLF_F32, DIMS(2, 1, 9, 17), OFFSET, DIMS(1, 3, 17, 21), CROPPED);
    check_product(TLF_F32, DIMS(4, 9, 17), DENSE, DIMS(1, 17, 21), DENSE);
    check_product(TLF_F32, DIMS(9, 9001), DENSE, DIMS(9001, 10), DENSE);
    check_product(TLF_F16, DIMS(33, 17), DENSE, DIMS(17, 21), DENSE);

    name_case("no copy");
    tlf_array *x = tlf_slice(tlf_slice(filled(TLF_F32, DIMS(40, 50), 1), 0, 3, 33, 1), 1, 1, 21, 1);
    uint64_t launches = stats_of(fixture).launches;
    tlf_array *c = tlf_matmul(tlf_swap_axes(x, 0, 1), x);
    cr_expect_eq(stats_of(fixture).launches, launches + 1);
    EXPECT_TENSOR(c, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 30), DIMS(20, 20)));
}

/* CLBlast would narrow these offsets and sizes, if its reach were so short. */
static void check_past_its_reach(void)
{
    int64_t reach = context_traits(fixture)->blas_reach;
    context_traits(fixture)->blas_reach = 60000;
    check_product(TLF_F32, DIMS(270, 140), CROPPED, DIMS(140, 130), PERMUTED);
    check_product(TLF_F32, DIMS(20, 300), DENSE, DIMS(300, 21), DENSE);
    check_product(TLF_F32, DIMS(7, 100, 100), OFFSET, DIMS(7, 100, 9), DENSE);
    context_traits(fixture)->blas_reach = reach;
}

static void check_gemm(tlf_dtype type, input_layout kind, number alpha, number beta)
{
    name_case("gemm into %s %s", input_layout_name(kind), tlf_dtype_name(type));
    tensor a = tensor_random(type, DIMS(19, 11)), b = tensor_random(type, DIMS(11, 23));
    tensor c = tensor_random(type, DIMS(19, 23)), expected = reference_matmul(a, b);
    for (int64_t i = 0; i < c.size; i++) {
        expected.values[i] = alpha * expected.values[i] + beta * c.values[i];
        expected.slack[i] *= cabsl(alpha) + cabsl(beta);
        c.values[i] = beta == 0 ? NAN : c.values[i];
    }
    placement out = place(c, kind);
    tlf_array *x = out.array, *earlier = tlf_positive(x);
    tlf_array *first = is_complex(type) ? tlf_complex(x, creal(alpha), cimag(alpha)) : tlf_real(x, creal(alpha));
    EXPECT_OK(tlf_gemm(x, first, to_device(a), to_device(b), tlf_real(x, creal(beta))));
    EXPECT_TENSOR(x, expected);
    EXPECT_TENSOR(earlier, c);
    placement_written(&out, to_host(x));
    expect_intact(&out);
}

static void check_overlap(void)
{
    name_case("gemm into its operand");
    tensor a = tensor_random(TLF_F32, DIMS(20, 20));
    tlf_array *x = to_device(a);
    EXPECT_OK(tlf_gemm(x, tlf_int(x, 1), x, x, tlf_int(x, 0)));
    EXPECT_TENSOR(x, reference_matmul(a, a));
}

/* Sums of small whole numbers are exact, so two lines of each result can be checked at little cost. */
static void check_large_batch(void)
{
    name_case("a batch that is past the kernel for small matrices");
    enum { SIDE = 1100 };
    tensor x = tensor_zeros(TLF_F32, DIMS(2, SIDE, SIDE)), expected = tensor_zeros(TLF_F32, DIMS(2, SIDE));
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = i % 7 + i % 11;
    for (int64_t i = 0; i < expected.size; i++)
        for (int64_t l = 0, first = i / SIDE * SIDE; l < SIDE; l++)
            expected.values[i] += x.values[(first + SIDE - 1) * SIDE + l] * x.values[(first + l) * SIDE + i % SIDE];
    tlf_array *a = place(x, OFFSET).array;
    tlf_release(filled(TLF_F32, x.shape, NAN));
    EXPECT_TENSOR(tlf_select(tlf_matmul(a, a), 1, -1), expected);
}

static void check_long_sums(void)
{
    name_case("long sums, and too many of them to be cut into a batch");
    tlf_array *x = tlf_broadcast_to(filled(TLF_F32, DIMS(50000), 0.1), 2, (int64_t[]){257, 50000});
    tlf_array *corner = tlf_select(tlf_select(tlf_matmul(x, tlf_swap_axes(x, 0, 1)), 0, -1), 0, -1);
    EXPECT_TENSOR(corner, tensor_within(TENSOR(TLF_F32, RANK_0, 500), 5e-5));
}

static void check_memory_limit(void)
{
    name_case("no room for padded copies of the whole");
    enum { SIDE = 1100 };
    tlf_context *tight = tlf_open(TLF_OPTS(tlf_open_opts, .memory_limit = 4L * SIDE * SIDE * sizeof(float)));
    tlf_array *x = tlf_full(tight, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, 2);
    EXPECT_TENSOR(tlf_select(tlf_matmul(x, x), 0, -1), tensor_broadcast(TENSOR(TLF_F32, RANK_0, 4 * SIDE), DIMS(SIDE)));
    tlf_close(tight);
}

static void check_conv2d(void)
{
    const patching p = {.stride = {2, 1}, .padding = {7, 2}, .dilation = {1, 2}};
    tensor images = tensor_random(TLF_F32, DIMS(3, 4, 11, 24)), filters = tensor_random(TLF_F32, DIMS(9, 4, 3, 3));
    tensor expected = reference_conv2d(images, filters, p);
    const int64_t patch_bytes = 4L * 9 * 4, counts[] = {0, 600, 50, 13}; /* all, images, rows, parts of rows */
    for (int i = 0; i < COUNT_OF(counts); i++) {
        name_case("conv2d, %d patches at a time", (int)counts[i]);
        const tlf_conv2d_opts *opts = TLF_OPTS(tlf_conv2d_opts, .stride = {2, 1}, .padding = {7, 2}, .dilation = {1, 2},
                                               .scratch_bytes = counts[i] * patch_bytes);
        EXPECT_TENSOR(tlf_conv2d(to_device(images), to_device(filters), opts), expected);
    }
}

static void *multiply_twos(void *corner)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = tlf_full(fixture, TLF_F32, 2, (int64_t[]){16, 16}, 2);
    tlf_to_host(tlf_select(tlf_select(tlf_matmul(x, x), 0, -1), 0, -1), corner, sizeof(float));
    tlf_scope_close(scope);
    return NULL;
}

static void check_threads_on_a_cold_cache(void)
{
    pthread_t threads[8];
    float corners[8] = {0};
    for (int i = 0; i < 8; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, multiply_twos, &corners[i]), 0);
    for (int i = 0; i < 8; i++) {
        pthread_join(threads[i], NULL);
        cr_expect_eq(corners[i], 64);
    }
}

FULL_TEST(blas, f32)
{
    skip_if_small();
    check_threads_on_a_cold_cache();
    check_views();
    check_past_its_reach();
    check_gemm(TLF_F32, DENSE, 2, 0);
    check_gemm(TLF_F32, CROPPED, -1, 0);
    check_gemm(TLF_F32, PERMUTED, 0.5, 3);
    check_gemm(TLF_F32, REVERSED, 1, -1);
    check_overlap();
    check_conv2d();
    check_large_batch();
    check_long_sums();
    check_memory_limit();
}

FULL_TEST(blas, other_types)
{
    skip_if_small();
    for (tlf_dtype type = TLF_F64; type <= TLF_C128; type++) {
        if (!fixture_has(type))
            continue;
        check_gemm(type, OFFSET, is_complex(type) ? 2 - I : 2, 0.5);
        if (suite_is_full())
            check_product(type, DIMS(3, 33, 17), PERMUTED, DIMS(3, 17, 21), OFFSET);
    }
}

FULL_TEST(blas, conv2d_bounds_its_scratch)
{
    skip_if_small();
    tlf_array *images = filled(TLF_F32, DIMS(8, 200, 200), 1), *filters = filled(TLF_F32, DIMS(1, 8, 5, 5), 1);
    uint64_t before = stats_of(fixture).bytes_in_use;
    tlf_array *out = tlf_conv2d(images, filters, TLF_OPTS(tlf_conv2d_opts, .scratch_bytes = 1 << 20));
    cr_expect_lt(stats_of(fixture).peak_bytes - before, 2 << 20); /* all the patches are 30 MB */
    EXPECT_TENSOR(out, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 200), DIMS(1, 196, 196)));
}

DEVICE_TEST(blas, conv2d_casts_only_its_patches)
{
    skip_if_small();
    tlf_array *images = filled(TLF_U8, DIMS(1, 1000, 1000), 3), *filters = filled(TLF_F32, DIMS(1, 1, 2, 2), 1);
    uint64_t before = stats_of(fixture).bytes_in_use;
    tlf_array *out = tlf_conv2d(images, filters, TLF_OPTS(tlf_conv2d_opts, .stride = {20, 20}));
    cr_expect_lt(stats_of(fixture).peak_bytes - before, 1 << 20); /* the image as f32 is 4 MB */
    EXPECT_TENSOR(out, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 12), DIMS(1, 50, 50)));
}

/* CLBlast's own parameters for an RTX 3080 are of this kind. */
FULL_TEST(blas, parameters_that_give_wrong_products_are_replaced)
{
    skip_if_small();
    const size_t faulty[] = {128, 32, 1, 1, 8, 8, 8, 8, 2, 4, 0, 0, 0, 0, 1, 4};
    check_product(TLF_F32, DIMS(33, 17), DENSE, DIMS(17, 21), DENSE); /* at which the library offers its own */
    cr_assert_eq(CLBlastOverrideParameters(tlf_opencl_device(fixture), "Xgemm", CLBlastPrecisionSingle, GEMM_PARAMETERS,
                                           (const char **)GEMM_PARAMETER_NAMES, faulty),
                 CLBlastSuccess);
    enum { M = 1500, K = 1400, N = 1300 };
    tlf_array *rows = tlf_expand_dims(tlf_arange(fixture, TLF_F32, 0, M, 1), 1),
              *columns = tlf_arange(fixture, TLF_F32, 0, N, 1);
    columns = tlf_remainder(columns, tlf_int(columns, 7));
    tlf_array *product =
        tlf_matmul(tlf_broadcast_to(rows, 2, (int64_t[]){M, K}), tlf_broadcast_to(columns, 2, (int64_t[]){K, N}));
    tlf_array *expected = tlf_mul(tlf_mul(rows, columns), tlf_int(rows, K));
    EXPECT_SCALAR(tlf_count_nonzero(tlf_not_equal(product, expected), TLF_ALL_AXES, NULL), TLF_I64, 0);
}

FULL_TEST(blas, takes_host_memory_that_is_aligned_to_16_bytes_only)
{
    skip_if_small();
    enum { SIDE = 1024 };
    float *values = (float *)(((uintptr_t)scratch(SIDE * SIDE * sizeof(float) + 256) | 127) + 17);
    for (int i = 0; i < SIDE * SIDE; i++)
        values[i] = 1;
    cl_mem memory =
        clCreateBuffer(tlf_opencl_context(fixture), CL_MEM_USE_HOST_PTR, SIDE * SIDE * sizeof(float), values, NULL);
    tlf_array *x = tlf_opencl_share(fixture, memory, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, NULL, 0), *ones = tlf_copy(x);
    clReleaseMemObject(memory);
    EXPECT_SCALAR(tlf_min(tlf_matmul(x, x), TLF_ALL_AXES, NULL), TLF_F32, SIDE);
    EXPECT_OK(tlf_gemm(x, tlf_int(x, 2), ones, ones, tlf_int(x, 1)));
    EXPECT_OK(tlf_opencl_reclaim(x));
    EXPECT_OK(tlf_assign(x, tlf_add(ones, ones)));
    EXPECT_SCALAR(tlf_max(x, TLF_ALL_AXES, NULL), TLF_F32, 2);
}
