/* What every engine of products must do, and what CLBlast needs besides. A process takes seconds to build CLBlast's
 * kernels for a type, so few tests hold many cases. */
#include <pthread.h>

#include <clblast_c.h>

#include <tilefire/opencl.h>

#include "backend/traits.h"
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
    EXPECT_OK(tlf_eval(c));
    cr_expect_eq(stats_of(fixture).launches, launches + 1);
    EXPECT_TENSOR(c, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 30), DIMS(20, 20)));
}

/* A BLAS would narrow these offsets and sizes, if its reach were so short. */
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
    tlf_context *tight = tlf_open(TLF_OPTS(tlf_open_opts, .memory_limit = 4L * SIDE * SIDE * sizeof(float),
                                           .products = context_traits(fixture)->products));
    tlf_array *x = tlf_full(tight, TLF_F32, 2, (int64_t[]){SIDE, SIDE}, 2);
    EXPECT_TENSOR(tlf_select(tlf_matmul(x, x), 0, -1), tensor_broadcast(TENSOR(TLF_F32, RANK_0, 4 * SIDE), DIMS(SIDE)));
    tlf_close(tight);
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

static void check_loosely_aligned_memory(void)
{
    name_case("host memory that is aligned to 16 bytes only");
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

static void open_with(tlf_products engine)
{
    skip_if_small();
    fixture_open(&(setup){"default", .general = true});
    context_traits(fixture)->products = engine;
    if (engine == TLF_PRODUCTS_OPENBLAS && !context_traits(fixture)->is_cpu)
        cr_skip_test("OpenBLAS needs a CPU");
}

static void check_f32(void)
{
    check_threads_on_a_cold_cache();
    check_views();
    check_past_its_reach();
    check_gemm(TLF_F32, DENSE, 2, 0);
    check_gemm(TLF_F32, CROPPED, -1, 0);
    check_gemm(TLF_F32, PERMUTED, 0.5, 3);
    check_gemm(TLF_F32, REVERSED, 1, -1);
    check_overlap();
    check_large_batch();
    check_long_sums();
    check_memory_limit();
    check_loosely_aligned_memory();
}

static void check_other_types(void)
{
    for (tlf_dtype type = TLF_F16; type <= TLF_C128; type++) {
        if (type == TLF_F32 || !fixture_has(type))
            continue;
        check_gemm(type, OFFSET, is_complex(type) ? 2 - I : 2, 0.5);
        if (suite_is_full())
            check_product(type, DIMS(3, 33, 17), PERMUTED, DIMS(3, 17, 21), OFFSET);
    }
}

static void check_engine(tlf_products engine)
{
    skip_if_quick();
    open_with(engine);
    check_f32();
    check_other_types();
    fixture_close();
}

Test(engines, tiled)
{
    check_engine(TLF_PRODUCTS_TILED);
}

Test(engines, clblast)
{
    check_engine(TLF_PRODUCTS_CLBLAST);
}

Test(engines, openblas)
{
    check_engine(TLF_PRODUCTS_OPENBLAS);
}

Test(engines, a_cpu_multiplies_floats_with_no_build_and_no_copy)
{
    open_with(TLF_PRODUCTS_OPENBLAS);
    context_traits(fixture)->products = TLF_PRODUCTS_AUTO;
    tensor a = tensor_random(TLF_F32, DIMS(2, 33, 17)), b = tensor_random(TLF_F32, DIMS(2, 17, 21));
    EXPECT_TENSOR(tlf_matmul(to_device(a), to_device(b)), reference_matmul(a, b));
    cr_expect(stats_of(fixture).builds == 0 && stats_of(fixture).buffers_in_use == 3);
    fixture_close();
}

static void *multiply_often(void *ones)
{
    float corner = 40;
    for (int i = 0; i < 2000 && corner == 40; i++) {
        tlf_scope *scope = tlf_scope_open();
        corner = 0;
        tlf_to_host(tlf_select(tlf_select(tlf_matmul(ones, ones), 0, -1), 0, -1), &corner, sizeof corner);
        tlf_scope_close(scope);
    }
    return corner == 40 ? ones : NULL;
}

Test(engines, threads_may_share_what_openblas_maps)
{
    open_with(TLF_PRODUCTS_OPENBLAS);
    tlf_array *ones = filled(TLF_F32, DIMS(40, 40), 1);
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, multiply_often, ones), 0);
    for (int i = 0; i < 4; i++) {
        void *right;
        pthread_join(threads[i], &right);
        cr_expect(right);
    }
    fixture_close();
}

/* The small kernel of one type, which is all that the quick suite can afford. */
Test(clblast, can_be_chosen)
{
    open_with(TLF_PRODUCTS_CLBLAST);
    check_product(TLF_F32, DIMS(3, 33, 17), DENSE, DIMS(3, 17, 21), DENSE);
    cr_expect_eq(stats_of(fixture).builds, 0);
    fixture_close();
}

/* CLBlast's own parameters for an RTX 3080 are of this kind. */
Test(clblast, parameters_that_give_wrong_products_are_replaced)
{
    skip_if_quick();
    open_with(TLF_PRODUCTS_CLBLAST);
    const char *names[] = {"MWG", "NWG", "KWG", "KWI", "MDIMC", "NDIMC", "MDIMA", "NDIMB",
                           "VWM", "VWN", "SA",  "SB",  "STRM",  "STRN",  "GEMMK", "KREG"};
    const size_t faulty[] = {128, 32, 1, 1, 8, 8, 8, 8, 2, 4, 0, 0, 0, 0, 1, 4};
    cr_assert_eq(CLBlastOverrideParameters(tlf_opencl_device(fixture), "Xgemm", CLBlastPrecisionSingle, COUNT_OF(names),
                                           names, faulty),
                 CLBlastSuccess);
    enum { M = 1500, K = 1400, N = 1300 };
    tlf_array *rows = tlf_expand_dims(tlf_arange(fixture, TLF_F32, 0, M, 1), 1),
              *columns = tlf_arange(fixture, TLF_F32, 0, N, 1);
    columns = tlf_remainder(columns, tlf_int(columns, 7));
    tlf_array *product =
        tlf_matmul(tlf_broadcast_to(rows, 2, (int64_t[]){M, K}), tlf_broadcast_to(columns, 2, (int64_t[]){K, N}));
    tlf_array *expected = tlf_mul(tlf_mul(rows, columns), tlf_int(rows, K));
    EXPECT_SCALAR(tlf_count_nonzero(tlf_not_equal(product, expected), TLF_ALL_AXES, NULL), TLF_I64, 0);
    fixture_close();
}
