#include <float.h>

#include "harness/expect.h"
#include "harness/random.h"
#include "image/filters_reference.h"

#define SIZES(...)                      \
    DIMS(__VA_ARGS__).rank, (int64_t[]) \
    {                                   \
        __VA_ARGS__                     \
    }
#define FILL(value) TLF_OPTS(tlf_filter_opts, .fill = (value))
#define CONSTANT TLF_BORDER_CONSTANT
#define EDGE TLF_BORDER_EDGE

FULL_TEST(filters, an_even_window_has_its_larger_half_before)
{
    tlf_array *x = ARRAY(TLF_U8, DIMS(5), 8, 4, 20, 0, 12);
    EXPECT_ARRAY(tlf_uniform_filter(x, SIZES(4), EDGE, NULL), TLF_F32, DIMS(5), 7, 10, 8, 9, 11);
    EXPECT_ARRAY(tlf_minimum_filter(x, SIZES(2), EDGE, NULL), TLF_U8, DIMS(5), 8, 4, 4, 0, 0);
    EXPECT_ARRAY(tlf_maximum_filter(x, SIZES(2), EDGE, NULL), TLF_U8, DIMS(5), 8, 8, 20, 20, 12);
    EXPECT_ARRAY(tlf_median_filter(x, SIZES(4), EDGE, NULL), TLF_U8, DIMS(5), 8, 8, 8, 12, 12);
}

FULL_TEST(filters, a_size_of_1_or_a_sigma_of_0_gives_a_copy)
{
    tensor x = tensor_random(TLF_F32, DIMS(3, 5));
    tlf_array *input = to_device(x);
    tlf_array *results[] = {tlf_uniform_filter(input, SIZES(1, 1), EDGE, NULL),
                            tlf_gaussian_filter(input, 2, (double[]){0, 0}, EDGE, NULL)};
    for (int i = 0; i < COUNT_OF(results); i++) {
        EXPECT_TENSOR(results[i], x);
        EXPECT_OK(tlf_assign(results[i], tlf_real(input, 0)));
        EXPECT_TENSOR(input, x);
    }
    EXPECT_KIND(tlf_gaussian_filter(filled(TLF_I16, DIMS(3), 1), 1, (double[]){0}, EDGE, NULL), TLF_F32, DIMS(3));
    EXPECT_KIND(tlf_gaussian_filter(filled(TLF_I32, DIMS(3), 1), 1, (double[]){0}, EDGE, NULL), fixture_type(TLF_F64),
                DIMS(3));
}

DEVICE_TEST(filters, a_gaussian_reaches_as_far_as_it_is_told)
{
    tensor spike = tensor_zeros(TLF_F32, DIMS(9));
    spike.values[4] = 1;
    long double side = expl(-0.5L), total = 1 + 2 * side;
    EXPECT_TENSOR(
        tlf_gaussian_filter(to_device(spike), 1, (double[]){1}, EDGE, TLF_OPTS(tlf_filter_opts, .truncate = 1.4)),
        tensor_within(TENSOR(TLF_F32, DIMS(9), 0, 0, 0, side / total, 1 / total, side / total, 0, 0, 0), FLT_EPSILON));
}

FULL_TEST(filters, sobel_rises_with_its_axis)
{
    tlf_array *ramp = ARRAY(TLF_U8, DIMS(2, 3), 0, 1, 2, 30, 31, 32);
    EXPECT_ARRAY(tlf_sobel(ramp, 2, 1, EDGE, NULL), TLF_F32, DIMS(2, 3), 4, 8, 4, 4, 8, 4);
    EXPECT_ARRAY(tlf_sobel(ramp, 2, -2, EDGE, NULL), TLF_F32, DIMS(2, 3), 120, 120, 120, 120, 120, 120);
    EXPECT_ARRAY(tlf_sobel(ramp, 1, 1, CONSTANT, FILL(10)), TLF_F32, DIMS(2, 3), -9, 2, 9, 21, 2, -21);
}

/* A side of 33 is the first to be rolled, and integers are rolled nowhere else. */
static void check_long_boxes(tlf_dtype type, outside beyond)
{
    tensor x = tensor_random(type, DIMS(2, suite_is_small() ? 90 : 3001));
    for (int64_t i = 0; i < x.size && type == TLF_BOOL; i++)
        x.values[i] = !random_one_in(50);
    if (is_inexact(type))
        x.values[7] = NAN;
    const int64_t sides[] = {33, 100, 4501};
    for (int i = 0; i < (suite_is_small() ? 1 : is_inexact(type) ? 2 : 3); i++) {
        name_case("%s, side %d", tlf_dtype_name(type), (int)sides[i]);
        EXPECT_TENSOR(tlf_minimum_filter(to_device(x), 1, &sides[i], beyond.border, FILL(beyond.fill)),
                      reference_order_filter(LEAST, x, DIMS(sides[i]), beyond));
    }
}

FULL_TEST(filters, long_boxes_keep_their_type_and_their_border)
{
    check_long_boxes(TLF_I8, (outside){CONSTANT, 100});
    check_long_boxes(TLF_F32, (outside){TLF_BORDER_REFLECT, 0});
    if (suite_is_full()) {
        check_long_boxes(TLF_BOOL, (outside){CONSTANT, 1});
        check_long_boxes(TLF_U64, (outside){TLF_BORDER_WRAP, 0});
    }
}

FULL_TEST(filters, a_box_may_have_more_than_three_axes)
{
    tensor x = tensor_random(TLF_F32, DIMS(3, 2, 3, 2, 5));
    extent sizes = DIMS(2, 1, 2, 1, 2);
    EXPECT_TENSOR(tlf_maximum_filter(to_device(x), sizes.rank, sizes.dims, TLF_BORDER_WRAP, NULL),
                  reference_order_filter(GREATEST, x, sizes, (outside){TLF_BORDER_WRAP, 0}));
}

/* Stretches of each value, so that each is the median somewhere, and meets the others on the way. */
static tensor stretches(tlf_dtype type, int64_t taps)
{
    long double low = lowest_of(type), high = highest_of(type), tiny = type == TLF_F16 ? 0x1p-24L : FLT_MIN;
    const number floats[] = {low, -65504, -1, -tiny, -0.0L, 0, tiny, 1.5, 65504, high};
    const number integers[] = {low,      low + 1,  low + 2, 0, 1, floorl(high / 2), ceill(high / 2),
                               high - 2, high - 1, high};
    tensor x = tensor_zeros(type, DIMS(COUNT_OF(floats) * taps));
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = (is_inexact(type) ? floats : integers)[random_one_in(3) ? random_below(10) : i / taps];
    if (is_inexact(type))
        x.values[2 * taps] = NAN;
    return x;
}

static void check_median(tlf_dtype type, int64_t taps)
{
    name_case("%s, %d taps", tlf_dtype_name(type), (int)taps);
    tensor x = stretches(type, taps);
    EXPECT_TENSOR(tlf_median_filter(to_device(x), 1, &taps, EDGE, NULL),
                  reference_order_filter(MIDDLE, x, DIMS(taps), (outside){EDGE, 0}));
}

FULL_TEST(filters, a_median_by_selection_orders_every_value)
{
    check_median(TLF_F32, 9);
    if (!suite_is_small())
        check_median(TLF_F32, 49);
}

FULL_TEST(filters, a_median_by_bits_orders_every_value)
{
    static const tlf_dtype types[] = {TLF_I8, TLF_F32, TLF_F16, TLF_F64, TLF_I64, TLF_U16};
    for (int i = 0; i < (suite_is_small() ? 1 : COUNT_OF(types)); i++)
        check_median(fixture_type(types[i]), 50 + i % 2);
}

FULL_TEST(filters, dilation_stamps_the_mask_and_erosion_finds_it)
{
    tlf_array *mask = ARRAY(TLF_F32, DIMS(4), 0.5, 0, -1, 0), *dot = ARRAY(TLF_I16, DIMS(6), 0, 0, 0, 9, 0, 0);
    tlf_array *stamped = tlf_dilate(dot, mask, CONSTANT, NULL);
    EXPECT_ARRAY(stamped, TLF_I16, DIMS(6), 0, 9, 0, 9, 0, 0);
    EXPECT_ARRAY(tlf_erode(stamped, mask, CONSTANT, NULL), TLF_I16, DIMS(6), 0, 0, 0, 9, 0, 0);

    tlf_array *zeros = filled(TLF_BOOL, DIMS(4), 0);
    EXPECT_TENSOR(tlf_erode(dot, zeros, CONSTANT, NULL), tensor_broadcast(TENSOR(TLF_I16, RANK_0, 32767), DIMS(6)));
    EXPECT_TENSOR(tlf_dilate(dot, zeros, CONSTANT, NULL), tensor_broadcast(TENSOR(TLF_I16, RANK_0, -32768), DIMS(6)));
}

DEVICE_TEST(filters, refuse_bad_windows)
{
    tlf_array *x = filled(TLF_U8, DIMS(4, 5), 1), *z = filled(TLF_C64, DIMS(3), 1);
    tlf_array *deep = filled(TLF_U8, DIMS(2, 2, 2, 2), 1), *none = filled(TLF_BOOL, DIMS(0), 1);
    EXPECT_REFUSED(tlf_uniform_filter(x, SIZES(3, 0), EDGE, NULL), TLF_ERROR_VALUE, "uniform_filter", "size 0");
    EXPECT_REFUSED(tlf_uniform_filter(x, SIZES(INT64_MAX), EDGE, NULL), TLF_ERROR_VALUE, "uniform_filter",
                   "9223372036854775807");
    EXPECT_REFUSED(tlf_uniform_filter(x, SIZES(3, 3, 3), EDGE, NULL), TLF_ERROR_VALUE, "uniform_filter", "3 axes",
                   "(4, 5)");
    EXPECT_REFUSED(tlf_uniform_filter(x, 2, NULL, EDGE, NULL), TLF_ERROR_VALUE, "uniform_filter", "NULL");
    EXPECT_REFUSED(tlf_uniform_filter(x, SIZES(40), (tlf_border)5, NULL), TLF_ERROR_VALUE, "uniform_filter",
                   "border 5");
    EXPECT_REFUSED(tlf_uniform_filter(x, SIZES(3), EDGE, &(tlf_filter_opts){.fill = 1}), TLF_ERROR_VALUE,
                   "uniform_filter", "size");
    EXPECT_REFUSED(tlf_minimum_filter(z, SIZES(3), EDGE, NULL), TLF_ERROR_TYPE, "minimum_filter", "c64");
    EXPECT_REFUSED(tlf_minimum_filter(x, SIZES(3), CONSTANT, FILL(-1)), TLF_ERROR_VALUE, "minimum_filter", "-1", "u8");
    EXPECT_REFUSED(tlf_maximum_filter(x, 0, (int64_t[]){3}, EDGE, NULL), TLF_ERROR_VALUE, "maximum_filter", "0 axes");
    EXPECT_REFUSED(tlf_median_filter(z, SIZES(3), EDGE, NULL), TLF_ERROR_TYPE, "median_filter", "c64");
    EXPECT_REFUSED(tlf_rank_filter(x, SIZES(2, 3), 6, EDGE, NULL), TLF_ERROR_VALUE, "rank_filter", "order 6", "0 to 5");
    EXPECT_REFUSED(tlf_minimum_filter(x, SIZES(4), EDGE, TLF_OPTS(tlf_filter_opts, .origins = (int64_t[]){2})),
                   TLF_ERROR_VALUE, "minimum_filter", "origin 2", "-2 to 1");
    EXPECT_REFUSED(tlf_erode(x, x, EDGE, TLF_OPTS(tlf_filter_opts, .heights = deep)), TLF_ERROR_VALUE, "erode",
                   "heights");
    EXPECT_REFUSED(tlf_median_filter(x, SIZES(1 << 20, 1 << 20), EDGE, NULL), TLF_ERROR_VALUE, "median_filter",
                   "elements");
    EXPECT_REFUSED(tlf_erode(z, z, EDGE, NULL), TLF_ERROR_TYPE, "erode", "c64");
    EXPECT_REFUSED(tlf_erode(x, none, EDGE, NULL), TLF_ERROR_VALUE, "erode", "mask", "(0");
    EXPECT_REFUSED(tlf_dilate(x, deep, EDGE, NULL), TLF_ERROR_VALUE, "dilate", "mask", "1 to 2 axes");
}

FULL_TEST(filters, an_infinite_fill_is_that_end_of_an_integer_type)
{
    tlf_array *x = ARRAY(TLF_I64, DIMS(2), INT64_MAX, INT64_MAX - 1), *before = ARRAY(TLF_BOOL, DIMS(3), 1, 0, 0);
    EXPECT_ARRAY(tlf_erode(x, before, CONSTANT, FILL(INFINITY)), TLF_I64, DIMS(2), INT64_MAX, INT64_MAX);
    EXPECT_ARRAY(tlf_minimum_filter(x, SIZES(41), CONSTANT, FILL(-INFINITY)), TLF_I64, DIMS(2), INT64_MIN, INT64_MIN);
}

DEVICE_TEST(filters, refuse_bad_sigmas_and_axes)
{
    tlf_array *x = filled(TLF_F32, DIMS(4, 5), 1);
    static const double sigmas[] = {-1, NAN, INFINITY, 1e30};
    for (int i = 0; i < COUNT_OF(sigmas); i++)
        EXPECT_REFUSED(tlf_gaussian_filter(x, 2, (double[]){1, sigmas[i]}, EDGE, NULL), TLF_ERROR_VALUE,
                       "gaussian_filter", text("sigma %g", sigmas[i]));
    EXPECT_REFUSED(tlf_gaussian_filter(x, 1, (double[]){1}, EDGE, TLF_OPTS(tlf_filter_opts, .truncate = -2)),
                   TLF_ERROR_VALUE, "gaussian_filter", "truncate -2");
    EXPECT_REFUSED(tlf_gaussian_filter(x, 1, (double[]){0}, (tlf_border)5, NULL), TLF_ERROR_VALUE, "gaussian_filter",
                   "border 5");
    EXPECT_REFUSED(tlf_gaussian_filter(x, 1, NULL, EDGE, NULL), TLF_ERROR_VALUE, "gaussian_filter", "NULL");
    EXPECT_REFUSED(tlf_sobel(x, 3, 0, EDGE, NULL), TLF_ERROR_VALUE, "sobel", "3 axes", "(4, 5)");
    EXPECT_REFUSED(tlf_sobel(x, 2, 2, EDGE, NULL), TLF_ERROR_INDEX, "sobel", "2");
    EXPECT_REFUSED(tlf_sobel(x, 1, 0, EDGE, NULL), TLF_ERROR_INDEX, "sobel", "axis 0", "last 1");
}
