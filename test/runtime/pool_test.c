/* Device memory: the counters, the pool and the limit. */
#include <stdlib.h>

#include <CL/cl.h>

#include "harness/expect.h"
#include "harness/system/faults.h"

#define KIB ((int64_t)1024)

static tlf_array *bytes_of(int64_t count)
{
    return tlf_from_host(fixture, TLF_U8, 1, &count, scratch(count));
}

static uint64_t bytes_held(void)
{
    tlf_stats stats = stats_of(fixture);
    return stats.bytes_in_use + stats.bytes_pooled;
}

static void open_with_limit(const char *bytes)
{
    setenv("TILEFIRE_MEMORY_LIMIT", bytes, 1);
    fixture_open(setup_named("gpu"));
}

DEVICE_TEST(pool, counts_what_is_in_use_and_its_peak)
{
    tlf_array *first = bytes_of(64 * KIB), *second = bytes_of(16 * KIB);
    cr_expect_eq(stats_of(fixture).bytes_in_use, 80 * KIB);
    tlf_release(first);
    tlf_release(second);
    bytes_of(16 * KIB);
    tlf_stats stats = stats_of(fixture);
    cr_expect_eq(stats.bytes_in_use, 16 * KIB);
    cr_expect_eq(stats.bytes_pooled, 64 * KIB);
    cr_expect_eq(stats.peak_bytes, 80 * KIB);
}

/* The sweeps rely on this to poison their outputs. */
DEVICE_TEST(pool, a_result_reuses_a_released_buffer)
{
    tlf_array *x = filled(TLF_F32, DIMS(1001), 1);
    poison_pool(tensor_zeros(TLF_F32, DIMS(1001)));
    uint64_t held = bytes_held();
    for (int step = 0; step < 20; step++) {
        tlf_array *y = tlf_neg(x);
        cr_assert_eq(tlf_eval(y), TLF_OK, "%s", tlf_error_message());
        cr_assert_eq(bytes_held(), held, "step %d allocated", step);
        tlf_release(y);
    }
}

/* The queue is in order, so a buffer may be reused before the kernel that reads it has run. An upload too must
 * wait its turn. */
DEVICE_TEST(pool, reuse_does_not_disturb_work_in_flight)
{
    extent shape = DIMS(suite_is_small() ? 1000 : 300000);
    tlf_array *results[8];
    for (int i = 0; i < COUNT_OF(results); i++) {
        tlf_array *x = filled(TLF_I32, shape, i);
        results[i] = tlf_neg(x);
        cr_assert_eq(tlf_eval(results[i]), TLF_OK, "%s", tlf_error_message());
        tlf_release(x);
    }
    for (int i = 0; i < COUNT_OF(results); i++)
        EXPECT_TENSOR(results[i], tensor_broadcast(TENSOR(TLF_I32, RANK_0, -i), shape));
}

FULL_TEST(pool, evaluating_lets_go_of_the_operands)
{
    tlf_array *x = bytes_of(4 * KIB), *y = tlf_neg(x);
    tlf_release(x);
    cr_expect_eq(stats_of(fixture).bytes_in_use, 4 * KIB);
    cr_assert_eq(tlf_eval(y), TLF_OK, "%s", tlf_error_message());
    cr_expect_eq(stats_of(fixture).bytes_in_use, 4 * KIB);
}

Test(pool, the_limit_refuses_an_array_and_the_context_carries_on)
{
    open_with_limit("100000");
    tlf_array *first = bytes_of(64 * KIB);
    cr_assert_not_null(first, "%s", tlf_error_message());
    EXPECT_REFUSED(bytes_of(64 * KIB), TLF_ERROR_MEMORY, "from_host", "65536", "100000");
    EXPECT_REFUSED(tlf_scan(first, TLF_MAX, 0, NULL), TLF_ERROR_MEMORY, "scan", "100000");
    tlf_release(first);
    cr_expect_not_null(bytes_of(64 * KIB), "%s", tlf_error_message());
    fixture_close();
}

Test(pool, an_evaluation_that_met_the_limit_can_be_tried_again)
{
    skip_if_quick();
    open_with_limit("20000");
    tlf_array *lazy = tlf_neg(filled(TLF_I8, DIMS(8 * KIB), 1)), *ballast = bytes_of(8 * KIB);
    EXPECT_REFUSED(tlf_eval(lazy), TLF_ERROR_MEMORY, "eval", "20000");
    tlf_release(ballast);
    EXPECT_TENSOR(lazy, tensor_broadcast(TENSOR(TLF_I8, RANK_0, -1), DIMS(8 * KIB)));
    fixture_close();
}

Test(pool, gives_way_at_the_limit)
{
    open_with_limit("1048576");
    for (int64_t size = 64 * KIB; size <= 1024 * KIB; size += 64 * KIB) {
        tlf_array *x = bytes_of(size);
        cr_assert_not_null(x, "%s", tlf_error_message());
        tlf_release(x);
        cr_expect_leq(bytes_held(), 1024 * KIB);
    }
    fixture_close();
}

/* Evaluated step by step, this needs three arrays. Left lazy, it would hold all forty. */
Test(pool, laziness_does_not_run_a_loop_into_the_limit)
{
    skip_if_quick();
    open_with_limit("32768");
    tlf_array *total = tlf_keep(filled(TLF_F32, DIMS(KIB), 0));
    for (int step = 0; step < 40; step++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_replace(&total, tlf_add(total, filled(TLF_F32, DIMS(KIB), 1)));
        tlf_scope_close(scope);
    }
    EXPECT_TENSOR(total, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 40), DIMS(KIB)));
    tlf_release(total);
    fixture_close();
}

/* Evaluated step by step, this never holds more than 14 arrays. Left lazy, it would hold 24. */
Test(pool, pending_results_give_way_at_the_limit)
{
    skip_if_quick();
    for (int64_t size = KIB; size <= (suite_is_small() ? KIB : 256 * KIB); size *= 256) {
        open_with_limit(text("%ld", 14 * size));
        tlf_array *sums[12];
        for (int i = 0; i < COUNT_OF(sums); i++) {
            tlf_scope *scope = tlf_scope_open();
            sums[i] = tlf_keep(tlf_add(filled(TLF_U8, DIMS(size), i), filled(TLF_U8, DIMS(size), 1)));
            tlf_scope_close(scope);
        }
        for (int i = 0; i < COUNT_OF(sums); i++) {
            EXPECT_TENSOR(sums[i], tensor_broadcast(TENSOR(TLF_U8, RANK_0, i + 1), DIMS(size)));
            tlf_release(sums[i]);
        }
        fixture_close();
    }
}

Test(pool, a_pending_result_that_once_had_no_room_still_gives_way)
{
    open_with_limit("1000000");
    tlf_scope *scope = tlf_scope_open();
    tlf_array *ballast = bytes_of(550000);
    tlf_array *sum = tlf_add(tlf_add(bytes_of(100000), bytes_of(100000)), tlf_add(bytes_of(100000), bytes_of(100000)));
    tlf_keep(sum), tlf_keep(ballast);
    tlf_scope_close(scope);
    cr_expect_not_null(bytes_of(8));
    tlf_release(ballast);
    cr_expect_not_null(bytes_of(800000), "%s", tlf_error_message());
    tlf_release(sum);
    fixture_close();
}

Test(pool, near_the_limit_a_larger_spare_is_not_used)
{
    open_with_limit("1000000");
    tlf_release(bytes_of(540000));
    cr_expect(bytes_of(490000) && bytes_of(490000), "%s", tlf_error_message());
    fixture_close();
}

static tlf_array *mask_of_a_dropped_input(int64_t count)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *input = filled(TLF_F32, DIMS(count), 1), *mask = tlf_keep(tlf_greater(input, tlf_real(input, 0.5)));
    tlf_scope_close(scope);
    return mask;
}

DEVICE_TEST(pool, kept_lazy_results_do_not_keep_their_inputs)
{
    skip_if_small();
    enum { MASKS = 20, COUNT = 300000 };
    tlf_array *masks[MASKS];
    for (int i = 0; i < MASKS; i++)
        masks[i] = mask_of_a_dropped_input(COUNT);
    cr_expect_leq(stats_of(fixture).peak_bytes, MASKS * COUNT + COUNT * sizeof(float));
    EXPECT_OK(tlf_trim(fixture));
    cr_expect_eq(bytes_held(), MASKS * COUNT);
    for (int i = 0; i < MASKS; i++)
        tlf_release(masks[i]);
}

FULL_TEST(pool, a_result_that_is_being_read_is_not_evaluated_too)
{
    skip_if_small();
    tlf_array *mask = mask_of_a_dropped_input(300000);
    uint64_t counts = 0;
    for (int i = 0; i < 2; i++) {
        uint64_t before = stats_of(fixture).launches;
        cr_expect_not_null(tlf_scan(i ? filled(TLF_BOOL, DIMS(300000), 1) : mask, TLF_SUM, 0, NULL));
        if (i == 0)
            tlf_release(mask);
        counts = stats_of(fixture).launches - before - counts;
    }
    cr_expect_eq(counts, 0, "the lazy input took more launches than a stored one");
}

DEVICE_TEST(pool, a_driver_that_has_no_room_gets_the_pool_back)
{
    for (int i = 0; i < 2; i++) {
        tlf_release(bytes_of(5 * KIB));
        fault_arm((fault){2, .status = i ? CL_OUT_OF_RESOURCES : CL_MEM_OBJECT_ALLOCATION_FAILURE});
        tlf_array *x = tlf_empty(fixture, TLF_U8, 1, (int64_t[]){9 * KIB});
        cr_expect_str_eq(fault_disarm(), "clCreateBuffer");
        cr_expect(x && stats_of(fixture).bytes_pooled == 0, "%s", tlf_error_message());
    }
}

DEVICE_TEST(pool, keeps_large_buffers_only_while_they_are_being_reused)
{
    skip_if_small();
    int64_t size = 40 * KIB * KIB;
    tlf_array *once[3];
    for (int i = 0; i < COUNT_OF(once); i++)
        once[i] = tlf_empty(fixture, TLF_U8, 1, &size);
    for (int i = 0; i < COUNT_OF(once); i++)
        tlf_release(once[i]);
    cr_expect_eq(stats_of(fixture).bytes_pooled, 0);
    for (int step = 0; step < 5; step++) {
        tlf_release(tlf_empty(fixture, TLF_U8, 1, &size));
        cr_expect_eq(stats_of(fixture).bytes_pooled, size);
    }
}
