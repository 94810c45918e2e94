/* What is known about an index array saves launches, and never outlives a write to it. */
#include <tilefire/opencl.h>

#include "harness/expect.h"

static uint64_t launches_to_get(const tlf_array *x, const tlf_array *index)
{
    EXPECT_OK(tlf_sync(fixture));
    uint64_t before = stats_of(fixture).launches;
    cr_expect_not_null(tlf_get(x, TLF_INDEX(TLF_BY(index))), "%s", tlf_error_message());
    EXPECT_OK(tlf_sync(fixture));
    return stats_of(fixture).launches - before;
}

DEVICE_TEST(notes, indices_are_checked_once_until_they_change)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(4), 10, 11, 12, 13), *indices = ARRAY(TLF_I64, DIMS(3), 3, 0, 1);
    cr_expect_gt(launches_to_get(x, indices), 1);
    cr_expect_eq(launches_to_get(x, indices), 1);
    cr_expect_null(tlf_take(tlf_slice(x, 0, 0, 3, 1), 0, indices));
    EXPECT_ERROR(TLF_ERROR_INDEX, "take", "index 3");
    EXPECT_ARRAY(tlf_take(tlf_slice(x, 0, 0, 2, 1), 0, tlf_slice(indices, 0, 1, 3, 1)), TLF_I32, DIMS(2), 10, 11);

    EXPECT_OK(tlf_assign(tlf_select(indices, 0, 1), tlf_int(x, 4)));
    cr_expect_null(tlf_take(x, 0, indices));
    EXPECT_ERROR(TLF_ERROR_INDEX, "take", "index 4");
    EXPECT_OK(tlf_assign(tlf_select(indices, 0, 1), tlf_int(x, -4)));
    EXPECT_ARRAY(tlf_take(x, 0, indices), TLF_I32, DIMS(3), 13, 10, 11);
    cr_expect_eq(launches_to_get(x, indices), 1);
}

DEVICE_TEST(notes, nothing_is_kept_about_memory_that_the_caller_has)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(4), 10, 11, 12, 13), *indices = ARRAY(TLF_I64, DIMS(3), 3, 0, 1);
    cl_mem memory;
    launches_to_get(x, indices);
    EXPECT_OK(tlf_opencl_buffer(indices, &memory));
    launches_to_get(x, indices);
    cr_expect_gt(launches_to_get(x, indices), 1);
}

DEVICE_TEST(notes, a_sparse_mask_is_listed_once_until_it_changes)
{
    tensor bits = tensor_zeros(TLF_BOOL, DIMS(40));
    bits.values[7] = bits.values[33] = 1;
    tlf_array *x = to_device(tensor_counting(TLF_I32, DIMS(40))), *mask = to_device(bits);
    cr_expect_gt(launches_to_get(x, mask), 1);
    cr_expect_eq(launches_to_get(x, mask), 1);
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_BY(tlf_flip(mask, 0)))), TLF_I32, DIMS(2), 6, 32);
    EXPECT_OK(tlf_assign(tlf_select(mask, 0, 8), tlf_int(x, 1)));
    EXPECT_ARRAY(tlf_get(x, TLF_INDEX(TLF_BY(mask))), TLF_I32, DIMS(3), 7, 8, 33);
}
