#include "harness/expect.h"
#include "harness/random.h"

static tensor reference_interp(tensor x, tensor knots, tensor heights)
{
    tensor result = tensor_zeros(heights.type, x.shape);
    for (int64_t i = 0; i < x.size; i++) {
        int64_t at = 0;
        while (at + 1 < knots.size && creall(knots.values[at + 1]) <= creall(x.values[i]))
            at++;
        long double past = creall(x.values[i] - knots.values[at]);
        result.values[i] = heights.values[at];
        if (past > 0 && at + 1 < knots.size)
            result.values[i] +=
                (heights.values[at + 1] - heights.values[at]) * past / creall(knots.values[at + 1] - knots.values[at]);
    }
    return result;
}

/* Gaps of 0 or a power of two keep the arithmetic exact. */
static void expect_interp(tlf_dtype type, int64_t length, bool is_even, bool is_sorted)
{
    name_case("%d knots, even %d, sorted %d", (int)length, is_even, is_sorted);
    tensor knots = tensor_zeros(TLF_F32, DIMS(length)), heights = tensor_zeros(type, DIMS(length));
    for (int64_t i = 0; i < length; i++) {
        knots.values[i] = i ? knots.values[i - 1] + (is_even ? 2 : (1 << random_below(5)) / 2) : 0;
        heights.values[i] = complex_of(1 + random_below(99), is_complex(type) ? 1 + random_below(99) : 0);
    }
    tensor x = tensor_zeros(TLF_F32, DIMS(suite_is_small() ? 101 : 3001));
    int64_t reach = 4 * (int64_t)creall(knots.values[length - 1]) + 16;
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = (number)(is_sorted ? i * reach / x.size : random_below(reach)) / 4 - 2;
    EXPECT_TENSOR(tlf_interp(to_device(x), to_device(knots), to_device(heights), NULL),
                  reference_interp(x, knots, heights));
}

DEVICE_TEST(interp, follows_the_line_between_knots)
{
    for (int64_t length = 1; length < 300; length = length * 3 - 1)
        for (int kind = 0; kind < 4; kind++)
            expect_interp(TLF_F32, length, kind & 1, kind & 2);
}

FULL_TEST(interp, complex_heights_ends_and_periods)
{
    expect_interp(TLF_C64, 30, false, false);
    tlf_array *x = ARRAY(TLF_F32, DIMS(5), -1, 0, 1, 3, NAN), *knots = ARRAY(TLF_F32, DIMS(2), 0, 2);
    tlf_array *heights = ARRAY(TLF_F32, DIMS(2), 10, 20);
    EXPECT_ARRAY(tlf_interp(x, knots, heights, TLF_OPTS(tlf_interp_opts, .right = tlf_int(x, 7))), TLF_F32, DIMS(5), 10,
                 10, 15, 7, NAN);
    EXPECT_ARRAY(tlf_interp(x, knots, heights, TLF_OPTS(tlf_interp_opts, .period = 4)), TLF_F32, DIMS(5), 15, 10, 15,
                 15, NAN);
}

DEVICE_TEST(interp, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(3), 1), *none = filled(TLF_F32, DIMS(0), 1), *z = filled(TLF_C64, DIMS(3), 1);
    EXPECT_REFUSED(tlf_interp(x, x, none, NULL), TLF_ERROR_VALUE, "interp", "(3", "(0");
    EXPECT_REFUSED(tlf_interp(x, none, none, NULL), TLF_ERROR_VALUE, "interp", "no knots");
    EXPECT_REFUSED(tlf_interp(x, z, x, NULL), TLF_ERROR_TYPE, "interp", "complex");
    EXPECT_REFUSED(tlf_interp(x, x, x, TLF_OPTS(tlf_interp_opts, .left = x)), TLF_ERROR_VALUE, "interp", "left");
}
