#include "harness/expect.h"
#include "harness/layout.h"
#include "image/filters_reference.h"

FULL_TEST(calculus, a_gradient_is_one_sided_at_its_ends)
{
    EXPECT_ARRAY(tlf_gradient(ARRAY(TLF_F32, DIMS(5), 1, 2, 4, 7, 11), 0, 0.5), TLF_F32, DIMS(5), 2, 3, 5, 7, 8);
    EXPECT_ARRAY(tlf_gradient(ARRAY(TLF_F32, DIMS(2), 1, 4), -1, -1), TLF_F32, DIMS(2), -3, -3);
    EXPECT_KIND(tlf_gradient(filled(TLF_F32, DIMS(0, 3), 1), 1, 1), TLF_F32, DIMS(0, 3));
}

FULL_TEST(calculus, a_gradient_of_unsigned_numbers_does_not_wrap)
{
    EXPECT_ARRAY(tlf_gradient(ARRAY(TLF_U8, DIMS(3), 255, 0, 4), 0, 1), fixture_type(TLF_F64), DIMS(3), -255, -125.5,
                 4);
}

FULL_TEST(calculus, gradients_match_the_reference)
{
    static const struct {
        tlf_dtype type;
        input_layout layout;
        int axis;
    } cases[] = {{TLF_F32, STEPPED, 0}, {TLF_C64, PERMUTED, 1}, {TLF_F16, LAZY, 2}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s %s", input_layout_name(cases[i].layout), tlf_dtype_name(cases[i].type));
        tensor x = tensor_random(cases[i].type, DIMS(3, 5, 19));
        placement input = place(x, cases[i].layout);
        EXPECT_TENSOR(tlf_gradient(input.array, cases[i].axis, 0.3), reference_gradient(x, cases[i].axis, 0.3));
        expect_intact(&input);
    }
}

FULL_TEST(calculus, a_summed_area_holds_every_corner_sum)
{
    enum { IMAGES = 2, ROWS = 13, COLUMNS = 35 };
    tensor x = tensor_random(TLF_U8, DIMS(IMAGES, ROWS, COLUMNS)), expected = tensor_zeros(TLF_U64, x.shape);
    for (int64_t i = 0; i < x.size; i++)
        for (int64_t up = 0; up <= i / COLUMNS % ROWS; up++)
            for (int64_t left = 0; left <= i % COLUMNS; left++)
                expected.values[i] += x.values[i - up * COLUMNS - left];
    EXPECT_TENSOR(tlf_summed_area_table(place(x, CROPPED).array), expected);
    EXPECT_KIND(tlf_summed_area_table(filled(TLF_BOOL, DIMS(0, 3), 1)), TLF_I64, DIMS(0, 3));
}

DEVICE_TEST(calculus, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(1, 5), 1), *row = filled(TLF_F32, DIMS(5), 1);
    EXPECT_REFUSED(tlf_gradient(x, 0, 1), TLF_ERROR_VALUE, "gradient", "length 1", "2");
    EXPECT_REFUSED(tlf_gradient(x, 2, 1), TLF_ERROR_INDEX, "gradient", "2");
    EXPECT_REFUSED(tlf_summed_area_table(row), TLF_ERROR_VALUE, "summed_area_table", "(5");
}
