#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "harness/sweep.h"

#define OPTS(...) TLF_OPTS(tlf_print_opts, __VA_ARGS__)

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

static char *text_of(const tlf_array *x, const tlf_print_opts *opts)
{
    char *owned = tlf_to_text(x, opts);
    const char *found = owned ? owned : tlf_error_message();
    char *copy = memcpy(scratch(strlen(found) + 1), found, strlen(found) + 1);
    free(owned);
    return copy;
}

static void expect_text(const tlf_array *x, const tlf_print_opts *opts, const char *expected)
{
    const char *got = text_of(x, opts);
    cr_expect_str_eq(got, expected, "%s: got\n%s\nexpected\n%s", case_name(), got, expected);
}

static int occurrences(const char *whole, char wanted)
{
    int count = 0;
    for (; *whole; whole++)
        count += *whole == wanted;
    return count;
}

DEVICE_TEST(print, each_kind_of_element)
{
    expect_text(tlf_from_host(fixture, TLF_BOOL, 1, (int64_t[]){2}, (uint8_t[]){2, 0}), NULL, "[ True, False]");
    expect_text(ARRAY(TLF_I8, DIMS(2), -128, 7), NULL, "[-128,    7]");
    expect_text(ARRAY(TLF_I64, RANK_0, INT64_MIN), NULL, "-9223372036854775808");
    expect_text(ARRAY(TLF_U64, RANK_0, UINT64_MAX), NULL, "18446744073709551615");
    expect_text(ARRAY(TLF_F16, DIMS(3), M_PI, -0x1p-24, INFINITY), NULL, "[    3.141, -5.96e-08,       inf]");
    expect_text(ARRAY(TLF_F32, DIMS(4), M_PI, -0.0, -NAN, -INFINITY), NULL, "[3.14159,      -0,     nan,    -inf]");
    expect_text(ARRAY(TLF_C64, DIMS(2), 1.5 - 2 * I, complex_of(0, NAN)), NULL, "[1.5-2j, 0+nanj]");
    expect_text(ARRAY(TLF_F32, RANK_0, M_PI), OPTS(.digits = 2), "3.1");
    skip_without_f64();
    expect_text(ARRAY(TLF_F64, RANK_0, M_PI), NULL, "3.1415927");
    expect_text(ARRAY(TLF_C128, RANK_0, complex_of(-0x1p-1022, -0x1p1023)), OPTS(.digits = 17),
                "-2.2250738585072014e-308-8.9884656743115795e+307j");
}

DEVICE_TEST(print, nests_and_aligns)
{
    expect_text(counting(DIMS(2, 0, 3)), NULL, "[]");
    expect_text(counting(DIMS(1, 1)), NULL, "[[0]]");
    expect_text(counting(DIMS(2, 2, 3)), NULL,
                "[[[ 0,  1,  2],\n"
                "  [ 3,  4,  5]],\n"
                "\n"
                " [[ 6,  7,  8],\n"
                "  [ 9, 10, 11]]]");
    expect_text(counting(DIMS(2, 2)), OPTS(.indent = 4),
                "[[0, 1],\n"
                "     [2, 3]]");
}

DEVICE_TEST(print, wraps_long_rows)
{
    expect_text(counting(DIMS(2, 5)), OPTS(.width = 12),
                "[[0, 1, 2,\n"
                "  3, 4],\n"
                " [5, 6, 7,\n"
                "  8, 9]]");
    expect_text(counting(DIMS(2)), OPTS(.width = 1), "[0,\n 1]");
}

DEVICE_TEST(print, no_line_passes_the_width)
{
    tlf_array *x = counting(DIMS(2, 2, 2, 25));
    for (int width = 20; width <= 80; width++) {
        char *rest = text_of(x, OPTS(.width = width));
        while (rest) {
            const char *line = strsep(&rest, "\n");
            cr_assert_leq(strlen(line), (size_t)width, "\"%s\" is wider than %d", line, width);
        }
    }
}

DEVICE_TEST(print, abbreviates_past_the_threshold)
{
    cr_expect_eq(occurrences(text_of(counting(DIMS(1000)), NULL), ','), 999);
    expect_text(counting(DIMS(1001)), NULL, "[   0,    1,    2, ...,  998,  999, 1000]");
    expect_text(counting(DIMS(4, 5)), OPTS(.threshold = 19, .edge = 2),
                "[[ 0,  1, ...,  3,  4],\n"
                " [ 5,  6, ...,  8,  9],\n"
                " [10, 11, ..., 13, 14],\n"
                " [15, 16, ..., 18, 19]]");

    /* What is left out does not widen the columns. */
    expect_text(ARRAY(TLF_I32, DIMS(3, 1), 1, 99999, 3), OPTS(.threshold = 1, .edge = 1), "[[1],\n ...,\n [3]]");
}

FULL_TEST(print, every_layout_gives_the_same_text)
{
    skip_if_small();
    for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++) {
        trial_begin(&(trial){.type = TLF_I32, .layout = layout}, DIMS(37, 41), "to_text");
        tensor x = tensor_counting(TLF_I32, DIMS(37, 41));
        tlf_array *input = trial_input(x, layout)->array;
        expect_text(input, NULL, text_of(to_device(x), NULL));
        trial_end();
    }
}

FULL_TEST(print, a_vast_array_costs_only_what_is_shown)
{
    tlf_array *column = tlf_broadcast_to(counting(DIMS(3, 1)), 2, (int64_t[]){3, 1LL << 60});
    expect_text(column, OPTS(.edge = 1), "[[0, ..., 0],\n ...,\n [2, ..., 2]]");
    expect_text(tlf_neg(column), OPTS(.edge = 1), "[[ 0, ...,  0],\n ...,\n [-2, ..., -2]]");
    expect_text(tlf_arange(fixture, TLF_I32, 0, 10000000, 1), OPTS(.edge = 1), "[      0, ..., 9999999]");
    cr_expect_lt(stats_of(fixture).peak_bytes, 1 << 20);

    /* Three at each end of each axis would be 6^16. */
    skip_if_small();
    extent deep = DIMS(7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7);
    cr_expect_eq(occurrences(text_of(tlf_broadcast_to(counting(RANK_0), deep.rank, deep.dims), NULL), '0'), 65536);
}

DEVICE_TEST(print, writes_the_type_and_dims_first)
{
    char written[64] = "";
    FILE *stream = fmemopen(written, sizeof written, "w");
    EXPECT_OK(tlf_print(stream, counting(DIMS(2, 1)), NULL));
    fclose(stream);
    cr_expect_str_eq(written, "i32 (2, 1)\n[[0],\n [1]]\n");

    FILE *read_only = fmemopen(written, sizeof written, "r");
    cr_expect_eq(tlf_print(read_only, counting(DIMS(2)), NULL), TLF_ERROR_FILE);
    EXPECT_ERROR(TLF_ERROR_FILE, "print", "stream", strerror(EBADF));
    fclose(read_only);
}

DEVICE_TEST(print, refuses_bad_options)
{
    tlf_array *x = counting(DIMS(2));
    EXPECT_REFUSED(tlf_print(stdout, x, OPTS(.digits = 18)), TLF_ERROR_VALUE, "print", "digits", "18", "17");
    EXPECT_REFUSED(tlf_print(stdout, x, OPTS(.threshold = 65537)), TLF_ERROR_VALUE, "print", "65537", "65536");
    EXPECT_REFUSED(tlf_print(stdout, x, OPTS(.edge = -7)), TLF_ERROR_VALUE, "print", "edge", "-7");
    EXPECT_REFUSED(tlf_print(stdout, x, OPTS(.width = -7)), TLF_ERROR_VALUE, "print", "width", "-7");
    EXPECT_REFUSED(tlf_print(stdout, x, OPTS(.indent = -7)), TLF_ERROR_VALUE, "print", "indent", "-7");
    EXPECT_REFUSED(tlf_print(NULL, x, NULL), TLF_ERROR_VALUE, "print", "NULL");
    cr_expect_null(tlf_to_text(x, &(tlf_print_opts){.digits = 3}));
    EXPECT_ERROR(TLF_ERROR_VALUE, "to_text", "size");
}
