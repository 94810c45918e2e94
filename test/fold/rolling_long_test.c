/* What must hold however long a window is: its values, its accuracy, its memory and its builds. */
#include <inttypes.h>

#include "fold/rolling_reference.h"
#include "fold/samples.h"
#include "harness/expect.h"
#include "harness/random.h"

/* Sums of small whole numbers are exact, so running totals give every window at once, and none is left unchecked. */
static void check_whole_sums(tensor x, const tlf_array *input, int64_t before, int64_t after)
{
    int64_t length = x.shape.dims[0], inner = x.size / length;
    int64_t *totals = scratch((x.size + inner) * sizeof *totals);
    for (int64_t i = 0; i < x.size; i++)
        totals[i + inner] = totals[i] + (int64_t)creall(x.values[i]);
    tensor expected = tensor_zeros(x.type, x.shape);
    for (int64_t i = 0; i < x.size; i++) {
        int64_t along = i / inner, first = along > before ? along - before : 0;
        int64_t end = along + after < length ? along + after + 1 : length;
        expected.values[i] = totals[end * inner + i % inner] - totals[first * inner + i % inner];
    }
    name_case("%" PRId64 " before and %" PRId64 " after, in %s", before, after, extent_text(x.shape));
    poison_pool(expected);
    tlf_array *sums = tlf_rolling(input, TLF_SUM, 0, before, after, 0, NULL);
    EXPECT_TENSOR(sums, expected);
    tlf_release(sums);
}

static void check_widths(extent shape, int count, const int64_t *widths)
{
    for (int i = 0; i < count; i++) {
        tensor x = tensor_zeros(TLF_F32, shape);
        for (int64_t k = 0; k < x.size; k++)
            x.values[k] = 1 + random_below(9);
        tlf_array *input = to_device(x);
        check_whole_sums(x, input, widths[i] / 3, widths[i] - 1 - widths[i] / 3);
        if (!suite_is_small()) {
            check_whole_sums(x, input, widths[i] - 1, 0);
            check_whole_sums(x, input, 0, widths[i] - 1);
        }
        tlf_release(input);
        scratch_clear();
    }
}

#define CHECK_WIDTHS(shape, ...) check_widths(shape, COUNT_OF(((int64_t[]){__VA_ARGS__})), (int64_t[]){__VA_ARGS__})

/* The widths lie on both sides of one tile and of two. Each further level of aggregates starts at 5, 33, 257 tiles. */
Test(rolling, every_sum_is_right_in_cpu_tiles)
{
    skip_if_quick();
    fixture_open(setup_named("cpu"));
    CHECK_WIDTHS(DIMS(10007), 2, 15, 16, 17, 1023, 1024, 1032, 1033, 1039, 1040, 1041, 2080, 2081, 5201, 10007);
    CHECK_WIDTHS(DIMS(300007), 1000, 40000, 280000);
    CHECK_WIDTHS(DIMS(2003, 19), 2, 255, 256, 257, 512, 513, 1281, 2003);
    CHECK_WIDTHS(DIMS(70001, 3), 9000, 68000);
    fixture_close();
}

Test(rolling, every_sum_is_right_in_narrow_gpu_tiles)
{
    skip_if_quick();
    fixture_open(setup_named("gpu_tile_16"));
    CHECK_WIDTHS(DIMS(1511), 271, 272, 273, 545, 1400);
    CHECK_WIDTHS(DIMS(9511), 9400);
    if (!suite_is_small()) {
        CHECK_WIDTHS(DIMS(5003), 2, 16, 17, 18, 34, 136, 137, 240, 241, 544, 816, 817, 1360, 1361, 5003);
        CHECK_WIDTHS(DIMS(80021), 9000, 75000);
        CHECK_WIDTHS(DIMS(2003, 19), 2, 17, 240, 241, 271, 272, 273, 544, 545, 1361, 2003);
        CHECK_WIDTHS(DIMS(10007, 9), 9500);
    }
    fixture_close();
}

Test(rolling, every_sum_is_right_in_wide_gpu_tiles)
{
    skip_if_quick();
    skip_if_small();
    fixture_open(setup_named("gpu"));
    CHECK_WIDTHS(DIMS(20011), 257, 2176, 2177, 3840, 3841, 4351, 4352, 4353, 8704, 8705, 20011);
    CHECK_WIDTHS(DIMS(300007), 150000);
    CHECK_WIDTHS(DIMS(1009, 70), 120, 121, 135, 136, 137, 272, 273, 681, 1009);
    fixture_close();
}

/* Every window that does not hold the value must have the very bits that it has without it. */
static void check_no_trace(tlf_op op, int64_t length, int64_t width)
{
    static const float intruders[] = {INFINITY, -3e38F};
    tensor x = tensor_random(TLF_F32, DIMS(length));
    tensor clean = to_host(tlf_rolling(to_device(x), op, 0, width - 1, 0, 1, NULL));
    int64_t place = length / 11;
    for (int i = 0; i < (suite_is_small() ? 1 : COUNT_OF(intruders)); i++) {
        name_case("op %d, width %" PRId64 ", with %g", op, width, intruders[i]);
        x.values[place] = intruders[i];
        tensor got = to_host(tlf_rolling(to_device(x), op, 0, width - 1, 0, 1, NULL));
        for (int64_t k = place; k < place + width; k++)
            clean.values[k] = op == TLF_SUM ? intruders[i] : isinf(intruders[i]) ? NAN : INFINITY;
        expect_same("the result", got, clean);
    }
}

FULL_TEST(rolling, a_huge_value_leaves_no_trace)
{
    check_no_trace(TLF_SUM, 1009, 100);
    check_no_trace(TLF_VAR, 1009, 100);
    check_no_trace(TLF_SUM, 6007, 4400);
    if (!suite_is_small()) {
        check_no_trace(TLF_SUM, 100003, 40000);
        check_no_trace(TLF_VAR, 100003, 40000);
    }
}

/* Adding a tenth at a time in f32 is off by 1e-5 after a thousand steps, and by 1e-2 after a million. */
FULL_TEST(rolling, long_f32_sums_stay_accurate)
{
    skip_if_small();
    static const struct {
        extent shape;
        int64_t width;
    } cases[] = {{EXTENT(5000), 1000}, {EXTENT(1100000), 1000000}, {EXTENT(600, 3), 250}, {EXTENT(300000, 3), 250000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int64_t width = cases[i].width;
        name_case("width %" PRId64, width);
        tensor expected = tensor_zeros(TLF_F32, cases[i].shape);
        int64_t inner = expected.size / expected.shape.dims[0];
        for (int64_t k = 0; k < expected.size; k++)
            expected.values[k] = k / inner < width - 1 ? NAN : (long double)0.1F * width;
        EXPECT_TENSOR(tlf_rolling(filled(TLF_F32, cases[i].shape, 0.1F), TLF_SUM, 0, width - 1, 0, width, NULL),
                      tensor_within(expected, 1e-6));
        scratch_clear();
    }
}

FULL_TEST(rolling, long_f32_variances_are_accurate_and_repeat)
{
    skip_if_small();
    tensor x = sample_for(FOLD_VAR, TLF_F32, DIMS(200003), 0);
    tlf_array *input = to_device(x);
    expect_rolling(input, x, (rolling){TLF_VAR, .before = 99999, .min_count = 1});

    tensor first = to_host(tlf_rolling(input, TLF_VAR, 0, 99999, 0, 1, NULL));
    for (int round = 0; round < 5; round++)
        EXPECT_TENSOR(tlf_rolling(input, TLF_VAR, 0, 99999, 0, 1, NULL), first);
}

/* The peak never falls, so each case has a context of its own. */
static void check_scratch(const char *setup_name, tlf_op op, tlf_dtype type, extent shape)
{
    fixture_open(setup_named(setup_name));
    name_case("op %d on %s %s", op, tlf_dtype_name(type), extent_text(shape));
    tlf_array *x = filled(type, shape, 1);
    tlf_array *result = tlf_rolling(x, op, 0, shape.dims[0] / 2, 0, 1, NULL);
    tlf_stats stats = stats_of(fixture);
    uint64_t extra = stats.peak_bytes - stats.bytes_in_use, input = extent_size(shape) * tlf_dtype_size(type);
    cr_expect_lt(extra, input, "%s: %" PRIu64 " bytes of scratch for %" PRIu64, case_name(), extra, input);
    tensor got = to_host(result);
    cr_expect_eq(got.values[got.size - 1], op == TLF_VAR ? 0 : 1, "%s", case_name());
    fixture_close();
}

Test(rolling, scratch_is_smaller_than_the_input)
{
    skip_if_quick();
    skip_if_small();
    for (int gpu = 0; gpu < 2; gpu++) {
        check_scratch(gpu ? "gpu" : "cpu", TLF_MEAN, TLF_F32, DIMS(1 << 18));
        check_scratch(gpu ? "gpu" : "cpu", TLF_VAR, TLF_U8, DIMS(1 << 18));
        check_scratch(gpu ? "gpu" : "cpu", TLF_VAR, TLF_U8, DIMS(1 << 12, 64));
    }
}

static void check_one_program(const tlf_array *x, int64_t shortest, int64_t longest)
{
    cr_assert_not_null(tlf_rolling(x, TLF_MEAN, 0, shortest, 0, 1, NULL), "%s", tlf_error_message());
    uint64_t builds = stats_of(fixture).builds;
    for (int round = 0; round < 10; round++) {
        int64_t reach = shortest + random_below(longest - shortest), before = random_below(reach);
        cr_expect_not_null(tlf_rolling(x, TLF_MEAN, 0, before, reach - before, 1 + random_below(reach), NULL));
    }
    cr_expect_eq(stats_of(fixture).builds, builds, "%s: windows of %" PRId64 " to %" PRId64, case_name(), shortest,
                 longest);
}

FULL_TEST(rolling, another_window_needs_no_build)
{
    skip_if_small();
    tlf_array *x = filled(TLF_F32, DIMS(100003), 1);
    check_one_program(x, 2, 100);
    check_one_program(x, 5000, 90000);
}
