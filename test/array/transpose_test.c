#include "array/move_reference.h"
#include "backend/traits.h"
#include "harness/expect.h"

#define CONJUGATE TLF_OPTS(tlf_transpose_opts, .conjugate = true)

/* A column and its transpose have the same order in memory, which invites skipping the work. */
FULL_TEST(transpose, conjugates_a_column)
{
    tlf_array *column = ARRAY(TLF_C64, DIMS(2, 1), 1 + 2 * I, 3 - 4 * I);
    EXPECT_ARRAY(tlf_transpose(column, CONJUGATE), TLF_C64, DIMS(1, 2), 1 - 2 * I, 3 + 4 * I);
}

FULL_TEST(transpose, conjugates_the_diagonal_in_place)
{
    const extent shapes[] = {EXTENT(1, 1), EXTENT(70, 70)};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        tensor x = tensor_random(TLF_C64, shapes[i]);
        tlf_array *square = to_device(x);
        cr_assert_eq(tlf_transpose_in_place(square, CONJUGATE), TLF_OK, "%s", tlf_error_message());
        EXPECT_TENSOR(square, reference_transpose(x, true));
    }
}

FULL_TEST(transpose, moves_bits_without_reading_them)
{
    /* Signalling NaNs, with payloads, and a subnormal: arithmetic would alter them. */
    const uint16_t bits[] = {0x7c01, 0xfd55, 0x0001, 0x8000}, expected[] = {0x7c01, 0x0001, 0xfd55, 0x8000};
    uint16_t got[4];
    tlf_array *x = tlf_from_host(fixture, TLF_F16, 2, (int64_t[]){2, 2}, bits);
    cr_assert_eq(tlf_to_host(tlf_transpose(x, NULL), got, sizeof got), TLF_OK, "%s", tlf_error_message());
    cr_expect_arr_eq(got, expected, sizeof got);
}

FULL_TEST(transpose, copies_every_order_of_four_axes)
{
    tensor x = tensor_counting(TLF_I32, DIMS(3, 5, 2, 37));
    const int64_t strides[] = {370, 74, 37, 1};
    tlf_array *input = to_device(x);
    for (int code = 0; code < 256; code++) {
        int order[] = {code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6};
        if ((1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3]) != 15)
            continue;
        name_case("axes %d, %d, %d, %d", order[0], order[1], order[2], order[3]);
        tensor expected = tensor_zeros(x.type, x.shape);
        int64_t permuted_strides[4];
        for (int axis = 0; axis < 4; axis++) {
            expected.shape.dims[axis] = x.shape.dims[order[axis]];
            permuted_strides[axis] = strides[order[axis]];
        }
        for (int64_t i = 0; i < x.size; i++)
            expected.values[i] = extent_address(&expected.shape, permuted_strides, i);
        poison_pool(expected);
        tlf_array *result = tlf_contiguous(tlf_permute(input, 4, order));
        EXPECT_TENSOR(result, expected);
        expect_row_major(result);
    }
}

DEVICE_TEST(transpose, in_place_shows_through_views_but_not_copies)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
    tlf_array *row = tlf_select(x, 0, 1), *contiguous = tlf_contiguous(x), *copy = tlf_copy(x);
    tlf_array *transposed_twice = tlf_transpose(tlf_swap_axes(x, 0, 1), NULL);
    cr_assert_eq(tlf_transpose_in_place(x, NULL), TLF_OK, "%s", tlf_error_message());
    EXPECT_ARRAY(row, TLF_F32, DIMS(2), 2, 4);
    EXPECT_ARRAY(contiguous, TLF_F32, DIMS(2, 2), 1, 3, 2, 4);
    EXPECT_ARRAY(copy, TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
    EXPECT_ARRAY(transposed_twice, TLF_F32, DIMS(2, 2), 1, 2, 3, 4);
}

DEVICE_TEST(transpose, in_place_needs_no_second_buffer)
{
    tlf_array *x = filled(TLF_F32, DIMS(96, 96), 1);
    uint64_t before = stats_of(fixture).peak_bytes;
    cr_assert_eq(tlf_transpose_in_place(x, NULL), TLF_OK, "%s", tlf_error_message());
    cr_expect_eq(stats_of(fixture).peak_bytes, before);
}

Test(transpose, launches_the_tile_width_that_was_asked_for)
{
    skip_if_quick();
    for (int i = 0; i < SETUP_COUNT; i++) {
        if (!setups[i].tile)
            continue;
        fixture_open(&setups[i]);
        cr_assert_eq(tlf_eval(tlf_transpose(filled(TLF_F32, DIMS(64, 260), 1), NULL)), TLF_OK);
        int64_t width = min64(setups[i].tile, context_traits(fixture)->group_size);
        cr_expect_eq(stats_of(fixture).last_tile, (uint64_t)width, "%s", case_name());
        fixture_close();
    }
}

DEVICE_TEST(transpose, refuses_bad_arguments)
{
    tlf_array *line = filled(TLF_F32, DIMS(5), 1), *oblong = filled(TLF_F32, DIMS(37, 41), 1);
    tlf_array *repeated = tlf_broadcast_to(line, 2, (int64_t[]){5, 5});
    EXPECT_REFUSED(tlf_transpose(line, NULL), TLF_ERROR_VALUE, "transpose", "1", "2");
    EXPECT_REFUSED(tlf_transpose_in_place(line, NULL), TLF_ERROR_VALUE, "transpose_in_place", "1", "2");
    EXPECT_REFUSED(tlf_transpose_in_place(oblong, NULL), TLF_ERROR_VALUE, "transpose_in_place", "37", "41");
    EXPECT_REFUSED(tlf_transpose_in_place(repeated, NULL), TLF_ERROR_VALUE, "transpose_in_place", "broadcast");
}
