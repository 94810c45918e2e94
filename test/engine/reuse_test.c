/* A lazy array is stored when computing it again would cost more, and only then. */
#include "backend/traits.h"
#include "engine/array.h"
#include "harness/expect.h"

static bool is_stored(const tlf_array *x)
{
    return x->storage->buffer != NULL;
}

static tlf_array *ones(extent dims)
{
    context_traits(fixture)->compute_units = 1; /* a launch is then worth little work */
    return filled(TLF_F32, dims, 1);
}

static void read_once(const tlf_array *x)
{
    EXPECT_OK(tlf_eval(tlf_sum(x, TLF_ALL_AXES, NULL)));
}

DEVICE_TEST(reuse, a_costly_operand_is_stored_before_it_is_broadcast)
{
    skip_if_small();
    tlf_array *matrix = ones(DIMS(100, 100)), *row = ones(DIMS(100));
    tlf_array *multiplied = tlf_cos(row), *assigned = tlf_cos(row), *viewed = tlf_cos(row), *factor = tlf_cos(row);
    tlf_mul(matrix, multiplied);
    EXPECT_OK(tlf_assign(tlf_copy(matrix), assigned));
    read_once(tlf_broadcast_to(viewed, 2, tlf_dims(matrix)));
    tlf_matmul(matrix, factor);
    cr_expect(is_stored(multiplied) && is_stored(assigned) && is_stored(viewed) && is_stored(factor));
}

DEVICE_TEST(reuse, what_is_cheap_or_hardly_repeated_stays_lazy)
{
    tlf_array *row = ones(DIMS(100)), *cheap = tlf_neg(row), *costly = tlf_cos(row);
    tlf_mul(ones(DIMS(100, 100)), cheap);
    tlf_mul(ones(DIMS(3, 100)), tlf_mul(costly, tlf_add(costly, costly)));
    for (int i = 0; i < 5; i++)
        read_once(cheap);
    cr_expect(!is_stored(cheap) && !is_stored(costly));
}

DEVICE_TEST(reuse, the_third_reading_stores)
{
    tlf_array *x = ones(DIMS(10, 10)), *y = tlf_add(tlf_square(x), x);
    for (int row = 0; row < 20; row++) {
        read_once(tlf_select(y, 0, row % 10));
        cr_expect(!is_stored(y), "after %d rows", row + 1);
    }
    read_once(y);
    cr_expect(is_stored(y));
}

DEVICE_TEST(reuse, many_results_that_wait_together_store_what_they_share)
{
    tlf_array *y = tlf_cos(ones(DIMS(100)));
    for (int k = 0; k < 9; k++) {
        cr_expect(!is_stored(y));
        tlf_mul(y, tlf_int(y, k));
    }
    cr_expect(is_stored(y));
}

DEVICE_TEST(reuse, a_function_of_a_broadcast_is_computed_once_for_each_value)
{
    tlf_array *matrix = ones(DIMS(100, 100)), *row = to_device(tensor_counting(TLF_F32, DIMS(100)));
    tlf_array *powers = tlf_exp2(tlf_broadcast_to(row, 2, tlf_dims(matrix)));
    uint64_t before = stats_of(fixture).bytes_in_use;
    tlf_array *product = tlf_mul(matrix, powers);
    cr_expect_eq(stats_of(fixture).bytes_in_use - before, sizeof(float[100]));
    EXPECT_ARRAY(tlf_slice(tlf_select(product, 0, 77), 0, 0, 4, 1), TLF_F32, DIMS(4), 1, 2, 4, 8);
}

DEVICE_TEST(reuse, what_would_not_fit_stays_lazy)
{
    skip_if_small();
    tlf_context *tight = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .memory_limit = 100000));
    tlf_scope *scope = tlf_scope_open();
    tlf_array *row = tlf_to_context(ones(DIMS(200)), tight), *table = tlf_exp(tlf_sub(tlf_expand_dims(row, 1), row));
    for (int i = 0; i < 4; i++)
        EXPECT_SCALAR(tlf_sum(table, TLF_ALL_AXES, NULL), TLF_F32, 40000);
    cr_expect(!is_stored(table));
    tlf_scope_close(scope);
    tlf_close(tight);
}

DEVICE_TEST(reuse, a_value_carried_round_a_loop_needs_few_kernels)
{
    fixture_specialise(true);
    tlf_array *goal = ones(DIMS(100)), *u = filled(TLF_F32, DIMS(100), 5);
    for (int step = 0; step < 60; step++) {
        u = tlf_sub(u, tlf_mul(tlf_real(u, 0.5), tlf_sub(u, goal)));
        read_once(tlf_mul(u, u));
    }
    cr_expect_leq(stats_of(fixture).builds, 3);
    EXPECT_TENSOR(u, to_host(goal));
}
