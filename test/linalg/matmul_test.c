/* The products that are fused sums. Those of larger matrices are in engines_test.c and tiled_test.c. */
#include "backend/traits.h"
#include "harness/sweep.h"
#include "linalg/products_reference.h"

static const struct problem {
    extent a, b;
} problems[] = {
    {EXTENT(3, 2, 5), EXTENT(1, 5, 3)},
    {EXTENT(37, 301), EXTENT(301, 1)},
    {EXTENT(4, 0), EXTENT(0, 3)},
    {EXTENT(0, 2, 3), EXTENT(1, 3, 2)},
};

static void run(const trial *t)
{
    for (const struct problem *problem = problems; problem < problems + COUNT_OF(problems); problem++) {
        trial_begin(t, problem->a, text("matmul by %s", extent_text(problem->b)));
        tensor a = tensor_random(t->type, problem->a), b = tensor_random(t->type, problem->b);
        tlf_array *c = tlf_matmul(trial_input(a, t->layout)->array, trial_input(b, DENSE)->array);
        EXPECT_TENSOR(c, reference_matmul(a, b));
        expect_row_major(c);
        trial_end();
    }
}

static const sweep fused_products = {
    .operation_count = 1,
    .option_count = 1,
    .path_count = 1,
    .quick = BY_PATH,
    .untiled = true,
    .run = run,
};

UNTILED_SWEEP(matmul, fused_products)

DEVICE_TEST(matmul, a_transposed_matrix_times_a_strided_vector)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(2, 3), 1, 7, 5, 2, 2, 3.2);
    tlf_array *b = tlf_slice(ARRAY(TLF_F32, DIMS(4), 0.5, 9, 9, 0.5), 0, 0, 4, 3);
    EXPECT_TENSOR(tlf_matmul(tlf_swap_axes(a, 0, 1), b), tensor_within(TENSOR(TLF_F32, DIMS(3), 1.5, 4.5, 4.1), 1e-6));
}

DEVICE_TEST(matmul, the_largest_rank)
{
    tensor a = tensor_random(TLF_F32, DIMS(2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3));
    tensor b = tensor_random(TLF_F32, DIMS(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 2));
    EXPECT_TENSOR(tlf_matmul(to_device(a), to_device(b)), reference_matmul(a, b));
}

DEVICE_TEST(matmul, contractions)
{
    skip_if_small();
    tlf_array *a = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4), *v = ARRAY(TLF_F32, DIMS(2), 1, 10);
    tlf_array *z = ARRAY(TLF_C64, DIMS(2), 1 + 2 * I, 3 * I);
    EXPECT_ARRAY(tlf_dot(a, v), TLF_F32, DIMS(2), 21, 43);
    EXPECT_ARRAY(tlf_outer(v, v), TLF_F32, DIMS(2, 2), 1, 10, 10, 100);
    EXPECT_SCALAR(tlf_tensordot(a, a, 2, (int[]){0, 1}, (int[]){1, 0}), TLF_F32, 29);
    EXPECT_TENSOR(tlf_vecdot(z, z, 0), tensor_within(TENSOR(TLF_C64, RANK_0, 14), 0));
    EXPECT_OK(tlf_gemm(a, tlf_int(a, 2), a, a, tlf_int(a, -1)));
    EXPECT_ARRAY(a, TLF_F32, DIMS(2, 2), 13, 18, 27, 40);
}

FULL_TEST(matmul, gemm_sums_as_wide_as_its_output)
{
    skip_if_small();
    tlf_array *bytes = ARRAY(TLF_I8, DIMS(2), 100, 100), *wide = ARRAY(TLF_I32, RANK_0, 0);
    EXPECT_OK(tlf_gemm(wide, tlf_int(wide, 1), bytes, bytes, tlf_int(wide, 0)));
    EXPECT_SCALAR(wide, TLF_I32, 20000);

    tlf_array *a = ARRAY(TLF_F16, DIMS(1), 256), *c = ARRAY(TLF_F16, RANK_0, 32800);
    EXPECT_OK(tlf_gemm(c, tlf_int(c, 1), a, a, tlf_int(c, -2))); /* both terms are past f16 */
    EXPECT_SCALAR(c, TLF_F16, -64);
}

DEVICE_TEST(matmul, broadcasts_of_shared_memory_are_not_stored)
{
    skip_if_small();
    if (!context_traits(fixture)->is_cpu)
        cr_skip_test("only a CPU shares host memory");
    fixture_specialise(true);
    enum { COUNT = 128, LENGTH = 32 };
    static float ones[COUNT * LENGTH];
    for (int i = 0; i < COUNT_OF(ones); i++)
        ones[i] = 1;
    tlf_array *x = tlf_share_host(fixture, TLF_F32, 2, (int64_t[]){COUNT, LENGTH}, ones);
    tlf_array *products = tlf_vecdot(tlf_expand_dims(x, 1), x, -1), *found = tlf_isin(x, tlf_select(x, 0, 0));
    cr_expect_lt(stats_of(fixture).peak_bytes, sizeof(float) * COUNT * COUNT * 2);
    EXPECT_TENSOR(products, tensor_broadcast(TENSOR(TLF_F32, RANK_0, LENGTH), DIMS(COUNT, COUNT)));
    EXPECT_TENSOR(found, tensor_broadcast(TENSOR(TLF_BOOL, RANK_0, 1), DIMS(COUNT, LENGTH)));
}

DEVICE_TEST(matmul, mismatched_shapes_are_both_shown)
{
    tlf_array *a = filled(TLF_F32, DIMS(2, 3), 1), *b = filled(TLF_F32, DIMS(4, 5), 1), *one = tlf_int(a, 1);
    tlf_array *stack = filled(TLF_F32, DIMS(2, 3, 3), 1), *taller = filled(TLF_F32, DIMS(5, 3, 3), 1);
    tlf_array *whole = filled(TLF_I32, DIMS(2, 3, 3), 1), *filters = filled(TLF_F32, DIMS(1, 4, 2, 2), 1);
    EXPECT_REFUSED(tlf_matmul(a, b), TLF_ERROR_VALUE, "matmul", "(2, 3)", "(4, 5)");
    EXPECT_REFUSED(tlf_matmul(stack, taller), TLF_ERROR_VALUE, "matmul", "(2, 3, 3)", "(5, 3, 3)");
    EXPECT_REFUSED(tlf_dot(a, b), TLF_ERROR_VALUE, "dot", "(2, 3)", "(4, 5)");
    EXPECT_REFUSED(tlf_vecdot(a, b, -1), TLF_ERROR_VALUE, "vecdot", "(2, 3)", "(4, 5)");
    EXPECT_REFUSED(tlf_conv2d(stack, filters, NULL), TLF_ERROR_VALUE, "conv2d", "(2, 3, 3)", "(1, 4, 2, 2)");
    EXPECT_REFUSED(tlf_gemm(b, one, stack, stack, one), TLF_ERROR_VALUE, "gemm", "(2, 3, 3)", "(4, 5)");
    EXPECT_REFUSED(tlf_gemm(whole, one, stack, stack, one), TLF_ERROR_TYPE, "gemm", "f32", "i32");
    EXPECT_REFUSED(tlf_gemm(stack, a, stack, stack, one), TLF_ERROR_TYPE, "gemm", "alpha", "weak");
}
