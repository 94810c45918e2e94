#include "fold/rolling_reference.h"
#include "harness/expect.h"

#define DDOF(value) TLF_OPTS(tlf_rolling_opts, .ddof = (value))

/* The last `width` values, once there are so many. */
static tlf_array *trailing(const tlf_array *x, tlf_op op, int64_t width, const tlf_rolling_opts *opts)
{
    return tlf_rolling(x, op, 0, width - 1, 0, width, opts);
}

FULL_TEST(rolling, a_deviation_forgets_values_that_have_left)
{
    tlf_dtype type = fixture_type(TLF_F64);
    tlf_array *spiked = trailing(ARRAY(type, DIMS(5), 1200, 1.3e17, 1.5e17, 1995, 1990), TLF_STD, 2, DDOF(1));
    expect_same("the last", tensor_row(to_host(spiked), 4),
                tensor_within(TENSOR(type, RANK_0, sqrtl(12.5L)), 4 * step_error(type)));

    tensor x = tensor_zeros(type, DIMS(20));
    x.values[0] = 1000;
    tensor settled = to_host(trailing(to_device(x), TLF_STD, 10, DDOF(1)));
    cr_expect_gt(creall(settled.values[9]), 316);
    for (int i = 10; i < 20; i++)
        expect_same(text("element %d", i), tensor_row(settled, i), TENSOR(type, RANK_0, 0));

    EXPECT_TENSOR(trailing(ARRAY(type, DIMS(3), 1e-8, 2e-8, 3e-8), TLF_STD, 3, DDOF(1)),
                  tensor_within(TENSOR(type, DIMS(3), NAN, NAN, 1e-8), 8 * step_error(type)));
}

FULL_TEST(rolling, a_sum_recovers_from_an_infinity)
{
    EXPECT_ARRAY(trailing(ARRAY(TLF_F32, DIMS(7), 1, 2, 3, INFINITY, 4, 5, 6), TLF_SUM, 2, NULL), TLF_F32, DIMS(7), NAN,
                 3, 5, INFINITY, INFINITY, 9, 11);
}

FULL_TEST(rolling, a_maximum_skips_nan)
{
    EXPECT_ARRAY(tlf_rolling(ARRAY(TLF_F32, DIMS(5), 0, 1, NAN, 3, 4), TLF_MAX, 0, 3, 0, 1, NULL), TLF_F32, DIMS(5), 0,
                 1, 1, 3, 4);
    /* An empty window must not pass for one that holds the identity. */
    EXPECT_ARRAY(tlf_rolling(ARRAY(TLF_F32, DIMS(5), NAN, NAN, -INFINITY, NAN, NAN), TLF_MAX, 0, 1, 0, 0, NULL),
                 TLF_F32, DIMS(5), NAN, NAN, -INFINITY, -INFINITY, NAN);
}

FULL_TEST(rolling, either_end_of_a_window_can_be_fixed)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(4), 1, 2, 4, 8);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, 1, 1, 0, NULL), TLF_F32, DIMS(4), 3, 7, 14, 12);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, TLF_EDGE, 0, 2, NULL), TLF_F32, DIMS(4), NAN, 3, 7, 15);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, 0, TLF_EDGE, 0, NULL), TLF_F32, DIMS(4), 15, 14, 12, 8);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, TLF_EDGE, TLF_EDGE, 4, NULL), TLF_F32, DIMS(4), 15, 15, 15, 15);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, INT64_MAX, INT64_MAX, 0, NULL), TLF_F32, DIMS(4), 15, 15, 15, 15);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, TLF_EDGE, 0, INT64_MAX, NULL), TLF_F32, DIMS(4), NAN, NAN, NAN, NAN);
}

FULL_TEST(rolling, an_empty_window_has_a_sum_a_product_and_a_count)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(4), 3, NAN, NAN, 5);
    EXPECT_ARRAY(tlf_rolling(x, TLF_SUM, 0, 1, 0, 0, NULL), TLF_F32, DIMS(4), 3, 3, 0, 5);
    EXPECT_ARRAY(tlf_rolling(x, TLF_PROD, 0, 1, 0, 0, NULL), TLF_F32, DIMS(4), 3, 3, 1, 5);
    EXPECT_ARRAY(tlf_rolling(x, TLF_MEAN, 0, 1, 0, 0, NULL), TLF_F32, DIMS(4), 3, 3, NAN, 5);
    EXPECT_ARRAY(tlf_rolling(x, TLF_COUNT, 0, 1, 0, 2, NULL), TLF_I64, DIMS(4), 1, 1, 0, 1);
}

FULL_TEST(rolling, a_variance_needs_more_values_than_ddof)
{
    tensor x = TENSOR(TLF_F32, DIMS(7), 1, 3, 8, NAN, NAN, NAN, 2);
    static const double ddofs[] = {0, 0.5, 1, 2, 2.5, 3, -1, 1e300};
    for (int i = 0; i < COUNT_OF(ddofs); i++)
        expect_rolling(to_device(x), x, (rolling){TLF_VAR, .before = 3, .ddof = ddofs[i]});
}

DEVICE_TEST(rolling, keeps_the_order_of_axes_in_memory)
{
    tlf_array *x = tlf_swap_axes(ARRAY(TLF_F32, DIMS(2, 3), 1, 2, 3, 4, 5, 6), 0, 1);
    tlf_array *sums = tlf_swap_axes(tlf_rolling(x, TLF_SUM, 0, 1, 0, 0, NULL), 0, 1);
    EXPECT_ARRAY(sums, TLF_F32, DIMS(2, 3), 1, 3, 5, 4, 9, 11);
    expect_row_major(sums);
}

FULL_TEST(rolling, computes_lazy_input_on_the_way_in)
{
    tlf_array *a = filled(TLF_F32, DIMS(1000), 2), *b = filled(TLF_F32, DIMS(1000), 3);
    tlf_stats before = stats_of(fixture);
    tlf_array *sums = trailing(tlf_mul(a, b), TLF_SUM, 20, NULL);
    tlf_stats after = stats_of(fixture);
    cr_expect_eq(after.launches - before.launches, 1);
    cr_expect_eq(after.peak_bytes, before.bytes_in_use / 2 * 3, "more was held than the operands and the result");

    tensor expected = tensor_zeros(TLF_F32, DIMS(1000));
    for (int i = 0; i < 1000; i++)
        expected.values[i] = i < 19 ? NAN : 120;
    EXPECT_TENSOR(sums, expected);
}

DEVICE_TEST(rolling, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(4, 5), 1), *scalar = filled(TLF_F32, RANK_0, 1);
    EXPECT_REFUSED(tlf_rolling(x, TLF_SUM, 7, 1, 0, 0, NULL), TLF_ERROR_INDEX, "rolling", "7", "2");
    EXPECT_REFUSED(tlf_rolling(x, TLF_SUM, -3, 1, 0, 0, NULL), TLF_ERROR_INDEX, "rolling", "-3", "2");
    EXPECT_REFUSED(tlf_rolling(scalar, TLF_SUM, 0, 1, 0, 0, NULL), TLF_ERROR_INDEX, "rolling", "0");
    EXPECT_REFUSED(tlf_rolling(x, (tlf_op)0, 0, 1, 0, 0, NULL), TLF_ERROR_VALUE, "rolling", "op 0");
    EXPECT_REFUSED(tlf_rolling(x, (tlf_op)9, 0, 1, 0, 0, NULL), TLF_ERROR_VALUE, "rolling", "op 9");
    EXPECT_REFUSED(tlf_rolling(x, TLF_SUM, 0, -2, 0, 0, NULL), TLF_ERROR_VALUE, "rolling", "-2", "before");
    EXPECT_REFUSED(tlf_rolling(x, TLF_SUM, 0, 2, -3, 0, NULL), TLF_ERROR_VALUE, "rolling", "-3", "after");
    EXPECT_REFUSED(tlf_rolling(x, TLF_SUM, 0, 1, 0, -1, NULL), TLF_ERROR_VALUE, "rolling", "min_count", "-1");
    EXPECT_REFUSED(tlf_rolling(x, TLF_SUM, 0, 1, 1, 4, NULL), TLF_ERROR_VALUE, "rolling", "min_count", "4", "3");
    EXPECT_REFUSED(tlf_rolling(x, TLF_VAR, 0, 1, 0, 0, &(tlf_rolling_opts){.ddof = 1}), TLF_ERROR_VALUE, "rolling",
                   "size");
    EXPECT_REFUSED(tlf_rolling(x, TLF_VAR, 0, 1, 0, 0, DDOF(NAN)), TLF_ERROR_VALUE, "rolling", "ddof");
    EXPECT_REFUSED(tlf_scan(x, TLF_MEAN, 0, NULL), TLF_ERROR_VALUE, "scan", "op 6");

    /* A failure further up keeps its message. */
    cr_expect_null(tlf_rolling(tlf_flip(x, 9), TLF_SUM, 0, 1, 0, 0, NULL));
    EXPECT_ERROR(TLF_ERROR_INDEX, "flip", "9");
}
