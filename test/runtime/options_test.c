/* Structs that start with their own size, as programs built against other versions of the headers pass them. */
#include "harness/expect.h"

DEVICE_TEST(options, fields_past_the_size_take_their_defaults)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2), 1, 2);
    tlf_reduce_opts older = {.size = offsetof(tlf_reduce_opts, dtype), .keepdims = true, .dtype = TLF_I8};
    EXPECT_ARRAY(tlf_sum(x, TLF_ALL_AXES, &older), TLF_F32, DIMS(1), 3);
}

DEVICE_TEST(options, unknown_fields_left_at_zero_are_accepted)
{
    struct {
        tlf_reduce_opts known;
        int64_t unknown;
    } newer = {.known = {.size = sizeof newer, .keepdims = true}};
    EXPECT_ARRAY(tlf_sum(ARRAY(TLF_F32, DIMS(2), 1, 2), TLF_ALL_AXES, &newer.known), TLF_F32, DIMS(1), 3);
}

/* Taking the defaults would silently drop what the caller asked for. */
DEVICE_TEST(options, a_forgotten_size_is_refused)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 2), 1);
    EXPECT_REFUSED(tlf_sum(x, TLF_ALL_AXES, &(tlf_reduce_opts){.keepdims = true}), TLF_ERROR_VALUE, "sum", "size");
    EXPECT_REFUSED(tlf_scan(x, TLF_SUM, 0, &(tlf_scan_opts){.reverse = true}), TLF_ERROR_VALUE, "scan", "size");
    EXPECT_REFUSED(tlf_unwrap(x, 1, 1, &(tlf_patch_opts){.columns = true}), TLF_ERROR_VALUE, "unwrap", "size");
    EXPECT_REFUSED(tlf_transpose(x, &(tlf_transpose_opts){.conjugate = true}), TLF_ERROR_VALUE, "transpose", "size");
    EXPECT_REFUSED(tlf_get_stats(fixture, &(tlf_stats){0}), TLF_ERROR_VALUE, "get_stats", "size");
}

DEVICE_TEST(options, stats_are_written_only_as_far_as_the_size)
{
    tlf_stats older = {.size = offsetof(tlf_stats, bytes_in_use), .launches = 77, .bytes_in_use = 77};
    cr_assert_eq(tlf_get_stats(fixture, &older), TLF_OK);
    cr_expect_eq(older.size, offsetof(tlf_stats, bytes_in_use));
    cr_expect_eq(older.launches, 0);
    cr_expect_eq(older.bytes_in_use, 77);
}
