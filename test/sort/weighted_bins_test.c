/* Weighted counts have the accuracy of a sum, whatever the sizes of the weights in each bin. */
#include <float.h>
#include <math.h>

#include "harness/expect.h"
#include "harness/random.h"

/* Each bin has a scale of its own, and its weights spread over 40 octaves below that. */
static void expect_sums(tlf_dtype number_type, tlf_dtype type, int64_t size, int64_t bins)
{
    name_case("%lld of %s in %lld bins", (long long)size, tlf_dtype_name(type), (long long)bins);
    bool is_wide = type == TLF_F64 || type == TLF_C128, is_exact = type == TLF_I64;
    tensor numbers = tensor_zeros(number_type, DIMS(size)), weights = tensor_random(type, DIMS(size));
    tensor expected = tensor_within(tensor_zeros(type, DIMS(bins)), 0);
    for (int64_t i = 0; i < size; i++) {
        int64_t bin = random_one_in(3) ? 1 : random_below(bins);
        int octave = (int)(bin % 3 - 1) * (is_wide ? 900 : 80) - (int)random_below(40);
        numbers.values[i] = bin;
        weights.values[i] = is_exact ? truncl(creall(weights.values[i]) / size) : weights.values[i] * ldexpl(1, octave);
        expected.values[bin] += weights.values[i];
        expected.slack[bin] += is_exact ? 0 : 2 * cabsl(weights.values[i]) * (is_wide ? DBL_EPSILON : FLT_EPSILON);
    }
    tlf_array *sums = tlf_weighted_bincount(to_device(numbers), to_device(weights), bins);
    EXPECT_TENSOR(sums, expected);
    EXPECT_TENSOR(tlf_weighted_bincount(to_device(numbers), to_device(weights), bins), to_host(sums));
}

KERNEL_TEST(weighted_bins, are_accurate_at_every_scale)
{
    int64_t size = suite_is_small() ? 3001 : 70001;
    expect_sums(TLF_U32, TLF_F32, size, 100);
    if (suite_is_quick())
        return;
    expect_sums(TLF_I64, fixture_type(TLF_F64), size, 1000);
    expect_sums(TLF_I64, fixture_type(TLF_F64), size, 5003);
    expect_sums(TLF_I16, TLF_F32, 7, 2000);
    expect_sums(TLF_U8, fixture_type(TLF_C128), size, 3);
    expect_sums(TLF_BOOL, TLF_I64, size, 2);
    expect_sums(TLF_I32, TLF_I64, size, 3000);
}

KERNEL_TEST(weighted_bins, keep_infinities_in_their_own_bins)
{
    tlf_array *numbers = ARRAY(TLF_U32, DIMS(13), 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 6, 6, 7);
    tlf_array *weights = ARRAY(TLF_F32, DIMS(13), INFINITY, 1, -INFINITY, -INFINITY, INFINITY, -INFINITY, NAN, 2,
                               FLT_MAX, FLT_MAX, 0x1p-149, 0x1p-148, -0.0);
    EXPECT_ARRAY(tlf_weighted_bincount(numbers, weights, 0), TLF_F32, DIMS(8), INFINITY, -INFINITY, NAN, NAN, INFINITY,
                 0, 0x3p-149, 0);
}
