#include "fold/combine_reference.h"
#include "harness/expect.h"

#define EXCLUSIVE TLF_OPTS(tlf_scan_opts, .exclusive = true)

FULL_TEST(scan, runs_in_both_directions)
{
    tlf_array *x = ARRAY(TLF_I8, DIMS(4), 100, 100, -3, 4);
    EXPECT_ARRAY(tlf_scan(x, TLF_SUM, 0, NULL), TLF_I64, DIMS(4), 100, 200, 197, 201);
    EXPECT_ARRAY(tlf_scan(x, TLF_SUM, 0, TLF_OPTS(tlf_scan_opts, .exclusive = true, .reverse = true)), TLF_I64, DIMS(4),
                 101, 1, 4, 0);
}

FULL_TEST(scan, an_exclusive_one_starts_with_the_identity)
{
    EXPECT_ARRAY(tlf_scan(ARRAY(TLF_I16, DIMS(3), 5, 2, 9), TLF_MIN, 0, EXCLUSIVE), TLF_I16, DIMS(3), 32767, 5, 2);
    EXPECT_ARRAY(tlf_scan(ARRAY(TLF_F32, DIMS(3), 5, NAN, 9), TLF_MAX, 0, EXCLUSIVE), TLF_F32, DIMS(3), -INFINITY, 5,
                 NAN);
}

FULL_TEST(scan, an_extreme_that_skips_nan_waits_for_a_number)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(5), NAN, INFINITY, 3, NAN, 1);
    EXPECT_ARRAY(tlf_scan(x, TLF_MIN, 0, TLF_OPTS(tlf_scan_opts, .skip_nan = true)), TLF_F32, DIMS(5), NAN, INFINITY, 3,
                 3, 1);
}

/* Compensating a carry, or subtracting an element to leave it out, turns an infinity into NaN. */
FULL_TEST(scan, an_infinite_sum_stays_infinite)
{
    tensor x = tensor_random(TLF_F32, DIMS(suite_is_small() ? 17011 : 300007));
    x.values[100] = INFINITY;
    EXPECT_TENSOR(tlf_scan(to_device(x), TLF_SUM, 0, EXCLUSIVE), reference_scan(FOLD_SUM, NULL, x, 0, EXCLUSIVE));
}

DEVICE_TEST(scan, keeps_the_order_of_axes_in_memory)
{
    tlf_array *x = tlf_swap_axes(ARRAY(TLF_F32, DIMS(2, 3), 1, 2, 3, 4, 5, 6), 0, 1);
    tlf_array *sums = tlf_swap_axes(tlf_scan(x, TLF_SUM, 0, NULL), 0, 1);
    EXPECT_ARRAY(sums, TLF_F32, DIMS(2, 3), 1, 3, 6, 4, 9, 15);
    expect_row_major(sums);
}

/* A tile is 32 times its width, and past 1024 tiles the carries between them need another level. */
static void check_many_tiles(const char *setup_name, int width)
{
    fixture_open(setup_named(setup_name));
    tensor x = tensor_random(TLF_I32, DIMS(1111 * 32 * width + 5));
    tlf_array *input = to_device(x);
    for (int reverse = 0; reverse < 2; reverse++) {
        name_case("reverse %d", reverse);
        const tlf_scan_opts *opts = TLF_OPTS(tlf_scan_opts, .reverse = reverse);
        tensor expected = reference_scan(FOLD_SUM, NULL, x, 0, opts);
        poison_pool(expected);
        EXPECT_TENSOR(tlf_scan(input, TLF_SUM, 0, opts), expected);
    }
    fixture_close();
}

Test(scan, over_a_thousand_tiles)
{
    skip_if_quick();
    skip_if_small();
    check_many_tiles("gpu_tile_16", 16);
    check_many_tiles("gpu_tile_32", 32);
    if (suite_is_full())
        check_many_tiles("gpu_tile_256", 256);
}

DEVICE_TEST(scan, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(4, 5), 1), *scalar = filled(TLF_F32, RANK_0, 1);
    EXPECT_REFUSED(tlf_scan(x, TLF_SUM, 7, NULL), TLF_ERROR_INDEX, "scan", "7", "2");
    EXPECT_REFUSED(tlf_scan(x, TLF_SUM, -3, NULL), TLF_ERROR_INDEX, "scan", "-3", "2");
    EXPECT_REFUSED(tlf_scan(scalar, TLF_SUM, 0, NULL), TLF_ERROR_INDEX, "scan", "0");
    EXPECT_REFUSED(tlf_scan(x, (tlf_op)0, 0, NULL), TLF_ERROR_VALUE, "scan", "0");
    EXPECT_REFUSED(tlf_scan(x, (tlf_op)77, 0, NULL), TLF_ERROR_VALUE, "scan", "77");
    EXPECT_REFUSED(tlf_scan(x, TLF_SUM, 0, TLF_OPTS(tlf_scan_opts, .dtype = (tlf_dtype)99)), TLF_ERROR_TYPE, "scan",
                   "99");
}
