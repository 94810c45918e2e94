/* The rules of subscripts, with answers from NumPy. index_sweep_test.c and mask_sweep_test.c have the kernels. */
#include "harness/expect.h"

#define INDICES(shape, ...) ARRAY(TLF_I64, shape, __VA_ARGS__)

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

FULL_TEST(index, an_array_beside_a_stepped_range)
{
    tlf_array *picked = tlf_get(counting(DIMS(1, 10)), TLF_INDEX(TLF_BY(INDICES(DIMS(1), 0)), TLF_RANGE(0, 10, 2)));
    EXPECT_ARRAY(picked, TLF_I32, DIMS(1, 5), 0, 2, 4, 6, 8);
}

FULL_TEST(index, take)
{
    EXPECT_ARRAY(tlf_take(ARRAY(TLF_I32, DIMS(3), 10, 20, 30), 0, INDICES(DIMS(1), -1)), TLF_I32, DIMS(1), 30);
    tlf_array *x = counting(DIMS(2, 3));
    EXPECT_ARRAY(tlf_take(x, -1, INDICES(DIMS(2, 1), 2, -3)), TLF_I32, DIMS(2, 2, 1), 2, 0, 5, 3);
    EXPECT_ARRAY(tlf_take(x, 0, tlf_int(x, 1)), TLF_I32, DIMS(3), 3, 4, 5);
    EXPECT_KIND(tlf_take(counting(DIMS(0, 3)), 0, counting(DIMS(0))), TLF_I32, DIMS(0, 3));
}

DEVICE_TEST(index, take_along_axis_broadcasts_the_array_too)
{
    tlf_array *lines = INDICES(DIMS(2, 2), 2, 0, -2, 1);
    EXPECT_ARRAY(tlf_take_along_axis(counting(DIMS(1, 3)), -1, lines), TLF_I32, DIMS(2, 2), 2, 0, 1, 1);
}

FULL_TEST(index, gives_a_view_unless_there_is_an_array)
{
    tlf_array *x = counting(DIMS(2, 3, 4));
    tlf_array *view = tlf_get(x, TLF_INDEX(TLF_AT(-1), TLF_NEW_AXIS, TLF_ELLIPSIS, TLF_RANGE(TLF_EDGE, 0, -2)));
    EXPECT_KIND(tlf_get(x, 0, NULL), TLF_I32, DIMS(2, 3, 4));
    EXPECT_KIND(tlf_get(x, TLF_INDEX(TLF_AT(0), TLF_AT(0), TLF_ELLIPSIS, TLF_AT(0))), TLF_I32, RANK_0);
    EXPECT_KIND(tlf_get(counting(RANK_0), TLF_INDEX(TLF_ELLIPSIS, TLF_NEW_AXIS)), TLF_I32, DIMS(1));
    cr_expect_eq(stats_of(fixture).launches, 0);

    tlf_array *copy = tlf_get(x, TLF_INDEX(TLF_AT(1), TLF_BY(INDICES(RANK_0, 0))));
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_AT(1), TLF_AT(0), TLF_AT(3)), tlf_int(x, -1)));
    EXPECT_ARRAY(view, TLF_I32, DIMS(1, 3, 2), -1, 13, 19, 17, 23, 21);
    EXPECT_ARRAY(copy, TLF_I32, DIMS(4), 12, 13, 14, 15);
}

/* Beside an array a single index counts as one, and even an ellipsis that stands for no axis keeps two apart. */
FULL_TEST(index, arrays_that_stand_apart_come_first)
{
    tlf_array *x = counting(DIMS(2, 3, 4)), *i = INDICES(DIMS(2), 2, 0);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_AT(1), TLF_BY(i))), TLF_I32, DIMS(2, 2), 6, 4, 18, 16);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_AT(1), TLF_WHOLE, TLF_BY(i))), TLF_I32, DIMS(2, 3), 14, 18, 22, 12, 16, 20);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_BY(i), TLF_BY(i))), TLF_I32, DIMS(2, 2), 10, 0, 22, 12);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_BY(i), TLF_ELLIPSIS, TLF_BY(i))), TLF_I32, DIMS(2, 2), 10, 22, 0,
                 12);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_BY(i), TLF_NEW_AXIS, TLF_BY(i))), TLF_I32, DIMS(2, 2, 1), 10, 22,
                 0, 12);
}

FULL_TEST(index, masks_among_other_subscripts)
{
    tlf_array *x = counting(DIMS(2, 3)), *ends = ARRAY(TLF_BOOL, DIMS(3), 1, 0, 1);
    tlf_array *yes = ARRAY(TLF_BOOL, RANK_0, 1), *no = ARRAY(TLF_BOOL, RANK_0, 0);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_ELLIPSIS, TLF_BY(ends))), TLF_I32, DIMS(2, 2), 0, 2, 3, 5);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_BY(INDICES(DIMS(2), 1, 0)), TLF_BY(ends))), TLF_I32, DIMS(2), 3, 2);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_BY(yes))), TLF_I32, DIMS(2, 1, 3), 0, 1, 2, 3, 4, 5);
    EXPECT_KIND(tlf_get(x, TLF_INDEX(TLF_BY(no))), TLF_I32, DIMS(0, 2, 3));
    EXPECT_ARRAY(tlf_get(ARRAY(TLF_I32, RANK_0, 7), TLF_INDEX(TLF_BY(yes))), TLF_I32, DIMS(1), 7);

    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(no)), tlf_int(x, 9)));
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_WHOLE, TLF_BY(ends)), ARRAY(TLF_I32, DIMS(2, 1), -1, -2)));
    EXPECT_ARRAY(x, TLF_I32, DIMS(2, 3), -1, 1, -1, -2, 4, -2);
}

DEVICE_TEST(index, any_byte_but_zero_in_a_mask_counts_once)
{
    tlf_array *mask = tlf_from_host(fixture, TLF_BOOL, 1, (int64_t[]){4}, (uint8_t[]){2, 0, 255, 128});
    EXPECT_ARRAY(tlf_nonzero(mask), TLF_I64, DIMS(1, 3), 0, 2, 3);
    EXPECT_ARRAY(tlf_get(counting(DIMS(4)), TLF_INDEX(TLF_BY(mask))), TLF_I32, DIMS(3), 0, 2, 3);
}

DEVICE_TEST(index, nonzero_with_no_match)
{
    EXPECT_TENSOR(tlf_nonzero(filled(TLF_BOOL, DIMS(2, 3), 0)), tensor_zeros(TLF_I64, DIMS(2, 0)));
}

FULL_TEST(index, the_last_of_repeated_indices_wins)
{
    /* -1 and 3 are the same place. */
    tlf_array *x = counting(DIMS(4));
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(INDICES(DIMS(5), 3, 0, -1, 0, 0))), ARRAY(TLF_I32, DIMS(5), 5, 6, 7, 8, 9)));
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), 9, 1, 2, 7);

    /* Places a power of two apart, which a weak hash would put in one slot. */
    const int64_t places = suite_is_small() ? 32 : 512, count = 20 * places;
    tensor indices = tensor_zeros(TLF_I64, DIMS(count)), expected = tensor_zeros(TLF_I32, DIMS(places * places));
    x = to_device(expected);
    for (int64_t i = 0; i < count; i++) {
        indices.values[i] = i * 7 % places * places;
        expected.values[i * 7 % places * places] = i;
    }
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(to_device(indices))), counting(DIMS(count))));
    EXPECT_TENSOR(x, expected);
}

FULL_TEST(index, a_write_reads_its_own_target_first)
{
    tlf_array *x = counting(DIMS(4));
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(INDICES(DIMS(4), 1, 2, 3, 0))), x));
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), 3, 0, 1, 2);

    tlf_array *earlier = tlf_add(x, tlf_int(x, 1));
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(x)), counting(DIMS(4))));
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), 1, 2, 3, 0);
    EXPECT_ARRAY(earlier, TLF_I32, DIMS(4), 4, 1, 2, 3);

    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(tlf_greater(x, tlf_int(x, 1)))), tlf_real(x, -7.5)));
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), 1, -7, -7, 0);
}

static void check_out_of_range(tlf_dtype type, number bad)
{
    const char *value = number_text(bad, type);
    name_case("%s index %s", tlf_dtype_name(type), value);
    tensor indices = tensor_zeros(type, DIMS(suite_is_small() ? 300 : 70001));
    indices.values[indices.size - 2] = bad;
    tlf_array *x = counting(DIMS(37)), *i = to_device(indices);
    cr_expect_null(tlf_take(x, 0, i));
    EXPECT_ERROR(TLF_ERROR_INDEX, "take", value, "37");
    cr_expect_null(tlf_take_along_axis(x, 0, i));
    EXPECT_ERROR(TLF_ERROR_INDEX, "take_along_axis", value, "37");
    cr_expect_eq(tlf_set(x, TLF_INDEX(TLF_BY(i)), tlf_int(x, -1)), TLF_ERROR_INDEX);
    EXPECT_ERROR(TLF_ERROR_INDEX, "set", value, "37");
    cr_expect_eq(tlf_put_along_axis(x, 0, i, tlf_int(x, -1)), TLF_ERROR_INDEX);
    EXPECT_ERROR(TLF_ERROR_INDEX, "put_along_axis", value, "37");
    EXPECT_TENSOR(x, tensor_counting(TLF_I32, DIMS(37)));
}

FULL_TEST(index, one_out_of_range_is_an_error_with_nothing_written)
{
    /* The large ones would be in range if they were cut to 32 bits, or taken as signed. */
    const number wide[] = {37, -38, 0x1p32 + 1, INT64_MIN, INT64_MAX};
    for (int i = 0; i < COUNT_OF(wide); i++)
        check_out_of_range(TLF_I64, wide[i]);
    check_out_of_range(TLF_U64, UINT64_MAX);
    for (tlf_dtype type = TLF_I8; type < TLF_U64 && suite_is_full(); type++)
        check_out_of_range(type, is_signed(type) ? lowest_of(type) : highest_of(type));
}

FULL_TEST(index, each_array_is_checked_against_its_own_axis)
{
    /* Together these would name an element of the array. */
    tlf_array *x = counting(DIMS(5, 6)), *rows = INDICES(DIMS(2), 0, 1), *columns = INDICES(DIMS(2), 0, 7);
    cr_expect_null(tlf_get(x, TLF_INDEX(TLF_BY(rows), TLF_BY(columns))));
    EXPECT_ERROR(TLF_ERROR_INDEX, "get", "7", "6");

    cr_expect_null(tlf_take(counting(DIMS(0)), 0, rows));
    EXPECT_ERROR(TLF_ERROR_INDEX, "take", "0");
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_BY(rows), TLF_BY(rows))), TLF_I32, DIMS(2), 0, 7);
}

DEVICE_TEST(index, refuses_bad_subscripts)
{
    tlf_array *x = counting(DIMS(5, 6)), *floats = filled(TLF_F32, DIMS(2), 0), *mask = filled(TLF_BOOL, DIMS(7), 1);
    tlf_array *two = filled(TLF_I64, DIMS(2), 0), *three = filled(TLF_I64, DIMS(3), 0);
    tlf_array *deep = filled(TLF_I64, DIMS(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1), 0);
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_AT(0), TLF_AT(0), TLF_AT(0))), TLF_ERROR_INDEX, "get", "3", "2");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_AT(-7))), TLF_ERROR_INDEX, "get", "-7", "6");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(two), TLF_AT(9))), TLF_ERROR_INDEX, "get", "9", "6");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_ELLIPSIS, TLF_ELLIPSIS)), TLF_ERROR_INDEX, "get", "ellipsis");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_RANGE(0, 1, 0))), TLF_ERROR_VALUE, "get", "step", "0");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(floats))), TLF_ERROR_INDEX, "get", "f32");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(mask))), TLF_ERROR_INDEX, "get", "7", "5");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(two), TLF_BY(three))), TLF_ERROR_INDEX, "get", "2", "3");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(deep))), TLF_ERROR_VALUE, "get", "17", "16");
    EXPECT_REFUSED(tlf_get(deep, TLF_INDEX(TLF_NEW_AXIS)), TLF_ERROR_VALUE, "get", "17", "16");
    EXPECT_REFUSED(tlf_get(x, 1, &(tlf_subscript){.kind = (tlf_subscript_kind)99}), TLF_ERROR_VALUE, "get", "99");
    EXPECT_REFUSED(tlf_get(x, -1, &(tlf_subscript)TLF_WHOLE), TLF_ERROR_VALUE, "get", "-1");
    EXPECT_REFUSED(tlf_get(x, 1, NULL), TLF_ERROR_VALUE, "get", "NULL");
    EXPECT_REFUSED(tlf_set(x, TLF_INDEX(TLF_AT(5)), two), TLF_ERROR_INDEX, "set", "5");
    EXPECT_REFUSED(tlf_set(x, TLF_INDEX(TLF_AT(0)), three), TLF_ERROR_VALUE, "set", "3", "6");

    cr_expect_eq(tlf_set(x, TLF_INDEX(TLF_BY(two)), three), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "set", "3", "(2, 6)");
    cr_expect_eq(tlf_set(x, TLF_INDEX(TLF_BY(two)), tlf_int(x, 1LL << 31)), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "set", "2147483648", "i32");
    EXPECT_TENSOR(x, tensor_counting(TLF_I32, DIMS(5, 6)));
}

DEVICE_TEST(index, refuses_bad_axes_and_index_arrays)
{
    tlf_array *x = counting(DIMS(5, 6)), *floats = filled(TLF_F32, DIMS(5, 1), 0), *scalar = counting(RANK_0);
    tlf_array *vector = filled(TLF_I64, DIMS(5), 0), *lines = filled(TLF_I64, DIMS(7, 1), 0);
    tlf_array *mask = filled(TLF_BOOL, DIMS(5), 1);
    EXPECT_REFUSED(tlf_take(x, 7, vector), TLF_ERROR_INDEX, "take", "7", "2");
    EXPECT_REFUSED(tlf_take(x, 0, floats), TLF_ERROR_TYPE, "take", "f32");
    EXPECT_REFUSED(tlf_take(x, 0, mask), TLF_ERROR_TYPE, "take", "bool");
    EXPECT_REFUSED(tlf_take_along_axis(x, -3, lines), TLF_ERROR_INDEX, "take_along_axis", "-3", "2");
    EXPECT_REFUSED(tlf_take_along_axis(x, 1, vector), TLF_ERROR_VALUE, "take_along_axis", "1", "2");
    EXPECT_REFUSED(tlf_take_along_axis(x, 1, lines), TLF_ERROR_INDEX, "take_along_axis", "7", "5");
    EXPECT_REFUSED(tlf_put_along_axis(x, 1, floats, scalar), TLF_ERROR_TYPE, "put_along_axis", "f32");
    EXPECT_REFUSED(tlf_nonzero(scalar), TLF_ERROR_VALUE, "nonzero", "rank");
}
