/* Reductions along rows run in the kernel that uses their results, and nothing but the count of launches shows it. */
#include <math.h>

#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/random.h"

#define KEEPING TLF_OPTS(tlf_reduce_opts, .keepdims = true)

/* What a formula does with each reduction's result: leaves it waiting, or evaluates it. */
typedef tlf_array *after_fold(tlf_array *result);
typedef tlf_array *formula(const tlf_array *x, after_fold *step);

static tlf_array *waiting(tlf_array *result)
{
    return result;
}

static tlf_array *evaluated(tlf_array *result)
{
    EXPECT_OK(tlf_eval(result));
    return result;
}

static tlf_array *softmax(const tlf_array *x, after_fold *step)
{
    tlf_array *powers = tlf_exp(tlf_sub(x, step(tlf_max(x, TLF_AXIS(-1), KEEPING))));
    return tlf_div(powers, step(tlf_sum(powers, TLF_AXIS(-1), KEEPING)));
}

static tlf_array *layer_norm(const tlf_array *x, after_fold *step)
{
    tlf_array *mean = step(tlf_mean(x, TLF_AXIS(-1), KEEPING));
    tlf_array *variance = step(tlf_var(x, TLF_AXIS(-1), TLF_OPTS(tlf_reduce_opts, .keepdims = true, .ddof = 1)));
    return tlf_mul(tlf_div(tlf_sub(x, mean), tlf_sqrt(variance)), tlf_select(x, 0, 0));
}

static tlf_array *range_of_rows(const tlf_array *x, after_fold *step)
{
    return tlf_sub(step(tlf_max(x, TLF_AXIS(-1), NULL)), step(tlf_min(x, TLF_AXIS(-1), NULL)));
}

static uint64_t launches_to_evaluate(const tlf_array *x)
{
    uint64_t before = stats_of(fixture).launches;
    EXPECT_OK(tlf_eval(x));
    return stats_of(fixture).launches - before;
}

static void expect_one_launch(formula *compute, const tlf_array *x)
{
    tlf_scope *scope = tlf_scope_open();
    uint64_t before = stats_of(fixture).launches;
    tlf_array *fused = evaluated(compute(x, waiting));
    cr_expect_eq(stats_of(fixture).launches - before, 1, "%s", case_name());
    expect_same("in one kernel", to_host(fused), to_host(compute(x, evaluated)));
    tlf_scope_close(scope);
}

static void open_with_few_units(const char *name)
{
    fixture_open(setup_named(name));
    context_traits(fixture)->compute_units = 1; /* so that a few rows fill the device, and none is split */
}

Test(row_folds, softmax_is_one_launch_and_right)
{
    open_with_few_units("gpu");
    tensor x = tensor_random(TLF_F32, DIMS(5, 203)), expected = tensor_zeros(TLF_F32, x.shape);
    for (int64_t row = 0; row < x.size; row += 203) {
        long double total = 0;
        for (int64_t i = row; i < row + 203; i++)
            total += expl(creall(x.values[i]));
        for (int64_t i = row; i < row + 203; i++)
            expected.values[i] = expl(creall(x.values[i])) / total;
    }
    EXPECT_TENSOR(softmax(to_device(x), waiting), tensor_within(expected, 1e-6));
    expect_one_launch(softmax, to_device(x));
    fixture_close();
}

Test(row_folds, fusing_changes_no_bit)
{
    static formula *const FORMULAS[] = {softmax, layer_norm, range_of_rows};
    static const tlf_dtype TYPES[] = {TLF_F32, TLF_F64, TLF_F16};
    static const extent SHAPES[] = {EXTENT(7, 64), EXTENT(3, 5, 333), EXTENT(300, 37), EXTENT(5, 20011)};
    static const char *const SETUPS[] = {"gpu", "gpu_small_groups", "gpu_no_ptx_no_f64"};
    skip_if_quick();
    for (int s = 0; s < (suite_is_small() ? 1 : COUNT_OF(SETUPS)); s++) {
        open_with_few_units(SETUPS[s]);
        for (int i = 0; i < COUNT_OF(FORMULAS) * (COUNT_OF(SHAPES) - suite_is_small()); i++) {
            tlf_dtype type = fixture_type(TYPES[(i + i / 3 + s) % COUNT_OF(TYPES)]);
            name_case("formula %d of %s %s", i % 3, tlf_dtype_name(type), extent_text(SHAPES[i / 3]));
            tlf_array *x = to_device(tensor_random(type, SHAPES[i / 3]));
            expect_one_launch(FORMULAS[i % 3], i % 2 ? tlf_flip(x, -1) : x);
        }
        fixture_close();
    }
}

Test(row_folds, a_fold_runs_once)
{
    open_with_few_units("gpu");
    tlf_array *x = to_device(tensor_random(TLF_F32, DIMS(5, 203))), *most = tlf_max(x, TLF_AXIS(1), KEEPING);
    tlf_array *powers = tlf_exp(tlf_sub(x, most)), *totals = tlf_sum(powers, TLF_AXIS(1), KEEPING);
    cr_expect_eq(launches_to_evaluate(tlf_div(powers, totals)), 1);
    cr_expect_eq(launches_to_evaluate(most) + launches_to_evaluate(totals), 0);
    EXPECT_TENSOR(most, to_host(tlf_max(x, TLF_AXIS(1), KEEPING)));
    EXPECT_TENSOR(totals, to_host(tlf_sum(powers, TLF_AXIS(1), KEEPING)));
    fixture_close();
}

Test(row_folds, writes_do_not_reach_a_waiting_fold)
{
    open_with_few_units("gpu");
    tensor values = tensor_random(TLF_F32, DIMS(5, 203));
    tlf_array *x = to_device(values);
    tensor expected = to_host(tlf_max(x, TLF_AXIS(1), KEEPING));

    tlf_array *most = tlf_max(x, TLF_AXIS(1), KEEPING), *twin = tlf_cast(most, TLF_F32), *copy = tlf_copy(most);
    tlf_array *last = tlf_slice(tlf_max(x, TLF_AXIS(1), KEEPING), 0, 4, 5, 1);
    EXPECT_OK(tlf_assign(tlf_select(x, 1, 202), tlf_real(x, 9)));
    EXPECT_TENSOR(most, expected);
    EXPECT_OK(tlf_assign(tlf_select(most, 0, 1), tlf_real(x, 9)));
    EXPECT_TENSOR(twin, expected);
    EXPECT_TENSOR(copy, expected);
    EXPECT_ARRAY(last, TLF_F32, DIMS(1, 1), expected.values[4]);

    x = to_device(values);
    expected = to_host(tlf_sub(x, evaluated(tlf_max(x, TLF_AXIS(1), KEEPING))));
    EXPECT_OK(tlf_assign(x, tlf_sub(x, tlf_max(x, TLF_AXIS(1), KEEPING))));
    EXPECT_TENSOR(x, expected);
    fixture_close();
}

Test(row_folds, an_update_after_a_fold_needs_no_second_array)
{
    open_with_few_units("gpu");
    tlf_array *x = filled(TLF_F32, DIMS(500, 203), 1), *sums = tlf_sum(x, TLF_AXIS(1), NULL);
    uint64_t before = stats_of(fixture).bytes_in_use;
    EXPECT_OK(tlf_assign(x, tlf_add(x, x)));
    cr_expect_eq(stats_of(fixture).bytes_in_use, before);
    EXPECT_TENSOR(sums, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 203), DIMS(500)));
    fixture_close();
}

KERNEL_TEST(together, results_share_one_pass)
{
    fixture_specialise(true);
    tensor values = tensor_random(TLF_F32, DIMS(1003)), positive = tensor_zeros(TLF_BOOL, values.shape);
    tensor doubled = tensor_zeros(TLF_F32, values.shape), negated = tensor_zeros(TLF_F32, values.shape);
    for (int64_t i = 0; i < values.size; i++) {
        doubled.values[i] = 2 * values.values[i];
        negated.values[i] = -creall(values.values[i]);
        positive.values[i] = creall(values.values[i]) > 0;
    }
    tlf_array *x = to_device(values), *twice = tlf_add(x, x);
    tlf_array *results[] = {tlf_neg(x), x, twice, twice, tlf_greater(x, tlf_real(x, 0))};
    uint64_t before = stats_of(fixture).launches;
    EXPECT_OK(tlf_eval_all(COUNT_OF(results), results));
    EXPECT_TENSOR(results[0], negated);
    EXPECT_TENSOR(twice, doubled);
    EXPECT_TENSOR(results[4], positive);
    cr_expect_eq(stats_of(fixture).launches - before, 1);
    EXPECT_REFUSED(tlf_eval_all(-1, results), TLF_ERROR_VALUE, "eval_all", "-1");
    EXPECT_OK(tlf_eval_all(0, NULL));
}
