/* What a write costs, and what it does to results that are still lazy. */
#include "harness/expect.h"

enum { COUNT = 1 << 18, BYTES = COUNT * sizeof(int32_t) };

static tlf_array *part(const tlf_array *x, int64_t start, int64_t stop)
{
    return tlf_slice(x, 0, start, stop, 1);
}

#define ASSIGN(target, values) cr_assert_eq(tlf_assign(target, values), TLF_OK, "%s", tlf_error_message())

FULL_TEST(write, a_loop_reuses_its_output)
{
    tlf_array *a = filled(TLF_I32, DIMS(COUNT), 2), *out = filled(TLF_I32, DIMS(COUNT), 0);
    for (int step = 1; step <= 3; step++)
        ASSIGN(out, tlf_mul(a, tlf_int(a, step)));
    cr_expect_eq(stats_of(fixture).launches, 3);
    cr_expect_eq(stats_of(fixture).peak_bytes, 2 * BYTES);
    EXPECT_ARRAY(part(out, -2, COUNT), TLF_I32, DIMS(2), 6, 6);
}

DEVICE_TEST(write, small_readers_are_evaluated_and_the_array_stays)
{
    tlf_array *x = filled(TLF_I32, DIMS(COUNT), 1), *early = tlf_neg(part(x, 0, 4));
    for (int i = 1; i < 4; i++)
        ASSIGN(part(x, i, i + 1), tlf_add(part(x, i - 1, i), tlf_int(x, 1)));
    cr_expect_lt(stats_of(fixture).peak_bytes, BYTES + 1024);
    EXPECT_ARRAY(part(x, 0, 5), TLF_I32, DIMS(5), 1, 2, 3, 4, 1);
    EXPECT_ARRAY(early, TLF_I32, DIMS(4), -1, -1, -1, -1);
}

DEVICE_TEST(write, large_readers_stay_lazy_and_the_array_moves)
{
    skip_if_small();
    tlf_array *x = filled(TLF_I32, DIMS(COUNT), 1), *view = part(x, 0, 3), *readers[5];
    for (int i = 0; i < 5; i++)
        readers[i] = tlf_add(x, tlf_int(x, i));
    ASSIGN(part(x, 1, 2), tlf_int(x, 9));
    cr_expect_eq(stats_of(fixture).peak_bytes, 2 * BYTES);
    EXPECT_ARRAY(view, TLF_I32, DIMS(3), 1, 9, 1);
    EXPECT_ARRAY(part(readers[4], 0, 3), TLF_I32, DIMS(3), 5, 5, 5);
}

FULL_TEST(write, a_whole_write_copies_nothing)
{
    tlf_array *x = filled(TLF_I32, DIMS(COUNT), 1), *next = tlf_add(x, x);
    ASSIGN(x, next);
    cr_expect_eq(stats_of(fixture).launches, 1);
    EXPECT_ARRAY(part(x, 0, 2), TLF_I32, DIMS(2), 2, 2);
    EXPECT_ARRAY(part(next, 0, 2), TLF_I32, DIMS(2), 2, 2);
}

FULL_TEST(write, without_room_to_move_nothing_is_lost)
{
    tlf_context *tight = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .memory_limit = BYTES + 1024));
    tlf_array *x = tlf_arange(tight, TLF_I32, 0, COUNT, 1);
    cr_assert_eq(tlf_eval(x), TLF_OK, "%s", tlf_error_message());
    tlf_array *reader = tlf_neg(x), *start = part(reader, 0, 3);
    cr_expect_eq(tlf_assign(part(x, 1, 2), tlf_int(x, 9)), TLF_ERROR_MEMORY);
    EXPECT_ARRAY(part(x, 0, 3), TLF_I32, DIMS(3), 0, 1, 2);
    EXPECT_ARRAY(tlf_copy(start), TLF_I32, DIMS(3), 0, -1, -2);
    tlf_release(start);
    tlf_release(reader);
    ASSIGN(part(x, 1, 2), tlf_int(x, 9));
    EXPECT_ARRAY(part(x, 0, 3), TLF_I32, DIMS(3), 0, 9, 2);
    tlf_close(tight);
}
