#include "harness/expect.h"
#include "image/filters_reference.h"

#define FULL TLF_EXTENT_FULL
#define SAME TLF_EXTENT_SAME
#define VALID TLF_EXTENT_VALID

FULL_TEST(convolve, has_three_extents)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(5), 1, 2, 3, 4, 5), *even = ARRAY(TLF_I32, DIMS(4), 1, 10, 100, 1000);
    EXPECT_ARRAY(tlf_convolve(x, even, FULL, NULL), TLF_I32, DIMS(8), 1, 12, 123, 1234, 2345, 3450, 4500, 5000);
    EXPECT_ARRAY(tlf_convolve(x, even, SAME, NULL), TLF_I32, DIMS(5), 12, 123, 1234, 2345, 3450);
    EXPECT_ARRAY(tlf_convolve(x, even, VALID, NULL), TLF_I32, DIMS(2), 1234, 2345);
    EXPECT_ARRAY(tlf_correlate(x, even, FULL, NULL), TLF_I32, DIMS(8), 1000, 2100, 3210, 4321, 5432, 543, 54, 5);
    EXPECT_ARRAY(tlf_correlate(x, even, SAME, NULL), TLF_I32, DIMS(5), 2100, 3210, 4321, 5432, 543);
    EXPECT_ARRAY(tlf_correlate(x, even, VALID, NULL), TLF_I32, DIMS(2), 4321, 5432);
}

/* The operands then change places, unless the border would tell. */
FULL_TEST(convolve, the_weights_may_be_the_larger)
{
    tensor x = tensor_random(TLF_I32, DIMS(2, 3)), weights = tensor_random(TLF_I32, DIMS(4, 5));
    static const outside borders[] = {{TLF_BORDER_CONSTANT, 0}, {TLF_BORDER_CONSTANT, 3}, {TLF_BORDER_WRAP, 0}};
    for (int i = 0; i < COUNT_OF(borders); i++) {
        for (tlf_extent mode = FULL; mode <= VALID; mode++) {
            name_case("border %d, fill %g, extent %d", borders[i].border, borders[i].fill, mode);
            const tlf_convolve_opts *opts =
                TLF_OPTS(tlf_convolve_opts, .border = borders[i].border, .fill = borders[i].fill);
            EXPECT_TENSOR(tlf_convolve(to_device(x), to_device(weights), mode, opts),
                          reference_convolve(x, weights, mode, borders[i]));
            EXPECT_TENSOR(tlf_correlate(to_device(x), to_device(weights), mode, opts),
                          reference_correlate(x, weights, mode, borders[i]));
        }
    }
}

FULL_TEST(convolve, only_a_correlation_conjugates_the_weights)
{
    tlf_array *x = ARRAY(TLF_C64, DIMS(2), 1 + 2 * I, 3), *weights = ARRAY(TLF_C64, DIMS(2), I, 2);
    EXPECT_TENSOR(tlf_convolve(x, weights, FULL, NULL),
                  tensor_within(TENSOR(TLF_C64, DIMS(3), -2 + I, 2 + 7 * I, 6), 0));
    EXPECT_TENSOR(tlf_correlate(x, weights, FULL, NULL),
                  tensor_within(TENSOR(TLF_C64, DIMS(3), 2 + 4 * I, 8 - I, -3 * I), 0));
}

FULL_TEST(convolve, works_in_the_common_type)
{
    tlf_array *bytes = ARRAY(TLF_U8, DIMS(2), 200, 100), *truths = ARRAY(TLF_BOOL, DIMS(2), 1, 1);
    EXPECT_ARRAY(tlf_convolve(bytes, truths, FULL, NULL), TLF_U8, DIMS(3), 200, 44, 100);
    EXPECT_ARRAY(tlf_convolve(truths, truths, FULL, NULL), TLF_I64, DIMS(3), 1, 2, 1);
    EXPECT_ARRAY(tlf_convolve(bytes, ARRAY(TLF_F32, DIMS(2), 0.5, -0.125), FULL, NULL), TLF_F32, DIMS(3), 100, 25,
                 -12.5);
    EXPECT_ARRAY(tlf_convolve(ARRAY(TLF_I64, DIMS(2), 1LL << 62, 1), truths, VALID, NULL), TLF_I64, DIMS(1),
                 (1LL << 62) + 1);
}

DEVICE_TEST(convolve, nan_spreads_to_its_own_windows_only)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(7), 1, NAN, 1, 1, 1, INFINITY, 1);
    EXPECT_ARRAY(tlf_convolve(x, ARRAY(TLF_F32, DIMS(3), 1, 0, -2), SAME, NULL), TLF_F32, DIMS(7), NAN, NAN, NAN, -1,
                 INFINITY, NAN, -INFINITY);
}

FULL_TEST(convolve, nan_stays_in_its_windows_when_the_weights_are_the_larger)
{
    tlf_array *ones = filled(TLF_F32, DIMS(5), 1);
    EXPECT_ARRAY(tlf_convolve(ARRAY(TLF_F32, DIMS(3), 1, 2, NAN), ones, SAME, NULL), TLF_F32, DIMS(3), NAN, NAN, NAN);
    EXPECT_ARRAY(tlf_convolve(ARRAY(TLF_F32, DIMS(3), 1, 2, INFINITY), ones, TLF_EXTENT_FULL, NULL), TLF_F32, DIMS(7),
                 1, 3, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY);
    EXPECT_ARRAY(tlf_convolve(ARRAY(TLF_F32, DIMS(3), NAN, 2, 1), ones, TLF_EXTENT_FULL, NULL), TLF_F32, DIMS(7), NAN,
                 NAN, NAN, NAN, NAN, 3, 1);
}

/* Windows of about one size share a program, so the places past a smaller one's end must not be read. */
FULL_TEST(convolve, long_weights_share_a_program)
{
    tensor x = tensor_random(TLF_F32, DIMS(suite_is_small() ? 131 : 5003));
    x.values[5] = NAN;
    for (int taps = 113; taps <= 128; taps += 5) {
        name_case("%d taps", taps);
        tensor weights = tensor_random(TLF_F32, DIMS(taps));
        EXPECT_TENSOR(tlf_correlate(to_device(x), to_device(weights), VALID, NULL),
                      reference_correlate(x, weights, VALID, (outside){0}));
    }
    cr_expect_eq(stats_of(fixture).builds, 1);
}

/* No tile holds so many. Added one at a time, these tenths would be off by 1e-3. */
FULL_TEST(convolve, very_long_weights_stay_accurate)
{
    skip_if_small();
    tensor x = tensor_broadcast(TENSOR(TLF_F32, RANK_0, 0.1), DIMS(100005));
    tensor weights = tensor_broadcast(TENSOR(TLF_F32, RANK_0, 1), DIMS(100000));
    EXPECT_TENSOR(tlf_correlate(to_device(x), to_device(weights), VALID, NULL),
                  reference_correlate(x, weights, VALID, (outside){0}));
}

FULL_TEST(convolve, the_weights_may_be_lazy_or_a_view)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(3), 1, 2, 3), *row = ARRAY(TLF_I32, DIMS(4), 7, 1, 7, 10);
    EXPECT_ARRAY(tlf_convolve(x, tlf_slice(row, 0, 1, TLF_EDGE, 2), VALID, NULL), TLF_I32, DIMS(2), 12, 23);
    EXPECT_ARRAY(tlf_correlate(x, tlf_slice(row, 0, 2, TLF_EDGE, 1), VALID, NULL), TLF_I32, DIMS(2), 27, 44);
    EXPECT_ARRAY(tlf_correlate(x, tlf_neg(tlf_slice(row, 0, 0, 2, 1)), VALID, NULL), TLF_I32, DIMS(2), -9, -17);
}

FULL_TEST(convolve, vectors_may_cover_more_than_three_axes)
{
    tensor x = tensor_random(TLF_I32, DIMS(2, 3, 2, 4, 2, 3)), vectors[5];
    tlf_array *input = to_device(x), *on_device[5];
    for (int i = 0; i < 5; i++)
        on_device[i] = to_device(vectors[i] = tensor_random(TLF_I32, DIMS(2)));
    EXPECT_TENSOR(tlf_convolve_separable(input, 5, on_device, FULL, NULL),
                  reference_separable(x, 5, vectors, FULL, (outside){0}));
    EXPECT_TENSOR(input, x);
}

DEVICE_TEST(convolve, of_nothing_is_nothing)
{
    tlf_array *weights = filled(TLF_F32, DIMS(2, 3), 1);
    EXPECT_KIND(tlf_convolve(filled(TLF_F32, DIMS(0, 4, 5), 1), weights, VALID, NULL), TLF_F32, DIMS(0, 3, 3));
    EXPECT_KIND(tlf_convolve(filled(TLF_F32, DIMS(0, 5), 1), weights, SAME, NULL), TLF_F32, DIMS(0, 5));
}

DEVICE_TEST(convolve, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_I8, DIMS(4, 5), 1), *row = filled(TLF_I8, DIMS(3), 1);
    tlf_array *scalar = filled(TLF_I8, RANK_0, 1), *none = filled(TLF_I8, DIMS(0), 1);
    tlf_array *wide = filled(TLF_I8, DIMS(2, 6), 1), *deep = filled(TLF_I8, DIMS(1, 1, 1, 1), 1);
    EXPECT_REFUSED(tlf_convolve(row, x, FULL, NULL), TLF_ERROR_VALUE, "convolve", "(4, 5)", "(3");
    EXPECT_REFUSED(tlf_convolve(x, deep, FULL, NULL), TLF_ERROR_VALUE, "convolve", "1 to 2 axes");
    EXPECT_REFUSED(tlf_convolve(x, scalar, FULL, NULL), TLF_ERROR_VALUE, "convolve", "1 to 2 axes");
    EXPECT_REFUSED(tlf_correlate(x, none, FULL, NULL), TLF_ERROR_VALUE, "correlate", "(0", "elements");
    EXPECT_REFUSED(tlf_correlate(x, wide, VALID, NULL), TLF_ERROR_VALUE, "correlate", "(2, 6)", "(4, 5)");
    EXPECT_REFUSED(tlf_convolve(x, row, (tlf_extent)3, NULL), TLF_ERROR_VALUE, "convolve", "extent 3");
    EXPECT_REFUSED(tlf_convolve(x, row, SAME, TLF_OPTS(tlf_convolve_opts, .border = (tlf_border)5)), TLF_ERROR_VALUE,
                   "convolve", "border 5");
    EXPECT_REFUSED(tlf_convolve(x, row, SAME, TLF_OPTS(tlf_convolve_opts, .fill = 128)), TLF_ERROR_VALUE, "convolve",
                   "128", "i8");
    EXPECT_REFUSED(tlf_convolve(x, row, SAME, &(tlf_convolve_opts){.fill = 1}), TLF_ERROR_VALUE, "convolve", "size");

    tlf_array *rows[] = {row, row, row}, *mixed[] = {row, wide}, *with_none[] = {row, none};
    EXPECT_REFUSED(tlf_convolve_separable(x, 0, rows, SAME, NULL), TLF_ERROR_VALUE, "convolve_separable", "0 axes");
    EXPECT_REFUSED(tlf_convolve_separable(x, 3, rows, SAME, NULL), TLF_ERROR_VALUE, "convolve_separable", "3 axes");
    EXPECT_REFUSED(tlf_convolve_separable(x, 2, NULL, SAME, NULL), TLF_ERROR_VALUE, "convolve_separable", "NULL");
    EXPECT_REFUSED(tlf_convolve_separable(x, 2, mixed, SAME, NULL), TLF_ERROR_VALUE, "convolve_separable", "(2, 6)");
    EXPECT_REFUSED(tlf_convolve_separable(x, 2, with_none, SAME, NULL), TLF_ERROR_VALUE, "convolve_separable", "(0");

    tlf_context *other = open_uncached();
    tlf_array *foreign = tlf_to_context(row, other);
    tlf_close(other);
    EXPECT_REFUSED(tlf_convolve(x, foreign, SAME, NULL), TLF_ERROR_VALUE, "convolve", "context");
}
