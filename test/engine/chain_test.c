/* Long chains of operations cost few builds and little memory. */
#include <inttypes.h>

#include "harness/expect.h"
#include "harness/random.h"

FULL_TEST(chain, two_hundred_thousand_operations)
{
    skip_if_small();
    tlf_array *x = tlf_keep(ARRAY(TLF_I32, DIMS(3), 0, 1, 2)), *three = ARRAY(TLF_I32, DIMS(3), 3, 3, 3);
    for (int step = 0; step < 100000; step++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_replace(&x, tlf_sub(tlf_add(x, three), tlf_int(x, 1)));
        tlf_scope_close(scope);
    }
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 200000, 200001, 200002);
    cr_expect_leq(stats_of(fixture).builds, 5);
    cr_expect_leq(stats_of(fixture).peak_bytes, 10 * sizeof(int32_t[3]));
    tlf_release(x);
}

/* `period` is how often the result is evaluated, or with `sums`, added up. */
static void add_and_subtract(int operand_count, int period, bool sums)
{
    skip_if_small();
    fixture_specialise(false);
    random_restart(1);
    float values[100][5], expected[5] = {0};
    tlf_array *operands[100], *x = tlf_keep(filled(TLF_F32, DIMS(5), 0));
    for (int k = 0; k < operand_count; k++) {
        for (int i = 0; i < 5; i++)
            values[k][i] = (float)random_between(0.5, 2);
        operands[k] = tlf_from_host(fixture, TLF_F32, 1, (int64_t[]){5}, values[k]);
    }
    for (int step = 1; step <= 10000; step++) {
        int64_t k = random_below(operand_count);
        bool adds = random_one_in(2);
        tlf_replace(&x, (adds ? tlf_add : tlf_sub)(x, operands[k]));
        for (int i = 0; i < 5; i++)
            expected[i] += adds ? values[k][i] : -values[k][i];
        if (step % period == 0)
            cr_assert_eq(tlf_eval(sums ? tlf_sum(x, TLF_ALL_AXES, NULL) : x), TLF_OK, "%s", tlf_error_message());
    }
    EXPECT_ARRAY(x, TLF_F32, DIMS(5), expected[0], expected[1], expected[2], expected[3], expected[4]);
    uint64_t builds = stats_of(fixture).builds;
    cr_expect_leq(builds, 1 + sums, "%" PRIu64 " builds", builds);
    tlf_release(x);
}

DEVICE_TEST(chain, adds_and_subtracts_in_random_order)
{
    add_and_subtract(3, 10000, false);
}

DEVICE_TEST(chain, adds_and_subtracts_that_are_read_along_the_way)
{
    add_and_subtract(3, 40, false);
}

DEVICE_TEST(chain, adds_and_subtracts_of_many_arrays)
{
    add_and_subtract(100, 10000, false);
}

DEVICE_TEST(chain, adds_and_subtracts_that_are_summed_along_the_way)
{
    add_and_subtract(3, 50, true);
}

DEVICE_TEST(chain, a_little_of_each_step_does_not_keep_it_all)
{
    skip_if_small();
    enum { COUNT = 1 << 18, STEPS = 50 };
    tlf_array *u = filled(TLF_I32, DIMS(COUNT), 0), *history[STEPS];
    for (int step = 0; step < STEPS; step++) {
        tlf_scope *scope = tlf_scope_open();
        EXPECT_OK(tlf_assign(u, tlf_add(u, tlf_int(u, 1))));
        history[step] = tlf_keep(tlf_neg(tlf_select(u, 0, 500)));
        tlf_scope_close(scope);
    }
    cr_expect_lt(stats_of(fixture).peak_bytes, (uint64_t)4 * COUNT * sizeof(int32_t));
    for (int step = 0; step < STEPS; step++) {
        EXPECT_SCALAR(history[step], TLF_I32, -1 - step);
        tlf_release(history[step]);
    }
}
