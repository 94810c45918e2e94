#include "array/index_reference.h"
#include "array/move_reference.h"
#include "harness/expect.h"

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

DEVICE_TEST(assign, a_matrix_plus_its_own_transpose)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(2, 2), 1, 2, 3, 4);
    EXPECT_OK(tlf_assign(x, tlf_add(x, tlf_swap_axes(x, 0, 1))));
    EXPECT_ARRAY(x, TLF_I32, DIMS(2, 2), 2, 5, 5, 8);
}

DEVICE_TEST(assign, an_earlier_result_keeps_the_old_values)
{
    tlf_array *x = counting(DIMS(3)), *y = tlf_add(x, tlf_int(x, 1));
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_WHOLE), tlf_int(x, 0)));
    EXPECT_ARRAY(y, TLF_I32, DIMS(3), 1, 2, 3);
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 0, 0, 0);
}

/* Long enough for many work-items, of which some would read what others have written. */
FULL_TEST(assign, values_that_overlap_the_target_are_read_first)
{
    const int64_t n = suite_is_small() ? 601 : 100001;
    const tlf_subscript moves[][2] = {
        {TLF_RANGE(1, n, 1), TLF_RANGE(0, n - 1, 1)},
        {TLF_RANGE(0, n - 1, 1), TLF_RANGE(1, n, 1)},
        {TLF_RANGE(n / 2, n, 1), TLF_RANGE(0, n / 2 + 1, 1)}, /* these share one element */
        {TLF_WHOLE, TLF_WHOLE},
        {TLF_WHOLE, TLF_RANGE(TLF_EDGE, TLF_EDGE, -1)},
        {TLF_RANGE(0, n, 2), TLF_RANGE(0, n / 2 + 1, 1)},
        {TLF_RANGE(1, n, 2), TLF_RANGE(2, n, 2)}, /* and these none */
    };
    tensor before = tensor_counting(TLF_I32, DIMS(n));
    for (int i = 0; i < COUNT_OF(moves); i++) {
        name_case("move %d", i);
        tlf_array *x = to_device(before);
        EXPECT_OK(tlf_set(x, 1, &moves[i][0], tlf_get(x, 1, &moves[i][1])));
        tensor values = reference_get(before, positions_picked(before.shape, 1, &moves[i][1], NULL));
        EXPECT_TENSOR(x, reference_set(before, positions_picked(before.shape, 1, &moves[i][0], NULL), values));
    }
}

DEVICE_TEST(assign, a_matrix_from_its_own_transpose)
{
    tensor before = tensor_counting(TLF_I32, DIMS(67, 67));
    tlf_array *x = to_device(before);
    EXPECT_OK(tlf_assign(x, tlf_swap_axes(x, 0, 1)));
    EXPECT_TENSOR(x, reference_transpose(before, false));
}

FULL_TEST(assign, subtracting_its_own_first_element)
{
    const int64_t n = suite_is_small() ? 601 : 100001;
    tlf_array *x = tlf_slice(counting(DIMS(n + 7)), 0, 7, TLF_EDGE, 1);
    EXPECT_OK(tlf_assign(x, tlf_sub(x, tlf_select(x, 0, 0))));
    EXPECT_TENSOR(x, tensor_counting(TLF_I32, DIMS(n)));
}

DEVICE_TEST(assign, a_loop_reuses_its_output)
{
    tlf_array *x = counting(DIMS(3)), *one = tlf_int(x, 1);
    tlf_stats first = {0};
    for (int step = 0; step < 20; step++) {
        tlf_scope *scope = tlf_scope_open();
        EXPECT_OK(tlf_assign(x, tlf_add(x, one)));
        tlf_scope_close(scope);
        first = step == 0 ? stats_of(fixture) : first;
    }
    tlf_stats last = stats_of(fixture);
    cr_expect_eq(last.builds, first.builds);
    cr_expect_leq(last.launches, first.launches + 19);
    cr_expect_eq(last.peak_bytes, last.bytes_in_use);
    cr_expect_eq(last.bytes_in_use + last.bytes_pooled, last.peak_bytes);
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 20, 21, 22);
}

DEVICE_TEST(assign, casts_as_cast_does)
{
    tlf_array *x = counting(DIMS(4));
    EXPECT_OK(tlf_assign(x, ARRAY(TLF_F32, DIMS(1, 1, 4), -2.7, NAN, 1e20, -INFINITY)));
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), -2, 0, INT32_MAX, INT32_MIN);
    EXPECT_OK(tlf_assign(x, tlf_real(x, -2.7)));
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), -2, -2, -2, -2);

    tlf_array *wide = filled(TLF_U64, DIMS(2), 0);
    EXPECT_OK(tlf_assign(wide, tlf_uint(wide, UINT64_MAX - 1)));
    EXPECT_ARRAY(wide, TLF_U64, DIMS(2), UINT64_MAX - 1, UINT64_MAX - 1);
}

DEVICE_TEST(assign, refuses_any_view_of_a_broadcast)
{
    tlf_array *x = counting(DIMS(3)), *rows = tlf_broadcast_to(x, 2, (int64_t[]){2, 3}), *nine = tlf_int(x, 9);
    tlf_array *first = ARRAY(TLF_I64, DIMS(1, 1), 0);
    EXPECT_REFUSED(tlf_assign(rows, nine), TLF_ERROR_VALUE, "assign", "broadcast");
    EXPECT_REFUSED(tlf_set(rows, TLF_INDEX(TLF_WHOLE), nine), TLF_ERROR_VALUE, "set", "broadcast");
    EXPECT_REFUSED(tlf_set(rows, TLF_INDEX(TLF_BY(first)), nine), TLF_ERROR_VALUE, "set", "broadcast");
    EXPECT_REFUSED(tlf_put_along_axis(rows, 1, first, nine), TLF_ERROR_VALUE, "put_along_axis", "broadcast");
    EXPECT_REFUSED(tlf_assign(tlf_select(rows, 0, 1), nine), TLF_ERROR_VALUE, "assign", "read-only");
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 0, 1, 2);
    cr_expect(tlf_is_writable(x) && !tlf_is_writable(tlf_flip(rows, 0)) && tlf_is_writable(tlf_cast(rows, TLF_I32)));
}

DEVICE_TEST(assign, refuses_bad_values)
{
    tlf_array *x = filled(TLF_U8, DIMS(37), 5), *longer = filled(TLF_U8, DIMS(41), 1);
    tlf_array *taller = filled(TLF_U8, DIMS(2, 37), 1), *z = filled(TLF_C64, DIMS(37), 1);
    EXPECT_REFUSED(tlf_assign(x, longer), TLF_ERROR_VALUE, "assign", "37", "41");
    EXPECT_REFUSED(tlf_assign(x, taller), TLF_ERROR_VALUE, "assign", "(2, 37)");
    EXPECT_REFUSED(tlf_assign(x, z), TLF_ERROR_TYPE, "assign", "c64", "u8");
    EXPECT_REFUSED(tlf_assign(x, tlf_complex(x, 1, 2)), TLF_ERROR_TYPE, "assign", "u8");
    EXPECT_REFUSED(tlf_assign(x, tlf_int(x, 256)), TLF_ERROR_VALUE, "assign", "256", "u8");
    EXPECT_REFUSED(tlf_assign(x, tlf_int(x, -1)), TLF_ERROR_VALUE, "assign", "-1", "u8");
    EXPECT_REFUSED(tlf_assign(x, tlf_real(x, NAN)), TLF_ERROR_VALUE, "assign", "nan", "u8");
    EXPECT_TENSOR(x, to_host(filled(TLF_U8, DIMS(37), 5)));
}
