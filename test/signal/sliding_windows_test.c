#include "harness/expect.h"

static tlf_array *counting(int64_t count)
{
    return to_device(tensor_counting(TLF_F32, DIMS(count)));
}

DEVICE_TEST(sliding_windows, are_a_view_that_cannot_be_written)
{
    tlf_array *x = counting(8), *windows = tlf_sliding_windows(x, 0, 3, 2);
    EXPECT_ARRAY(windows, TLF_F32, DIMS(3, 3), 0, 1, 2, 2, 3, 4, 4, 5, 6);
    cr_expect(tlf_shares_storage(x, windows) && !tlf_is_writable(tlf_select(windows, 0, 0)));
    EXPECT_OK(tlf_assign(tlf_select(x, 0, 2), tlf_int(x, 9)));
    EXPECT_ARRAY(windows, TLF_F32, DIMS(3, 3), 0, 1, 9, 9, 3, 4, 4, 5, 6);
}

DEVICE_TEST(sliding_windows, go_along_any_axis_of_any_view)
{
    tlf_array *x = tlf_reshape(counting(6), 2, (int64_t[]){3, 2});
    EXPECT_ARRAY(tlf_sliding_windows(x, 0, 2, 1), TLF_F32, DIMS(2, 2, 2), 0, 2, 1, 3, 2, 4, 3, 5);
    EXPECT_ARRAY(tlf_sliding_windows(tlf_flip(counting(7), 0), -1, 2, 4), TLF_F32, DIMS(2, 2), 6, 5, 2, 1);
    EXPECT_ARRAY(tlf_sliding_windows(counting(3), 0, 2, INT64_MAX), TLF_F32, DIMS(1, 2), 0, 1);
    EXPECT_KIND(tlf_sliding_windows(tlf_slice(x, 1, 0, 0, 1), 0, 2, 1), TLF_F32, DIMS(2, 0, 2));

    /* These cross from one row of a lazy sum into the next, which no strides of its operands can do. */
    tlf_array *lazy = tlf_reshape(tlf_add(x, counting(2)), 1, (int64_t[]){6});
    EXPECT_ARRAY(tlf_neg(tlf_sliding_windows(lazy, 0, 3, 2)), TLF_F32, DIMS(2, 3), -0.0, -2, -2, -2, -4, -4);
}

DEVICE_TEST(sliding_windows, may_be_assigned_to_what_they_read)
{
    tlf_array *x = counting(4), *square = tlf_reshape(x, 2, (int64_t[]){2, 2});
    EXPECT_OK(tlf_assign(square, tlf_sliding_windows(tlf_slice(x, 0, 0, 3, 1), 0, 2, 1)));
    EXPECT_ARRAY(x, TLF_F32, DIMS(4), 0, 1, 1, 2);
}

/* A lazy value that is written in place is afterwards read from there, but these windows leave most of theirs out. */
DEVICE_TEST(sliding_windows, that_are_as_many_as_their_storage_do_not_stand_for_it)
{
    tlf_array *x = counting(16), *square = tlf_reshape(x, 2, (int64_t[]){4, 4});
    tlf_array *same = tlf_sliding_windows(tlf_slice(x, 0, 0, 7, 1), 0, 4, 1);
    tensor expected = to_host(same);
    tlf_array *lazy = tlf_mul(x, tlf_int(x, 1));
    EXPECT_OK(tlf_assign(square, tlf_sliding_windows(tlf_slice(lazy, 0, 0, 7, 1), 0, 4, 1)));
    EXPECT_TENSOR(square, expected);
    EXPECT_TENSOR(lazy, tensor_counting(TLF_F32, DIMS(16)));
}

DEVICE_TEST(sliding_windows, refuse_what_does_not_fit)
{
    tlf_array *x = counting(4), *vast = tlf_broadcast_to(counting(1), 1, (int64_t[]){INT64_C(1) << 40});
    EXPECT_REFUSED(tlf_sliding_windows(x, 0, 5, 1), TLF_ERROR_VALUE, "sliding_windows", "length 5", "1 to 4");
    EXPECT_REFUSED(tlf_sliding_windows(x, 0, 0, 1), TLF_ERROR_VALUE, "sliding_windows", "length 0");
    EXPECT_REFUSED(tlf_sliding_windows(x, 0, 2, 0), TLF_ERROR_VALUE, "sliding_windows", "step 0");
    EXPECT_REFUSED(tlf_sliding_windows(x, 1, 2, 1), TLF_ERROR_INDEX, "sliding_windows", "axis 1");
    EXPECT_REFUSED(tlf_sliding_windows(vast, 0, INT64_C(1) << 39, 1), TLF_ERROR_VALUE, "sliding_windows", "2^63");
}
