/* Worked examples of what is composed from sorts and sums. The Python tests compare these with NumPy at length. */
#include "harness/expect.h"

#define NEAR(type, shape, ...) tensor_within(TENSOR(type, shape, __VA_ARGS__), 1e-6)

FULL_TEST(sets, unique_finds_firsts_inverse_and_counts)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 3), 3, NAN, 1, 3, NAN, 3), *values, *first, *inverse, *counts;
    EXPECT_OK(tlf_unique_all(x, &values, &first, &inverse, &counts, NULL));
    EXPECT_ARRAY(values, TLF_F32, DIMS(3), 1, 3, NAN);
    EXPECT_ARRAY(first, TLF_I64, DIMS(3), 2, 0, 1);
    EXPECT_ARRAY(inverse, TLF_I64, DIMS(2, 3), 1, 2, 0, 1, 2, 1);
    EXPECT_ARRAY(counts, TLF_I64, DIMS(3), 1, 3, 2);
    EXPECT_ARRAY(tlf_unique(x, TLF_OPTS(tlf_unique_opts, .distinct_nans = true)), TLF_F32, DIMS(4), 1, 3, NAN, NAN);
    EXPECT_KIND(tlf_unique(filled(TLF_F32, DIMS(2, 0), 0), NULL), TLF_F32, DIMS(0));

    EXPECT_OK(
        tlf_unique_along(ARRAY(TLF_F32, DIMS(3, 3), 2, 0, 1, 2, 0, 0, 2, 0, 1), 0, &values, NULL, NULL, &counts, NULL));
    EXPECT_ARRAY(values, TLF_F32, DIMS(2, 3), 2, 0, 0, 2, 0, 1);
    EXPECT_ARRAY(counts, TLF_I64, DIMS(2), 1, 2);
}

FULL_TEST(sets, union_and_intersection)
{
    skip_if_small();
    tlf_array *a = ARRAY(TLF_F32, DIMS(4), 5, NAN, 1, 5), *b = ARRAY(TLF_F32, DIMS(3), NAN, 2, 5);
    EXPECT_ARRAY(tlf_union(a, b), TLF_F32, DIMS(4), 1, 2, 5, NAN);
    EXPECT_ARRAY(tlf_intersection(a, b), TLF_F32, DIMS(1), 5);
}

DEVICE_TEST(sets, isin_compares_signed_with_unsigned_exactly)
{
    skip_if_small();
    tensor members = tensor_counting(TLF_U64, DIMS(40));
    members.values[0] = UINT64_MAX;
    EXPECT_ARRAY(tlf_isin(ARRAY(TLF_I64, DIMS(4), -1, 0, 39, 40), to_device(members)), TLF_BOOL, DIMS(4), 0, 0, 1, 0);
}

FULL_TEST(statistics, weights_go_into_bins)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(5), 4, 0, 1, NAN, 3), *weights = ARRAY(TLF_F32, DIMS(5), 1, 2, 4, 8, 16);
    tlf_array *edges = tlf_histogram_edges(x, 4);
    EXPECT_ARRAY(edges, TLF_F32, DIMS(5), 0, 1, 2, 3, 4);
    EXPECT_ARRAY(tlf_weighted_histogram(x, weights, edges), TLF_F32, DIMS(4), 2, 4, 0, 17);
    EXPECT_ARRAY(tlf_weighted_bincount(ARRAY(TLF_U32, DIMS(5), 2, 0, 2, 0, 0), weights, 0), TLF_F32, DIMS(3), 26, 0, 5);
}

FULL_TEST(statistics, quantiles)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 4), 4, 1, 2, INFINITY, 3, NAN, 9, 1);
    EXPECT_ARRAY(tlf_median(x, TLF_AXIS(1), NULL), TLF_F32, DIMS(2), 3, NAN);
    EXPECT_ARRAY(tlf_quantile(x, 2, (double[]){0.25, 1}, TLF_AXIS(1), TLF_OPTS(tlf_quantile_opts, .skip_nan = true)),
                 TLF_F32, DIMS(2, 2), 1.75, 2, INFINITY, 9);
}

FULL_TEST(statistics, moments_and_norms)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 3), 1, 2, 6, 3, 0, -4), *weights = ARRAY(TLF_F32, DIMS(3), 2, 1, 1);
    EXPECT_TENSOR(tlf_weighted_mean(x, weights, TLF_AXIS(1), NULL), NEAR(TLF_F32, DIMS(2), 2.5, 0.5));
    const tlf_reduce_opts *skipping = TLF_OPTS(tlf_reduce_opts, .skip_nan = true);
    EXPECT_SCALAR(tlf_vector_norm(ARRAY(TLF_F32, DIMS(3), 2, NAN, 0), 0, TLF_ALL_AXES, skipping), TLF_F32, 1);
    EXPECT_TENSOR(tlf_weighted_var(x, weights, TLF_AXIS(1), NULL), NEAR(TLF_F32, DIMS(2), 4.25, 8.25));
    EXPECT_SCALAR(tlf_weighted_var(ARRAY(TLF_F32, DIMS(3), 0x1p70, 0x1p70, NAN), filled(TLF_F32, DIMS(3), 1),
                                   TLF_ALL_AXES, skipping),
                  TLF_F32, 0);
    EXPECT_TENSOR(tlf_cov(x, 1, 1), NEAR(TLF_F32, DIMS(2, 2), 7, -9, -9, 37.0 / 3));
    long double r = -9 / sqrtl(7 * 37.0L / 3);
    EXPECT_TENSOR(tlf_corrcoef(x, 1), NEAR(TLF_F32, DIMS(2, 2), 1, r, r, 1));
    EXPECT_TENSOR(tlf_vector_norm(x, 2, TLF_AXIS(1), NULL), NEAR(TLF_F32, DIMS(2), sqrtl(41), 5));
}

DEVICE_TEST(statistics, refuse_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 3), 1), *w = filled(TLF_F32, DIMS(4), 1), *n = filled(TLF_I32, DIMS(3), -2);
    EXPECT_REFUSED(tlf_quantile(x, 1, (double[]){1.5}, TLF_ALL_AXES, NULL), TLF_ERROR_VALUE, "quantile", "1.5");
    EXPECT_REFUSED(tlf_weighted_mean(x, w, TLF_AXIS(1), NULL), TLF_ERROR_VALUE, "weighted_mean", "(2, 3)", "(4");
    EXPECT_REFUSED(tlf_histogram(w, x), TLF_ERROR_VALUE, "histogram", "(2, 3)");
    EXPECT_REFUSED(tlf_bincount(x, 0), TLF_ERROR_TYPE, "bincount", "f32");
    EXPECT_REFUSED(tlf_weighted_bincount(n, w, 0), TLF_ERROR_VALUE, "weighted_bincount", "(3", "(4");
    cr_expect_null(tlf_bincount(n, 0));
    EXPECT_ERROR(TLF_ERROR_VALUE, "bincount", "-2");
    cr_expect_null(tlf_histogram(x, ARRAY(TLF_F32, DIMS(3), 0, 2, 1)));
    EXPECT_ERROR(TLF_ERROR_VALUE, "histogram", "fall");
}
