#include <string.h>

#include "harness/expect.h"
#include "image/stencil_reference.h"

#define RADIUS(...)                     \
    DIMS(__VA_ARGS__).rank, (int64_t[]) \
    {                                   \
        __VA_ARGS__                     \
    }
#define BORDER(name) TLF_OPTS(tlf_stencil_opts, .border = TLF_BORDER_##name)
#define GIVEN(...)                                                                            \
    TLF_OPTS(tlf_stencil_opts, .parameter_count = COUNT_OF(((tlf_parameter[]){__VA_ARGS__})), \
             .parameters = (tlf_parameter[]){__VA_ARGS__})

FULL_TEST(stencil, finds_the_laplacian)
{
    tlf_array *u = ARRAY(TLF_F32, DIMS(2, 3), 1, 2, 4, 8, 16, 32);
    const char *body = "return at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0);";
    EXPECT_ARRAY(tlf_stencil(u, body, RADIUS(1, 1), NULL), TLF_F32, DIMS(2, 3), 6, 13, 18, -15, -22, -108);
}

FULL_TEST(stencil, borders_are_as_their_names_say)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(4), 1, 2, 3, 4);
    const char *body = "return 10 * at(-2) + at(2);";
    EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(2), TLF_OPTS(tlf_stencil_opts, .fill = 9)), TLF_I32, DIMS(4), 93, 94, 19,
                 29);
    EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(2), BORDER(EDGE)), TLF_I32, DIMS(4), 13, 14, 14, 24);
    EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(2), BORDER(SYMMETRIC)), TLF_I32, DIMS(4), 23, 14, 14, 23);
    EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(2), BORDER(REFLECT)), TLF_I32, DIMS(4), 33, 24, 13, 22);
    EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(2), BORDER(WRAP)), TLF_I32, DIMS(4), 33, 44, 11, 22);
}

/* A radius of 0 must not make its axis a part of the batch, nor move the others. */
FULL_TEST(stencil, a_radius_may_be_0)
{
    tensor x = tensor_counting(TLF_I32, DIMS(2, 3, 5, 7));
    EXPECT_TENSOR(tlf_stencil(to_device(x), "return 3 * at(0);", RADIUS(0), NULL),
                  reference_stencil(x, TENSOR(TLF_I32, DIMS(1), 3), (outside){0}));
    EXPECT_TENSOR(tlf_stencil(to_device(x), "return at(-1, 0, 0) - 2 * at(1, 0, 0);", RADIUS(1, 0, 0), BORDER(WRAP)),
                  reference_stencil(x, TENSOR(TLF_I32, DIMS(3, 1, 1), 1, 0, -2), (outside){TLF_BORDER_WRAP, 0}));
}

FULL_TEST(stencil, here_counts_in_row_major_order_whatever_the_layout)
{
    extent shape = DIMS(2, 37, 21);
    tlf_array *x = tlf_flip(tlf_swap_axes(filled(TLF_I32, DIMS(2, 21, 37), 0), 1, 2), 0);
    EXPECT_TENSOR(tlf_stencil(x, "return here + at(1, 1);", RADIUS(1, 1), NULL), tensor_counting(TLF_I32, shape));
}

FULL_TEST(stencil, here_is_signed_and_ordinary_names_are_free)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(3), 100000001, 100000003, 0);
    EXPECT_ARRAY(tlf_stencil(x, "const T neighbour = at(1u); return here - 1 < 0 ? neighbour : P;", RADIUS(1),
                             GIVEN({"P", tlf_int(x, 7)})),
                 TLF_I32, DIMS(3), 100000003, 7, 7);
    skip_without_f64();
    EXPECT_ARRAY(tlf_stencil(x, "return at(0) * one;", RADIUS(0), GIVEN({"one", tlf_real(x, 1)})), TLF_I32, DIMS(3),
                 100000001, 100000003, 0);
}

FULL_TEST(stencil, loops_over_a_table)
{
    const char *body = "T sum = 0;\n"
                       "for (int dy = -1; dy <= 1; dy++)\n"
                       "    for (int dx = -2; dx <= 2; dx++)\n"
                       "        sum += weights[(dy + 1) * 5 + dx + 2] * at(dy, dx);\n"
                       "return sum; // the last line has no end";
    tensor x = tensor_counting(TLF_F32, DIMS(13, 35)), weights = tensor_counting(TLF_I16, DIMS(3, 5));
    tlf_array *transposed = tlf_copy(tlf_swap_axes(to_device(weights), 0, 1));
    EXPECT_TENSOR(tlf_stencil(to_device(x), body, RADIUS(1, 2), GIVEN({"weights", tlf_swap_axes(transposed, 0, 1)})),
                  reference_stencil(x, weights, (outside){0}));
}

FULL_TEST(stencil, parameters_change_without_a_build)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, 2, 3);
    const char *body = "return gain * at(0) + steps / 2 + (big & 7) + offsets[here];";
    uint64_t builds = 0;
    for (int k = 1; k <= 3; k++) {
        /* A weak integer is a float here, so it halves exactly. No float would hold the low bits of `big`. */
        tlf_array *big = ARRAY(TLF_I64, RANK_0, (1LL << 60) + k), *offsets = ARRAY(TLF_U8, DIMS(3), 10 * k, 20, 30);
        EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(0),
                                 GIVEN({"gain", tlf_real(x, 0.25 * k)}, {"steps", tlf_int(x, k)}, {"big", big},
                                       {"offsets", offsets})),
                     TLF_F32, DIMS(3), 11.75 * k, 2 * k + 20, 2.25 * k + 30);
        builds = k == 1 ? stats_of(fixture).builds : builds;
    }
    cr_expect_eq(stats_of(fixture).builds, builds);
}

FULL_TEST(stencil, the_fill_and_the_length_change_without_a_build)
{
    for (int k = 1; k <= 3; k++) {
        tlf_array *x = filled(TLF_F32, DIMS(1000 + k), 1);
        tensor got = to_host(tlf_stencil(x, "return at(-1);", RADIUS(1), TLF_OPTS(tlf_stencil_opts, .fill = 10 * k)));
        cr_expect(got.values[0] == 10 * k && got.values[1] == 1);
    }
    cr_expect_eq(stats_of(fixture).builds, 1);
}

FULL_TEST(stencil, weak_parameters_take_their_type_from_the_elements)
{
    tlf_array *bytes = ARRAY(TLF_U8, DIMS(2), 10, 200);
    EXPECT_ARRAY(tlf_stencil(bytes, "return at(0) * half_ + (wide >> 40) + sizeof wide + sizeof half_;", RADIUS(0),
                             GIVEN({"half_", tlf_real(bytes, 0.5)}, {"wide", tlf_int(bytes, 3LL << 40)})),
                 TLF_U8, DIMS(2), 20, 115);

    tlf_array *z = ARRAY(TLF_C64, DIMS(1), 1 + 2 * I);
    EXPECT_ARRAY(tlf_stencil(z, "return at(0) * gain + shift + (T)(sizeof gain, 0);", RADIUS(0),
                             GIVEN({"gain", tlf_real(z, 3)}, {"shift", tlf_complex(z, 10, 20)})),
                 TLF_C64, DIMS(1), 17 + 26 * I);

    skip_without_f64();
    tlf_array *one = ARRAY(TLF_F64, DIMS(1), 1);
    EXPECT_ARRAY(tlf_stencil(one, "return at(0) * tenth;", RADIUS(0), GIVEN({"tenth", tlf_real(one, 0.1)})), TLF_F64,
                 DIMS(1), 0.1);
}

FULL_TEST(stencil, parameters_may_be_lazy_views_or_f16)
{
    tlf_array *x = ARRAY(TLF_F16, DIMS(3), 1, 2, 3), *row = ARRAY(TLF_F16, DIMS(4), 0.5, 10, 20, 30);
    EXPECT_ARRAY(tlf_stencil(x, "return at(0) * last + minus[here];", RADIUS(0),
                             GIVEN({"last", tlf_select(row, 0, 3)}, {"minus", tlf_neg(row)})),
                 TLF_F16, DIMS(3), 29.5, 50, 70);
}

KERNEL_TEST(stencil, a_computed_offset_past_the_radius_is_an_error_that_writes_nothing)
{
    const char *body = "return at((long)at(0));";
    tlf_array *out = ARRAY(TLF_F32, DIMS(4), 7, 7, 7, 7);
    for (int i = 0; i < 3; i++) {
        tlf_array *x = ARRAY(TLF_F32, DIMS(4), 1, 0, ((float[]){-2, 2, 0x1p32f})[i], 0);
        cr_expect_eq(tlf_stencil_into(out, x, body, RADIUS(1), NULL), TLF_ERROR_INDEX);
        EXPECT_ERROR(TLF_ERROR_INDEX, "stencil_into", "past its radius");
    }
    EXPECT_ARRAY(out, TLF_F32, DIMS(4), 7, 7, 7, 7);
    EXPECT_ARRAY(tlf_stencil(ARRAY(TLF_F32, DIMS(4), 1, 0, 1, -1), body, RADIUS(1), NULL), TLF_F32, DIMS(4), 0, 0, -1,
                 1);
}

DEVICE_TEST(stencil, a_subscript_outside_a_parameter_is_an_error)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(4), 1, 0, 1, 1), *pair = ARRAY(TLF_F32, DIMS(2), 10, 20);
    for (int64_t length = 0; length <= 2; length += 2) {
        cr_expect_null(
            tlf_stencil(x, "return field[here];", RADIUS(0), GIVEN({"field", tlf_slice(pair, 0, 0, length, 1)})));
        EXPECT_ERROR(TLF_ERROR_INDEX, "stencil", text("%ld elements", length), "\"field\"");
    }
    const char *body = "/* lut[ */ return lut [(int)(lut[here % 2] / 20 * at(0))];";
    EXPECT_ARRAY(tlf_stencil(x, body, RADIUS(0), GIVEN({"lut", pair})), TLF_F32, DIMS(4), 10, 10, 10, 20);
}

FULL_TEST(stencil, returns_the_type_of_a_wider_output)
{
    tlf_array *x = ARRAY(TLF_U8, DIMS(3), 200, 101, 0), *halves = filled(TLF_F32, DIMS(3), 0),
              *sums = filled(TLF_I32, DIMS(3), 0);
    EXPECT_OK(tlf_stencil_into(halves, x, "return (at(0) + at(1)) * 0.5f;", RADIUS(1), NULL));
    EXPECT_OK(tlf_stencil_into(tlf_flip(sums, 0), x, "return at(0) + at(1) - 1;", RADIUS(1), NULL));
    EXPECT_ARRAY(halves, TLF_F32, DIMS(3), 150.5, 50.5, 0);
    EXPECT_ARRAY(sums, TLF_I32, DIMS(3), -1, 100, 300);
}

FULL_TEST(stencil, a_constant_offset_past_the_radius_does_not_compile)
{
    tlf_array *x = filled(TLF_F32, DIMS(4, 5), 1);
    EXPECT_REFUSED(tlf_stencil(x, "return at(2, 0);", RADIUS(1, 2), NULL), TLF_ERROR_VALUE, "stencil",
                   "offset_is_past_the_radius");
    EXPECT_REFUSED(tlf_stencil(x, "return at(0, -3);", RADIUS(1, 2), NULL), TLF_ERROR_VALUE, "stencil",
                   "offset_is_past_the_radius");
    EXPECT_REFUSED(tlf_stencil(x, "return at(0);", RADIUS(1, 2), NULL), TLF_ERROR_VALUE, "stencil", "not compile");
}

FULL_TEST(stencil, errors_have_the_line_numbers_of_the_body)
{
    tlf_array *x = filled(TLF_F32, DIMS(4), 1);
    EXPECT_REFUSED(tlf_stencil(x, "T a = at(0);\n\nreturn a + misspelt;", RADIUS(0), GIVEN({"gain", tlf_real(x, 1)})),
                   TLF_ERROR_VALUE, "stencil", "stencil:3:", "misspelt");
    EXPECT_REFUSED(tlf_stencil(x, "\xef\xbb\xbfT a = at(0);\r\nreturn misspelt;\r\n", RADIUS(0), NULL), TLF_ERROR_VALUE,
                   "stencil", "stencil:2:", "misspelt");
}

DEVICE_TEST(stencil, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_U8, DIMS(4, 5), 1);
    const char *body = "return at(0);";
    EXPECT_REFUSED(tlf_stencil(x, NULL, RADIUS(1), NULL), TLF_ERROR_VALUE, "stencil", "NULL");
    EXPECT_REFUSED(tlf_stencil(x, "at(0);", RADIUS(1), NULL), TLF_ERROR_VALUE, "stencil", "return");
    EXPECT_REFUSED(tlf_stencil(x, "\n#include \"mine.h\"\nreturn 0;", RADIUS(1), NULL), TLF_ERROR_VALUE, "stencil",
                   "line 2", "includes");
    EXPECT_REFUSED(tlf_stencil(x, body, 0, (int64_t[]){1}, NULL), TLF_ERROR_VALUE, "stencil", "0 axes");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1, 1, 1, 1), NULL), TLF_ERROR_VALUE, "stencil", "4 axes", "3");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1, 1, 1), NULL), TLF_ERROR_VALUE, "stencil", "3 axes", "(4, 5)");
    EXPECT_REFUSED(tlf_stencil(x, body, 1, NULL, NULL), TLF_ERROR_VALUE, "stencil", "NULL");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(-1), NULL), TLF_ERROR_VALUE, "stencil", "radius -1");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(INT64_MAX), NULL), TLF_ERROR_VALUE, "stencil", "9223372036854775807");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), TLF_OPTS(tlf_stencil_opts, .border = (tlf_border)5)),
                   TLF_ERROR_VALUE, "stencil", "border 5");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), TLF_OPTS(tlf_stencil_opts, .fill = 256)), TLF_ERROR_VALUE, "stencil",
                   "256", "u8");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), &(tlf_stencil_opts){.no_tile = true}), TLF_ERROR_VALUE, "stencil",
                   "size");

    char *endless = memset(scratch((1 << 20) + 2), ' ', (1 << 20) + 1);
    EXPECT_REFUSED(tlf_stencil(x, endless, RADIUS(1), NULL), TLF_ERROR_VALUE, "stencil", "1 MiB");
}

DEVICE_TEST(stencil, refuses_bad_parameters)
{
    tlf_array *x = filled(TLF_F32, DIMS(4), 1), *one = tlf_real(x, 1);
    const char *body = "return at(0);";
    static const char *const names[] = {"T", "at", "here", "2nd", "two words", ""};
    for (int i = 0; i < COUNT_OF(names); i++)
        EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), GIVEN({names[i], one})), TLF_ERROR_VALUE, "stencil",
                       text("\"%s\"", names[i]));
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), GIVEN({"a", one}, {"a", x})), TLF_ERROR_VALUE, "stencil", "\"a\"");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), GIVEN({NULL, one})), TLF_ERROR_VALUE, "stencil", "NULL");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), GIVEN({"a", NULL})), TLF_ERROR_VALUE, "stencil", "\"a\"", "NULL");
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), TLF_OPTS(tlf_stencil_opts, .parameter_count = 2)), TLF_ERROR_VALUE,
                   "stencil", "NULL");

    tlf_context *other = open_uncached();
    tlf_array *foreign = tlf_to_context(x, other);
    tlf_close(other);
    EXPECT_REFUSED(tlf_stencil(x, body, RADIUS(1), GIVEN({"a", foreign})), TLF_ERROR_VALUE, "stencil", "context");
}

FULL_TEST(stencil, takes_16_parameters_and_no_more)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(1), 0);
    tlf_parameter parameters[17];
    const char *sum = "at(0)";
    for (int i = 0; i < COUNT_OF(parameters); i++) {
        parameters[i] = (tlf_parameter){text("p%d", i), i % 2 ? tlf_int(x, i) : ARRAY(TLF_I8, RANK_0, i)};
        sum = i < 16 ? text("%s + ((p%d == %d) << %d)", sum, i, i, i) : sum;
    }
    tlf_stencil_opts opts = {.size = sizeof opts, .parameter_count = 16, .parameters = parameters};
    EXPECT_ARRAY(tlf_stencil(x, text("return %s;", sum), RADIUS(0), &opts), TLF_I32, DIMS(1), 0xffff);
    opts.parameter_count = 17;
    EXPECT_REFUSED(tlf_stencil(x, "return 0;", RADIUS(0), &opts), TLF_ERROR_VALUE, "stencil", "17", "16");
}
