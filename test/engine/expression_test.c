/* Elementwise results are lazy, and nobody can tell. */
#include "elementwise/elementwise_reference.h"
#include "harness/expect.h"

FULL_TEST(fusion, does_not_contract_a_multiply_and_an_add)
{
    tlf_array *a = filled(TLF_F32, DIMS(67), 0.1), *b = filled(TLF_F32, DIMS(67), 0.1);
    EXPECT_TENSOR(tlf_sub(tlf_mul(a, a), tlf_mul(b, b)), tensor_zeros(TLF_F32, DIMS(67)));
}

DEVICE_TEST(fusion, does_not_contract_into_a_sum)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(2), 0.1, 0.1), *b = ARRAY(TLF_F32, DIMS(2), 0.1, -0.1);
    EXPECT_SCALAR(tlf_sum(tlf_mul(a, b), TLF_ALL_AXES, NULL), TLF_F32, 0);
}

FULL_TEST(fusion, signed_overflow_wraps)
{
    tlf_array *x = filled(TLF_I32, DIMS(67), INT32_MAX);
    EXPECT_TENSOR(tlf_greater(tlf_add(x, tlf_int(x, 1)), x), tensor_zeros(TLF_BOOL, DIMS(67)));
}

FULL_TEST(fusion, rounds_each_step_to_its_type)
{
    const tlf_dtype types[] = {TLF_I8, TLF_U16, TLF_F16, TLF_F32};
    const formula steps[] = {MUL, ADD, MUL, SUB, MAXIMUM, ADD};
    for (int i = 0; i < COUNT_OF(types); i++) {
        name_case("%s", tlf_dtype_name(types[i]));
        tensor operand = tensor_random(types[i], DIMS(203)), stepwise = tensor_random(types[i], DIMS(203));
        tlf_array *x = to_device(operand), *fused = to_device(stepwise);
        for (int step = 0; step < COUNT_OF(steps); step++) {
            fused = formula_call(steps[step], fused, x);
            stepwise = reference_formula(steps[step], stepwise, operand);
        }
        EXPECT_TENSOR(fused, stepwise);
    }
}

FULL_TEST(fusion, a_chain_is_one_launch_and_is_evaluated_once)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, 2, 3);
    tlf_array *y = tlf_abs(tlf_sub(tlf_mul(x, x), tlf_real(x, 5)));
    cr_assert_eq(tlf_sync(fixture), TLF_OK);
    cr_expect_eq(stats_of(fixture).launches, 0);
    cr_assert_eq(tlf_eval(y), TLF_OK);
    cr_expect_eq(stats_of(fixture).launches, 1);
    EXPECT_ARRAY(y, TLF_F32, DIMS(3), 4, 1, 4);
    cr_expect_eq(stats_of(fixture).launches, 1);
}

FULL_TEST(fusion, a_reduction_makes_no_temporary)
{
    enum { COUNT = 1 << 17 }; /* less than this is stored first, so as to share a program */
    tlf_array *difference = tlf_sub(filled(TLF_F32, DIMS(COUNT), 5), filled(TLF_F32, DIMS(COUNT), 3));
    uint64_t inputs = stats_of(fixture).bytes_in_use;
    EXPECT_SCALAR(tlf_sum(tlf_mul(difference, difference), TLF_ALL_AXES, NULL), TLF_F32, 4 * COUNT);
    cr_expect_lt(stats_of(fixture).peak_bytes, inputs + COUNT * sizeof(float));
}

FULL_TEST(fusion, changing_scalars_and_sizes_compiles_nothing_new)
{
    for (int i = 0; i < 20; i++) {
        extent shape = DIMS(1001 + 2 * i);
        tlf_array *x = filled(TLF_F32, shape, 2);
        EXPECT_TENSOR(tlf_mul(x, tlf_real(x, i)), tensor_broadcast(TENSOR(TLF_F32, RANK_0, 2 * i), shape));
    }
    cr_expect_eq(stats_of(fixture).builds, 1);
}

DEVICE_TEST(fusion, a_result_ignores_later_writes)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
    tlf_array *y = tlf_add(x, tlf_int(x, 1)), *of_view = tlf_add(tlf_select(x, 0, 0), tlf_int(x, 1));
    cr_assert_eq(tlf_transpose_in_place(x, NULL), TLF_OK, "%s", tlf_error_message());
    EXPECT_ARRAY(y, TLF_F32, DIMS(2, 2), 2, 3, 4, 5);
    EXPECT_ARRAY(of_view, TLF_F32, DIMS(2), 2, 3);
    EXPECT_ARRAY(x, TLF_F32, DIMS(2, 2), 1, 3, 2, 4);
}

FULL_TEST(fusion, a_write_to_a_lazy_array_reaches_its_views_only)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
    tlf_array *y = tlf_neg(x), *view = tlf_select(y, 0, 0), *reader = tlf_neg(y);
    cr_assert_eq(tlf_transpose_in_place(y, NULL), TLF_OK, "%s", tlf_error_message());
    EXPECT_ARRAY(view, TLF_F32, DIMS(2), -1, -3);
    EXPECT_ARRAY(reader, TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
    EXPECT_ARRAY(x, TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
}

FULL_TEST(fusion, an_array_meets_its_own_transpose)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4), *lazy = tlf_neg(x);
    EXPECT_ARRAY(tlf_add(x, tlf_swap_axes(x, 0, 1)), TLF_F32, DIMS(2, 2), 2, 5, 5, 8);
    EXPECT_ARRAY(tlf_add(lazy, tlf_swap_axes(lazy, 0, 1)), TLF_F32, DIMS(2, 2), -2, -5, -5, -8);
}

FULL_TEST(fusion, reshapes_a_result_whose_operands_were_broadcast)
{
    tlf_array *table = tlf_add(ARRAY(TLF_I32, DIMS(2, 1), 10, 20), ARRAY(TLF_I32, DIMS(3), 1, 2, 3));
    tlf_array *tail = tlf_slice(tlf_reshape(table, 1, (int64_t[]){6}), 0, 1, TLF_EDGE, 2);
    EXPECT_ARRAY(tlf_neg(tail), TLF_I32, DIMS(3), -12, -21, -23);
}

DEVICE_TEST(fusion, a_result_outlives_its_operands)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2), 1, 2), *y = tlf_neg(x);
    tlf_release(x);
    poison_pool(tensor_zeros(TLF_F32, DIMS(2)));
    EXPECT_ARRAY(y, TLF_F32, DIMS(2), -1, -2);
}

FULL_TEST(fusion, a_thousand_steps)
{
    skip_if_small();
    tlf_array *t = tlf_keep(filled(TLF_F32, DIMS(5), 0)), *u = tlf_keep(filled(TLF_F32, DIMS(5), 0));
    for (int step = 0; step < 1000; step++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_replace(&t, tlf_add(t, filled(TLF_F32, DIMS(5), 1)));
        tlf_replace(&u, tlf_add(u, t));
        tlf_scope_close(scope);
    }
    EXPECT_ARRAY(t, TLF_F32, DIMS(5), 1000, 1000, 1000, 1000, 1000);
    EXPECT_ARRAY(u, TLF_F32, DIMS(5), 500500, 500500, 500500, 500500, 500500);
    cr_expect_lt(stats_of(fixture).builds, 20, "the pieces of a steady loop should repeat");
    tlf_release(t);
    tlf_release(u);
}

static tlf_array *sum_of_ones(int count)
{
    tlf_array *total = filled(TLF_F32, DIMS(3), 1);
    for (int i = 1; i < count; i++)
        total = tlf_add(total, filled(TLF_F32, DIMS(3), 1));
    return total;
}

/* Each sum alone fits the 1024 bytes of arguments that a kernel is sure to have. */
DEVICE_TEST(fusion, joins_two_long_sums)
{
    EXPECT_ARRAY(tlf_add(sum_of_ones(46), sum_of_ones(46)), TLF_F32, DIMS(3), 92, 92, 92);
}

/* Written out as a tree, this would have 2^62 leaves. */
FULL_TEST(fusion, shared_operands_do_not_multiply)
{
    tlf_array *x = ARRAY(TLF_I64, DIMS(2), 1, -1);
    for (int i = 0; i < 62; i++)
        x = tlf_add(x, x);
    EXPECT_ARRAY(x, TLF_I64, DIMS(2), 0x1p62L, -0x1p62L);
}

FULL_TEST(fusion, a_small_part_of_a_vast_result_is_computed_alone)
{
    tlf_array *line = to_device(tensor_counting(TLF_I32, DIMS(300000)));
    tlf_array *table = tlf_sub(tlf_reshape(line, 2, (int64_t[]){-1, 1}), line);
    tlf_array *corner = tlf_slice(tlf_slice(table, 0, 7, 9, 1), 1, 0, 2, 1);
    EXPECT_ARRAY(tlf_transpose(corner, NULL), TLF_I32, DIMS(2, 2), 7, 8, 6, 7);

    int32_t value = 0;
    cr_expect_eq(tlf_to_host(tlf_select(tlf_select(table, 0, 5), 0, 1), &value, sizeof value), TLF_OK);
    cr_expect_eq(value, 4);
    cr_expect_lt(stats_of(fixture).peak_bytes, 4 << 20);
}
