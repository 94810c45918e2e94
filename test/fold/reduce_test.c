#include "backend/traits.h"
#include "fold/combine_reference.h"
#include "harness/expect.h"

#define SKIP_NAN TLF_OPTS(tlf_reduce_opts, .skip_nan = true)

DEVICE_TEST(reduce, nan_wins_unless_it_is_skipped)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(4), 1, NAN, 5, 0.1);
    EXPECT_SCALAR(tlf_min(x, TLF_ALL_AXES, NULL), TLF_F32, NAN);
    EXPECT_SCALAR(tlf_argmin(x, TLF_ALL_AXES, NULL), TLF_I64, 1);
    EXPECT_SCALAR(tlf_min(x, TLF_ALL_AXES, SKIP_NAN), TLF_F32, 0.1);
    EXPECT_SCALAR(tlf_argmin(x, TLF_ALL_AXES, SKIP_NAN), TLF_I64, 3);

    tlf_array *all_nan = filled(TLF_F32, DIMS(4), NAN);
    EXPECT_SCALAR(tlf_min(all_nan, TLF_ALL_AXES, NULL), TLF_F32, NAN);
    EXPECT_SCALAR(tlf_argmin(all_nan, TLF_ALL_AXES, NULL), TLF_I64, 0);
    EXPECT_SCALAR(tlf_min(all_nan, TLF_ALL_AXES, SKIP_NAN), TLF_F32, NAN);
    EXPECT_SCALAR(tlf_argmin(all_nan, TLF_ALL_AXES, SKIP_NAN), TLF_I64, 0);

    /* An infinity must not be mistaken for the identity. */
    tlf_array *infinite = ARRAY(TLF_F32, DIMS(4), NAN, NAN, INFINITY, INFINITY);
    EXPECT_SCALAR(tlf_min(infinite, TLF_ALL_AXES, SKIP_NAN), TLF_F32, INFINITY);
    EXPECT_SCALAR(tlf_argmin(infinite, TLF_ALL_AXES, SKIP_NAN), TLF_I64, 2);
}

/* A compensated sum turns an infinity into NaN unless it takes care. */
KERNEL_TEST(reduce, an_infinite_sum_stays_infinite)
{
    tensor x = tensor_random(TLF_F32, DIMS(3, 5001));
    x.values[7] = INFINITY;
    x.values[5001 + 4000] = -INFINITY;
    x.values[2 * 5001] = INFINITY;
    x.values[2 * 5001 + 5000] = -INFINITY;
    EXPECT_ARRAY(tlf_sum(to_device(x), TLF_AXIS(1), NULL), TLF_F32, DIMS(3), INFINITY, -INFINITY, NAN);
}

DEVICE_TEST(reduce, integers_are_summed_as_integers)
{
    tlf_array *x = ARRAY(TLF_I64, DIMS(2), 1LL << 62, 1);
    EXPECT_SCALAR(tlf_sum(x, TLF_ALL_AXES, NULL), TLF_I64, (1LL << 62) + 1);
    EXPECT_SCALAR(tlf_sum(x, TLF_ALL_AXES, SKIP_NAN), TLF_I64, (1LL << 62) + 1);
}

FULL_TEST(reduce, dtype_casts_each_element_first)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 0.75, 100.75, 100.75);
    EXPECT_SCALAR(tlf_sum(x, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .dtype = TLF_I8)), TLF_I8, 200 - 256);
}

FULL_TEST(reduce, ddof_past_the_count_divides_by_zero)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2), 1, 3);
    EXPECT_TENSOR(tlf_var(x, TLF_AXIS(0), TLF_OPTS(tlf_reduce_opts, .ddof = 1.5)),
                  tensor_within(TENSOR(TLF_F32, RANK_0, 4), 4 * step_error(TLF_F32)));
    EXPECT_SCALAR(tlf_var(x, TLF_AXIS(0), TLF_OPTS(tlf_reduce_opts, .ddof = 2)), TLF_F32, INFINITY);
    EXPECT_SCALAR(tlf_var(x, TLF_AXIS(0), TLF_OPTS(tlf_reduce_opts, .ddof = 5)), TLF_F32, INFINITY);
}

DEVICE_TEST(reduce, of_nothing)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 0), 0);
    EXPECT_ARRAY(tlf_sum(x, TLF_AXIS(1), NULL), TLF_F32, DIMS(2), 0, 0);
    EXPECT_ARRAY(tlf_prod(x, TLF_AXIS(1), NULL), TLF_F32, DIMS(2), 1, 1);
    EXPECT_ARRAY(tlf_mean(x, TLF_AXIS(1), NULL), TLF_F32, DIMS(2), NAN, NAN);
    EXPECT_ARRAY(tlf_all(x, TLF_AXIS(1), NULL), TLF_BOOL, DIMS(2), 1, 1);
    EXPECT_TENSOR(tlf_max(x, TLF_AXIS(0), NULL), tensor_zeros(TLF_F32, DIMS(0)));
}

FULL_TEST(reduce, ties_go_to_the_first_in_row_major_order_whatever_the_strides)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(2, 3), 0, 0, 9, 9, 0, 0);
    EXPECT_SCALAR(tlf_argmax(x, TLF_ALL_AXES, NULL), TLF_I64, 2);
    EXPECT_SCALAR(tlf_argmax(tlf_swap_axes(x, 0, 1), TLF_ALL_AXES, NULL), TLF_I64, 1);
    EXPECT_SCALAR(tlf_argmax(tlf_slice(x, 1, TLF_EDGE, TLF_EDGE, -1), TLF_ALL_AXES, NULL), TLF_I64, 0);
}

DEVICE_TEST(reduce, keeps_the_order_of_axes_in_memory)
{
    tlf_array *x = tlf_permute(filled(TLF_F32, DIMS(3, 4, 5), 1), 3, (int[]){2, 1, 0});
    tlf_array *sums = tlf_sum(x, TLF_AXIS(1), NULL);
    EXPECT_TENSOR(sums, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 4), DIMS(5, 3)));
    expect_row_major(tlf_swap_axes(sums, 0, 1));
}

DEVICE_TEST(reduce, refuses_bad_axes)
{
    tlf_array *x = filled(TLF_F32, DIMS(4, 5, 6), 1);
    for (fold_kind kind = FOLD_SUM; kind < FOLD_KINDS; kind++)
        EXPECT_REFUSED(reducers[kind].call(x, TLF_AXIS(7), NULL), TLF_ERROR_INDEX, reducers[kind].name, "7", "3");
    EXPECT_REFUSED(tlf_sum(x, TLF_AXIS(3), NULL), TLF_ERROR_INDEX, "sum", "3");
    EXPECT_REFUSED(tlf_sum(x, TLF_AXIS(-4), NULL), TLF_ERROR_INDEX, "sum", "-4", "3");
    EXPECT_REFUSED(tlf_sum(x, 0, NULL), TLF_ERROR_VALUE, "sum", "0", "TLF_AXIS");
    EXPECT_REFUSED(tlf_sum(x, 1, NULL), TLF_ERROR_VALUE, "sum", "1", "TLF_AXIS");
    EXPECT_REFUSED(tlf_sum(x, -1, NULL), TLF_ERROR_VALUE, "sum", "-1", "TLF_AXIS");
    EXPECT_REFUSED(tlf_sum(x, TLF_AXIS(1000), NULL), TLF_ERROR_INDEX, "sum", "3");
    EXPECT_REFUSED(tlf_sum(x, TLF_AXIS(2) | TLF_AXIS(-1), NULL), TLF_ERROR_VALUE, "sum", "2");
}

DEVICE_TEST(reduce, refuses_what_has_no_extreme)
{
    tlf_array *empty = filled(TLF_F32, DIMS(2, 0), 0);
    for (fold_kind kind = FOLD_MIN; kind <= FOLD_ARGMAX; kind++)
        EXPECT_REFUSED(reducers[kind].call(empty, TLF_AXIS(1), NULL), TLF_ERROR_VALUE, reducers[kind].name, "empty");
}

DEVICE_TEST(reduce, refuses_bad_types)
{
    tlf_array *x = filled(TLF_F32, DIMS(3), 1);
    EXPECT_REFUSED(tlf_mean(x, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .dtype = TLF_I32)), TLF_ERROR_TYPE, "mean",
                   "i32");
    EXPECT_REFUSED(tlf_sum(x, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .dtype = (tlf_dtype)99)), TLF_ERROR_TYPE, "sum",
                   "99");
}

FULL_TEST(reduce, no_part_of_a_product_overflows_before_the_whole)
{
    EXPECT_SCALAR(tlf_prod(to_device(tensor_counting(TLF_F32, DIMS(1000))), TLF_ALL_AXES, NULL), TLF_F32, 0);

    tensor x = tensor_zeros(TLF_F32, DIMS(4, 300)), running = tensor_zeros(TLF_F32, x.shape);
    for (int i = 0; i < x.size; i++) {
        const number factors[] = {i % 300 < 150 ? 0x1p-140 : 0x1p70, i % 300 < 150 ? 0x1p100 : 0x1p-100, 2, -0.5};
        x.values[i] = i % 300 == 299 && i < 300 ? 0 : factors[i / 300];
    }
    EXPECT_ARRAY(tlf_prod(to_device(x), TLF_AXIS(1), NULL), TLF_F32, DIMS(4), 0, 1, INFINITY, 0);

    for (int i = 0; i < x.size; i++) {
        x.values[i] = i % 300 == 0 ? 0x1p-149 : 2;
        running.values[i] = number_round(ldexpl(1, i % 300 - 149), TLF_F32);
    }
    EXPECT_TENSOR(tlf_scan(to_device(x), TLF_PROD, 1, NULL), running);
}

FULL_TEST(reduce, a_huge_value_does_not_turn_a_variance_into_nan)
{
    tensor x = tensor_zeros(TLF_F32, DIMS(3, 32));
    x.values[0] = 0x1p62;
    x.values[32] = 1e30;
    x.values[70] = INFINITY;
    EXPECT_TENSOR(tlf_var(to_device(x), TLF_AXIS(1), NULL),
                  tensor_within(TENSOR(TLF_F32, DIMS(3), 31 * 0x1p114, INFINITY, NAN), 1e-5));
}

/* As on a GPU that is told to run CPU-shaped kernels. */
Test(reduce, few_columns_with_little_private_memory)
{
    skip_if_quick();
    skip_if_small();
    fixture_open(setup_named("cpu"));
    context_traits(fixture)->private_bytes = 16 << 10;
    tensor x = tensor_random(TLF_F32, DIMS(64, 5));
    EXPECT_TENSOR(tlf_var(to_device(x), TLF_AXIS(0), NULL),
                  reference_reduce(FOLD_VAR, x, TLF_AXIS(0), &(tlf_reduce_opts){0}));
    fixture_close();
}

/* The host's processor picks one of the two ways. */
Test(reduce, long_axes_as_one_stream_or_several)
{
    skip_if_quick();
    skip_if_small();
    fixture_open(setup_named("cpu"));
    const fold_kind kinds[] = {FOLD_SUM, FOLD_ARGMAX};
    const tensor inputs[] = {tensor_random(TLF_F32, DIMS(3, 4099)), tensor_random(TLF_F32, DIMS(1, 200003)),
                             tensor_random(TLF_F32, DIMS(2, 30011, 3)), tensor_random(TLF_F32, DIMS(2, 41, 1031))};
    for (int streams = 3; streams <= 8; streams += 5) {
        context_traits(fixture)->core_streams = streams;
        for (int k = 0; k < COUNT_OF(kinds); k++) {
            for (int i = 0; i < COUNT_OF(inputs); i++) {
                name_case("%d streams, fold %d, input %d", streams, kinds[k], i);
                EXPECT_TENSOR(reducers[kinds[k]].call(to_device(inputs[i]), TLF_AXIS(1), NULL),
                              reference_reduce(kinds[k], inputs[i], TLF_AXIS(1), &(tlf_reduce_opts){0}));
            }
        }
    }
    fixture_close();
}

/* Many short rows have a kernel for each length, and leave their last few to another. */
Test(reduce, many_tiny_rows)
{
    skip_if_quick();
    skip_if_small();
    fixture_open(setup_named("cpu_streaming"));
    const fold_kind kinds[] = {FOLD_SUM, FOLD_ARGMAX, FOLD_VAR};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        tensor x = tensor_random(TLF_F32, DIMS(1003, 2 + 3 * i));
        EXPECT_TENSOR(reducers[kinds[i]].call(to_device(x), TLF_AXIS(1), NULL),
                      reference_reduce(kinds[i], x, TLF_AXIS(1), &(tlf_reduce_opts){0}));
    }
    fixture_close();
}
