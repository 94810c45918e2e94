/* Arrays so long that a running f32 total stalls, or a 32-bit index overflows. */
#include <inttypes.h>
#include <string.h>

#include "harness/expect.h"

/* What f32 copies of 0.1 add up to. */
#define TENTHS(count) ((count) * (long double)0.1F)

FULL_TEST(accuracy, the_mean_of_many_ones_is_one)
{
    skip_if_small();
    EXPECT_SCALAR(tlf_mean(filled(TLF_F32, DIMS(1 << 25), 1), TLF_ALL_AXES, NULL), TLF_F32, 1);
    EXPECT_ARRAY(tlf_mean(filled(TLF_F32, DIMS(20000000, 2), 1), TLF_AXIS(0), NULL), TLF_F32, DIMS(2), 1, 1);
}

static tensor about(long double value, extent dims, long double relative)
{
    return tensor_within(tensor_broadcast(TENSOR(TLF_F32, RANK_0, value), dims), relative);
}

FULL_TEST(accuracy, sums_of_many_tenths)
{
    skip_if_small();
    tlf_array *flat = filled(TLF_F32, DIMS(1 << 26), 0.1);
    EXPECT_TENSOR(tlf_sum(flat, TLF_ALL_AXES, NULL), about(TENTHS(1 << 26), RANK_0, 1e-6));
    EXPECT_TENSOR(tlf_mean(flat, TLF_ALL_AXES, NULL), about(TENTHS(1), RANK_0, 1e-6));
    EXPECT_TENSOR(tlf_select(tlf_scan(flat, TLF_SUM, 0, NULL), 0, -1), about(TENTHS(1 << 26), RANK_0, 1e-5));

    tlf_array *columns = tlf_reshape(flat, 2, (int64_t[]){1 << 24, 4});
    EXPECT_TENSOR(tlf_sum(columns, TLF_AXIS(0), NULL), about(TENTHS(1 << 24), DIMS(4), 1e-6));
    EXPECT_TENSOR(tlf_mean(columns, TLF_AXIS(0), NULL), about(TENTHS(1), DIMS(4), 1e-6));
    EXPECT_TENSOR(tlf_select(tlf_scan(columns, TLF_SUM, 0, NULL), 0, -1), about(TENTHS(1 << 24), DIMS(4), 1e-5));
}

FULL_TEST(accuracy, halves_are_summed_in_f32)
{
    tlf_array *ones = filled(TLF_F16, DIMS(10000), 1);
    EXPECT_SCALAR(tlf_sum(ones, TLF_ALL_AXES, NULL), TLF_F16, 10000);
}

static void expect_repeatable(tlf_array *(*compute)(const tlf_array *), const tlf_array *x)
{
    size_t bytes = tlf_size(x) * sizeof(float);
    void *first = scratch(bytes), *again = scratch(bytes);
    for (int round = 0; round < 20; round++) {
        tlf_array *result = compute(x);
        cr_assert_eq(tlf_to_host(result, round ? again : first, bytes), TLF_OK, "%s", tlf_error_message());
        cr_assert(round == 0 || memcmp(first, again, bytes) == 0, "%s: round %d differs", case_name(), round);
        tlf_release(result);
    }
}

static tlf_array *running_sum(const tlf_array *x)
{
    return tlf_scan(x, TLF_SUM, 0, NULL);
}

static tlf_array *total(const tlf_array *x)
{
    return tlf_sum(x, TLF_ALL_AXES, NULL);
}

FULL_TEST(accuracy, the_same_input_gives_the_same_bits)
{
    skip_if_small();
    tlf_array *x = to_device(tensor_random(TLF_F32, DIMS(1000000)));
    name_case("scan");
    expect_repeatable(running_sum, x);
    name_case("sum");
    expect_repeatable(total, x);
}

FULL_TEST(accuracy, more_elements_than_32_bits_count)
{
    const int64_t count = (1LL << 31) + 5;
    skip_if_small();
    if (tlf_context_device(fixture)->max_array_bytes < (uint64_t)count)
        cr_skip_test("the device cannot hold an array of %" PRId64 " bytes", count);

    uint8_t *data = memset(scratch(count), 1, count);
    tlf_array *x = tlf_from_host(fixture, TLF_U8, 1, &count, data);
    EXPECT_SCALAR(tlf_sum(x, TLF_ALL_AXES, NULL), TLF_U64, 2147483653);
    tlf_release(x);

    memset(data, 0, count);
    data[count - 1] = 1;
    x = tlf_from_host(fixture, TLF_U8, 1, &count, data);
    EXPECT_SCALAR(tlf_argmax(x, TLF_ALL_AXES, NULL), TLF_I64, 2147483652);
    EXPECT_SCALAR(tlf_count_nonzero(x, TLF_ALL_AXES, NULL), TLF_I64, 1);
    EXPECT_ARRAY(tlf_neg(tlf_slice(x, 0, -2, TLF_EDGE, 1)), TLF_U8, DIMS(2), 0, 255);
}
