#include <inttypes.h>

#include "harness/expect.h"

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

static void expect_geometry(const tlf_array *view, extent shape, extent strides, int64_t offset)
{
    cr_assert_not_null(view, "%s: %s", case_name(), tlf_error_message());
    cr_assert_str_eq(extent_text(extent_of(view)), extent_text(shape));
    cr_expect_eq(tlf_offset(view), offset, "offset %" PRId64 ", expected %" PRId64, tlf_offset(view), offset);
    for (int axis = 0; axis < shape.rank; axis++)
        cr_expect_eq(tlf_strides(view)[axis], strides.dims[axis], "axis %d of %s has stride %" PRId64, axis,
                     extent_text(shape), tlf_strides(view)[axis]);
}

DEVICE_TEST(view, slices_as_python_does)
{
    static const struct {
        int64_t start, stop, step, first, count;
    } slices[] = {
        {TLF_EDGE, TLF_EDGE, 1, .first = 0, .count = 10},
        {TLF_EDGE, TLF_EDGE, 2, .first = 0, .count = 5},
        {TLF_EDGE, TLF_EDGE, -1, .first = 9, .count = 10},
        {TLF_EDGE, TLF_EDGE, -4, .first = 9, .count = 3},
        {2, 9, 3, .first = 2, .count = 3},
        {-3, -1, 1, .first = 7, .count = 2},
        {8, 2, -2, .first = 8, .count = 3},
        {5, 0, -1, .first = 5, .count = 5},
        {-100, 100, 1, .first = 0, .count = 10},
        {100, -100, -1, .first = 9, .count = 10},
        {INT64_MIN + 1, INT64_MAX, 1, .first = 0, .count = 10},
        {3, TLF_EDGE, INT64_MAX, .first = 3, .count = 1},
        {3, TLF_EDGE, INT64_MIN, .first = 3, .count = 1},
        {4, 4, 1, .count = 0},
        {7, 2, 1, .count = 0},
        {5, -1, -1, .count = 0},
        {10, TLF_EDGE, 1, .count = 0},
        {-11, TLF_EDGE, -1, .count = 0},
    };
    /* Rows of two, so that a step is multiplied by a stride. */
    tlf_array *x = counting(DIMS(10, 2));
    for (int i = 0; i < COUNT_OF(slices); i++) {
        name_case("slice %d", i);
        tensor expected = tensor_zeros(TLF_I32, DIMS(slices[i].count, 2));
        for (int64_t j = 0; j < expected.size; j++) {
            int64_t row = slices[i].first + j / 2 * slices[i].step;
            expected.values[j] = 2 * row + j % 2;
        }
        EXPECT_TENSOR(tlf_slice(x, -2, slices[i].start, slices[i].stop, slices[i].step), expected);
    }
}

DEVICE_TEST(view, selects)
{
    tlf_array *row = tlf_select(counting(DIMS(1, 10)), 0, 0);
    EXPECT_ARRAY(tlf_slice(row, 0, TLF_EDGE, TLF_EDGE, 2), TLF_I32, DIMS(5), 0, 2, 4, 6, 8);
    EXPECT_SCALAR(tlf_select(ARRAY(TLF_I32, DIMS(3), 10, 20, 30), 0, -1), TLF_I32, 30);
}

DEVICE_TEST(view, only_changes_dims_strides_and_offset)
{
    tlf_array *x = counting(DIMS(4, 5, 6));
    uint64_t bytes = stats_of(fixture).bytes_in_use;
    expect_geometry(x, DIMS(4, 5, 6), DIMS(30, 6, 1), 0);
    expect_geometry(tlf_slice(x, 1, 3, TLF_EDGE, -2), DIMS(4, 2, 6), DIMS(30, -12, 1), 18);
    expect_geometry(tlf_select(x, -2, -1), DIMS(4, 6), DIMS(30, 1), 24);
    expect_geometry(tlf_permute(x, 3, (int[]){-1, 0, 1}), DIMS(6, 4, 5), DIMS(1, 30, 6), 0);
    expect_geometry(tlf_swap_axes(x, 0, -1), DIMS(6, 5, 4), DIMS(1, 6, 30), 0);
    expect_geometry(tlf_swap_axes(x, 1, 1), DIMS(4, 5, 6), DIMS(30, 6, 1), 0);
    expect_geometry(tlf_reshape(x, 2, (int64_t[]){-1, 15}), DIMS(8, 15), DIMS(15, 1), 0);
    expect_geometry(tlf_contiguous(tlf_select(x, 0, 2)), DIMS(5, 6), DIMS(6, 1), 60);
    expect_geometry(tlf_broadcast_to(tlf_slice(x, 1, 2, 3, 1), 4, (int64_t[]){2, 4, 7, 6}), DIMS(2, 4, 7, 6),
                    DIMS(0, 30, 0, 1), 12);

    /* None of these three is dense, yet strides exist for their new dims. */
    tlf_array *stepped = tlf_slice(x, 2, TLF_EDGE, TLF_EDGE, 2), *swapped = tlf_swap_axes(x, 0, 2);
    tlf_array *reversed = tlf_slice(x, 0, TLF_EDGE, TLF_EDGE, -1);
    expect_geometry(tlf_reshape(stepped, 1, (int64_t[]){60}), DIMS(60), DIMS(2), 0);
    expect_geometry(tlf_reshape(swapped, 4, (int64_t[]){2, 3, 5, 4}), DIMS(2, 3, 5, 4), DIMS(3, 1, 6, 30), 0);
    expect_geometry(tlf_reshape(reversed, 2, (int64_t[]){4, 30}), DIMS(4, 30), DIMS(-30, 1), 90);

    cr_expect_eq(stats_of(fixture).launches, 0);
    cr_expect_eq(stats_of(fixture).bytes_in_use, bytes);
}

DEVICE_TEST(view, reshape_copies_if_no_strides_fit)
{
    tlf_array *swapped = tlf_swap_axes(counting(DIMS(2, 3)), 0, 1);
    EXPECT_ARRAY(tlf_reshape(swapped, 1, (int64_t[]){-1}), TLF_I32, DIMS(6), 0, 3, 1, 4, 2, 5);
    tlf_array *repeated = tlf_broadcast_to(counting(DIMS(2)), 2, (int64_t[]){3, 2});
    EXPECT_ARRAY(tlf_reshape(repeated, 2, (int64_t[]){2, 3}), TLF_I32, DIMS(2, 3), 0, 1, 0, 1, 0, 1);
}

DEVICE_TEST(view, of_scalars_and_empty_arrays)
{
    tlf_array *scalar = ARRAY(TLF_I32, RANK_0, 7);
    EXPECT_SCALAR(tlf_reshape(tlf_reshape(scalar, 2, (int64_t[]){1, -1}), 0, NULL), TLF_I32, 7);
    EXPECT_SCALAR(tlf_permute(scalar, 0, NULL), TLF_I32, 7);
    EXPECT_TENSOR(tlf_broadcast_to(scalar, 1, (int64_t[]){0}), tensor_zeros(TLF_I32, DIMS(0)));

    tlf_array *empty = counting(DIMS(1, 0, 1));
    EXPECT_TENSOR(tlf_broadcast_to(empty, 3, (int64_t[]){1, 0, 2}), tensor_zeros(TLF_I32, DIMS(1, 0, 2)));
    EXPECT_TENSOR(tlf_reshape(empty, 2, (int64_t[]){-1, 5}), tensor_zeros(TLF_I32, DIMS(0, 5)));
}

DEVICE_TEST(view, outlives_the_array_it_was_cut_from)
{
    tlf_array *x = counting(DIMS(2, 2)), *row = tlf_select(x, 0, 1);
    tlf_release(x);
    poison_pool(tensor_zeros(TLF_I32, DIMS(2, 2)));
    EXPECT_ARRAY(row, TLF_I32, DIMS(2), 2, 3);
}

DEVICE_TEST(view, refuses_bad_axes_and_indices)
{
    tlf_array *x = counting(DIMS(4, 5, 6));
    EXPECT_REFUSED(tlf_slice(x, 7, 0, 1, 1), TLF_ERROR_INDEX, "slice", "7", "3");
    EXPECT_REFUSED(tlf_slice(x, 0, 0, 1, 0), TLF_ERROR_VALUE, "slice", "step", "0");
    EXPECT_REFUSED(tlf_select(x, -4, 0), TLF_ERROR_INDEX, "select", "-4", "3");
    EXPECT_REFUSED(tlf_select(x, 1, 5), TLF_ERROR_INDEX, "select", "5");
    EXPECT_REFUSED(tlf_select(x, 1, -6), TLF_ERROR_INDEX, "select", "-6", "5");
    EXPECT_REFUSED(tlf_swap_axes(x, 0, 7), TLF_ERROR_INDEX, "swap_axes", "7", "3");
    EXPECT_REFUSED(tlf_permute(x, 2, (int[]){1, 0}), TLF_ERROR_VALUE, "permute", "2", "3");
    EXPECT_REFUSED(tlf_permute(x, 3, (int[]){0, 1, 7}), TLF_ERROR_INDEX, "permute", "7", "3");
    EXPECT_REFUSED(tlf_permute(x, 3, (int[]){2, 1, 2}), TLF_ERROR_VALUE, "permute", "2");
    EXPECT_REFUSED(tlf_permute(x, 3, NULL), TLF_ERROR_VALUE, "permute", "NULL");
}

DEVICE_TEST(view, refuses_bad_dims)
{
    tlf_array *x = counting(DIMS(4, 6)), *one = counting(DIMS(1)), *empty = counting(DIMS(0));
    const int64_t too_many[17] = {24, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    EXPECT_REFUSED(tlf_reshape(x, 1, (int64_t[]){25}), TLF_ERROR_VALUE, "reshape", "25", "24");
    EXPECT_REFUSED(tlf_reshape(x, 2, (int64_t[]){-1, 7}), TLF_ERROR_VALUE, "reshape", "7", "24");
    EXPECT_REFUSED(tlf_reshape(x, 2, (int64_t[]){-1, -1}), TLF_ERROR_VALUE, "reshape", "-1");
    EXPECT_REFUSED(tlf_reshape(x, 2, (int64_t[]){-4, -6}), TLF_ERROR_VALUE, "reshape", "-4");
    EXPECT_REFUSED(tlf_reshape(empty, 2, (int64_t[]){-1, 0}), TLF_ERROR_VALUE, "reshape", "0");
    EXPECT_REFUSED(tlf_reshape(x, 17, too_many), TLF_ERROR_VALUE, "reshape", "17", "16");
    EXPECT_REFUSED(tlf_broadcast_to(x, 2, (int64_t[]){4, 7}), TLF_ERROR_VALUE, "broadcast_to", "6", "7");
    EXPECT_REFUSED(tlf_broadcast_to(x, 1, (int64_t[]){6}), TLF_ERROR_VALUE, "broadcast_to", "6");
    EXPECT_REFUSED(tlf_broadcast_to(one, 1, (int64_t[]){-7}), TLF_ERROR_VALUE, "broadcast_to", "-7");

    /* The product of these wraps to 0. */
    const int64_t overflowing[] = {1LL << 32, 1LL << 32};
    EXPECT_REFUSED(tlf_reshape(empty, 2, overflowing), TLF_ERROR_VALUE, "reshape", "4294967296");
    EXPECT_REFUSED(tlf_broadcast_to(one, 2, overflowing), TLF_ERROR_VALUE, "broadcast_to", "4294967296");
}

DEVICE_TEST(view, a_write_to_a_part_reaches_the_complex_array)
{
    tlf_array *z = ARRAY(TLF_C64, DIMS(3), 1 + 2 * I, 3 + 4 * I, 5 + 6 * I), *x = tlf_real_part(z),
              *y = tlf_imag_part(z);
    tlf_array *earlier = tlf_neg(x);
    EXPECT_OK(tlf_assign(x, tlf_flip(y, 0)));
    EXPECT_ARRAY(z, TLF_C64, DIMS(3), 6 + 2 * I, 4 + 4 * I, 2 + 6 * I);
    EXPECT_ARRAY(earlier, TLF_F32, DIMS(3), -1, -3, -5);
    EXPECT_OK(tlf_assign(z, y));
    EXPECT_ARRAY(x, TLF_F32, DIMS(3), 2, 4, 6);
    cr_expect(tlf_shares_storage(x, z) && tlf_storage_size(y) == 6 && tlf_offset(y) == 1 && tlf_strides(y)[0] == 2);
    cr_expect(tlf_shares_storage(tlf_real_part(x), z) && !tlf_is_writable(tlf_imag_part(x)));
}

DEVICE_TEST(view, a_lazy_result_has_the_memory_order_of_its_operands)
{
    tlf_array *rows = filled(TLF_F32, DIMS(3, 3), 1), *columns = tlf_swap_axes(rows, 0, 1),
              *row = tlf_select(rows, 0, 0);
    cr_expect_eq(tlf_strides(tlf_add(columns, row))[0], 1);
    cr_expect_eq(tlf_strides(tlf_cast(columns, TLF_I8))[0], 1);
    cr_expect_eq(tlf_strides(tlf_add(columns, rows))[0], 3);
}

DEVICE_TEST(view, any_strides_within_the_storage)
{
    tlf_array *x = counting(DIMS(6)), *third = tlf_select(x, 0, 2);
    tlf_array *windows = tlf_strided(third, 2, (int64_t[]){3, 2}, (int64_t[]){-1, 1});
    EXPECT_ARRAY(windows, TLF_I32, DIMS(3, 2), 2, 3, 1, 2, 0, 1);
    cr_expect(!tlf_is_writable(windows) && tlf_is_writable(tlf_strided(x, 2, (int64_t[]){2, 3}, (int64_t[]){1, 2})));
    static const int64_t STRAYS[][2] = {{4, -1}, {5, 1}, {2, INT64_MIN}, {INT64_MAX, 2}};
    for (int i = 0; i < 4; i++)
        EXPECT_REFUSED(tlf_strided(third, 1, &STRAYS[i][0], &STRAYS[i][1]), TLF_ERROR_VALUE, "strided", "outside");
}

DEVICE_TEST(view, bytes_as_another_type)
{
    tlf_array *x = counting(DIMS(2, 2)), *halves = tlf_reinterpret(tlf_neg(tlf_neg(x)), TLF_I16);
    EXPECT_ARRAY(halves, TLF_I16, DIMS(2, 4), 0, 0, 1, 0, 2, 0, 3, 0);
    EXPECT_OK(tlf_assign(tlf_reinterpret(tlf_select(x, 0, 1), TLF_I64), tlf_int(x, 7)));
    EXPECT_ARRAY(tlf_read_only(x), TLF_I32, DIMS(2, 2), 0, 1, 7, 0);
    EXPECT_REFUSED(tlf_reinterpret(tlf_swap_axes(x, 0, 1), TLF_I16), TLF_ERROR_VALUE, "reinterpret", "gaps");
    EXPECT_REFUSED(tlf_reinterpret(tlf_slice(halves, 1, 1, 3, 1), TLF_I32), TLF_ERROR_VALUE, "reinterpret", "aligned");
    EXPECT_REFUSED(tlf_reinterpret(tlf_slice(halves, 1, 0, 3, 1), TLF_I32), TLF_ERROR_VALUE, "reinterpret",
                   "whole number");
}
