/* Long chains of operations cost few builds and little memory. */
#include "harness/expect.h"
#include "harness/random.h"

DEVICE_TEST(chain, two_hundred_thousand_operations)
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

/* `period` is how often the result is evaluated. */
static void add_and_subtract(int period, uint64_t most_builds)
{
    skip_if_small();
    random_restart(1);
    float values[3][5], expected[5] = {0};
    tlf_array *operands[3], *x = tlf_keep(filled(TLF_F32, DIMS(5), 0));
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < 5; i++)
            values[k][i] = (float)random_between(0.5, 2);
        operands[k] = tlf_from_host(fixture, TLF_F32, 1, (int64_t[]){5}, values[k]);
    }
    for (int step = 1; step <= 10000; step++) {
        int64_t k = random_below(3);
        bool adds = random_one_in(2);
        tlf_replace(&x, (adds ? tlf_add : tlf_sub)(x, operands[k]));
        for (int i = 0; i < 5; i++)
            expected[i] += adds ? values[k][i] : -values[k][i];
        if (step % period == 0)
            cr_assert_eq(tlf_eval(x), TLF_OK, "%s", tlf_error_message());
    }
    EXPECT_ARRAY(x, TLF_F32, DIMS(5), expected[0], expected[1], expected[2], expected[3], expected[4]);
    cr_expect_leq(stats_of(fixture).builds, most_builds);
    tlf_release(x);
}

DEVICE_TEST(chain, adds_and_subtracts_in_random_order)
{
    add_and_subtract(10000, 16);
}

DEVICE_TEST(chain, adds_and_subtracts_that_are_read_along_the_way)
{
    add_and_subtract(40, 20);
}

/* Shared nodes, casts, scalars and broadcasts, in 10 + `extra` operations. */
static tlf_array *mixture(const tlf_array *column, const tlf_array *row, int extra)
{
    tlf_array *product = tlf_mul(column, row), *y = tlf_where(tlf_less(product, row), tlf_neg(product), product);
    y = tlf_add(tlf_mul(tlf_cast(tlf_cast(y, TLF_F16), TLF_F32), tlf_real(y, 0.1)), product);
    for (int i = 0; i < 2 + extra; i++)
        y = tlf_neg(y);
    return y;
}

static uint64_t launches_to_evaluate(const tlf_array *x)
{
    uint64_t before = stats_of(fixture).launches;
    cr_assert_eq(tlf_eval(x), TLF_OK, "%s", tlf_error_message());
    return stats_of(fixture).launches - before;
}

DEVICE_TEST(chain, steps_give_the_fused_bits_until_an_expression_recurs)
{
    skip_if_small();
    tlf_array *column = to_device(tensor_random(TLF_F32, DIMS(7, 1))),
              *row = to_device(tensor_random(TLF_F32, DIMS(19)));
    for (int extra = 0; extra < 8; extra++)
        cr_expect_eq(launches_to_evaluate(mixture(column, row, extra)), 1);
    tlf_array *in_steps = mixture(column, row, 8), *fused = mixture(column, row, 8);
    cr_expect_eq(launches_to_evaluate(in_steps), 18);
    cr_expect_eq(launches_to_evaluate(fused), 1);
    EXPECT_TENSOR(in_steps, to_host(fused));
    EXPECT_TENSOR(in_steps, to_host(mixture(column, row, 0)));
}
