/* flip, squeeze, expand_dims and diagonal. view_test.c has the views that these are made from. */
#include "array/index_reference.h"
#include "harness/sweep.h"

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

FULL_TEST(view, axes_are_flipped_dropped_and_added_without_a_launch)
{
    tlf_array *x = counting(DIMS(2, 1, 3)), *scalar = counting(RANK_0);
    EXPECT_KIND(tlf_squeeze(x, -2), TLF_I32, DIMS(2, 3));
    EXPECT_KIND(tlf_expand_dims(x, 0), TLF_I32, DIMS(1, 2, 1, 3));
    EXPECT_KIND(tlf_expand_dims(x, 3), TLF_I32, DIMS(2, 1, 3, 1));
    EXPECT_KIND(tlf_expand_dims(x, -1), TLF_I32, DIMS(2, 1, 3, 1));
    EXPECT_KIND(tlf_expand_dims(x, -4), TLF_I32, DIMS(1, 2, 1, 3));
    EXPECT_KIND(tlf_squeeze(tlf_expand_dims(scalar, -1), 0), TLF_I32, RANK_0);
    EXPECT_KIND(tlf_flip(counting(DIMS(0, 3)), 0), TLF_I32, DIMS(0, 3));
    tlf_array *flipped = tlf_flip(x, -1), *column = tlf_expand_dims(tlf_diagonal(tlf_squeeze(flipped, 1), 0), 1);
    cr_expect_eq(stats_of(fixture).launches, 0);

    EXPECT_ARRAY(flipped, TLF_I32, DIMS(2, 1, 3), 2, 1, 0, 5, 4, 3);
    EXPECT_OK(tlf_assign(column, ARRAY(TLF_I32, DIMS(2, 1), -1, -2)));
    EXPECT_ARRAY(x, TLF_I32, DIMS(2, 1, 3), 0, 1, -1, 3, -2, 5);
}

DEVICE_TEST(view, diagonals_at_every_offset)
{
    tlf_array *x = counting(DIMS(3, 4));
    EXPECT_ARRAY(tlf_diagonal(x, 0), TLF_I32, DIMS(3), 0, 5, 10);
    EXPECT_ARRAY(tlf_diagonal(x, 2), TLF_I32, DIMS(2), 2, 7);
    EXPECT_ARRAY(tlf_diagonal(x, -2), TLF_I32, DIMS(1), 8);
    const int64_t outside[] = {4, -3, INT64_MAX, INT64_MIN};
    for (int i = 0; i < COUNT_OF(outside); i++)
        EXPECT_TENSOR(tlf_diagonal(x, outside[i]), tensor_zeros(TLF_I32, DIMS(0)));
    EXPECT_KIND(tlf_diagonal(counting(DIMS(2, 0, 4)), 1), TLF_I32, DIMS(2, 0));
}

DEVICE_TEST(view, the_flipped_diagonal_of_every_layout)
{
    skip_if_small();
    for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++) {
        trial_begin(&(trial){.type = TLF_I32, .layout = layout}, DIMS(2, 3, 4), "diagonal");
        tensor x = tensor_random(TLF_I32, DIMS(2, 3, 4));
        tlf_array *input = trial_input(x, layout)->array;
        EXPECT_TENSOR(tlf_diagonal(tlf_flip(input, 1), 1),
                      reference_get(x, TENSOR(TLF_I64, DIMS(2, 3), 9, 6, 3, 21, 18, 15)));
        trial_end();
    }
}

DEVICE_TEST(view, refuses_axes_that_cannot_be_dropped_or_added)
{
    tlf_array *x = counting(DIMS(5, 1)), *vector = counting(DIMS(5));
    tlf_array *deep = counting(DIMS(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1));
    EXPECT_REFUSED(tlf_flip(x, 7), TLF_ERROR_INDEX, "flip", "7", "2");
    EXPECT_REFUSED(tlf_squeeze(x, -3), TLF_ERROR_INDEX, "squeeze", "-3", "2");
    EXPECT_REFUSED(tlf_squeeze(x, 0), TLF_ERROR_VALUE, "squeeze", "5");
    EXPECT_REFUSED(tlf_expand_dims(x, 3), TLF_ERROR_INDEX, "expand_dims", "3");
    EXPECT_REFUSED(tlf_expand_dims(x, -4), TLF_ERROR_INDEX, "expand_dims", "-4");
    EXPECT_REFUSED(tlf_expand_dims(deep, 0), TLF_ERROR_VALUE, "expand_dims", "17", "16");
    EXPECT_REFUSED(tlf_diagonal(vector, 0), TLF_ERROR_VALUE, "diagonal", "2");
}
