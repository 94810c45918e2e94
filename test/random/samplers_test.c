/* The samplers' contract, in each shape of kernel. test_distributions.py tests the laws themselves more finely. */
#include <math.h>

#include "harness/expect.h"

static int64_t sample_size(void)
{
    return suite_is_small() ? 300 : 5003;
}

static tlf_array *constant(tlf_dtype type, double value)
{
    return tlf_full(fixture, type, 0, NULL, value);
}

/* The mean is within five standard errors, and the variance within a factor that a law of these tails allows. */
static void expect_moments(const char *law, const tlf_array *drawn, double mean, double variance)
{
    cr_assert(drawn, "%s: %s", law, tlf_error_message());
    tensor x = to_host(drawn);
    double count = (double)x.size, sum = 0, squares = 0;
    for (int64_t i = 0; i < x.size; i++) {
        double deviation = (double)x.values[i] - mean;
        sum += deviation;
        squares += deviation * deviation;
    }
    cr_expect_lt(fabs(sum), 5 * sqrt(variance * count), "%s: %s has mean %g", case_name(), law, mean + sum / count);
    cr_expect_lt(fabs(squares / count / variance - 1), 10 / sqrt(count), "%s: %s has variance %g", case_name(), law,
                 squares / count);
}

KERNEL_TEST(samplers, poisson_counts_by_inversion_and_by_rejection)
{
    tlf_rng rng = {.seed = 1};
    int64_t size = sample_size();
    expect_moments("few", tlf_random_poisson(&rng, TLF_F32, 1, &size, constant(TLF_F32, 3)), 3, 3);
    expect_moments("many", tlf_random_poisson(&rng, TLF_F32, 1, &size, constant(TLF_F32, 700)), 700, 700);
    cr_expect_eq(rng.position, 2 * (uint64_t)size);

    for (int i = 0; i < 3; i++) {
        tlf_array *mean = constant(TLF_F32, (double[]){-1, NAN, 1e19}[i]);
        EXPECT_ARRAY(tlf_random_poisson(&rng, TLF_F32, 1, (int64_t[]){2}, mean), TLF_I64, DIMS(2), -1, -1);
    }
}

FULL_TEST(samplers, each_law_has_its_moments)
{
    tlf_rng rng = {.seed = 2};
    int64_t n = sample_size();
    tlf_array *half = constant(TLF_F32, 0.5), *forty = constant(TLF_I64, 40), *sixty = constant(TLF_I32, 60);
    expect_moments("gamma", tlf_random_gamma(&rng, TLF_F32, 1, &n, forty), 40, 40);
    expect_moments("log gamma", tlf_random_log_gamma(&rng, TLF_F32, 1, &n, constant(TLF_F32, 2)), 0.42278, 0.64493);
    expect_moments("von Mises", tlf_random_von_mises(&rng, TLF_F32, 1, &n, constant(TLF_F32, 1e4)), 0, 1e-4);
    expect_moments("binomial", tlf_random_binomial(&rng, TLF_F32, 1, &n, sixty, half), 30, 15);
    expect_moments("hypergeometric", tlf_random_hypergeometric(&rng, TLF_F32, 1, &n, forty, sixty, forty), 16,
                   9.6 * 60 / 99);
    expect_moments("between", tlf_random_between(&rng, 1, &n, forty, sixty), 50, (21 * 21 - 1) / 12.0);
    expect_moments("log series", tlf_random_log_series(&rng, TLF_F32, 1, &n, half), 1.44270, 0.80402);
    EXPECT_ARRAY(tlf_random_zipf(&rng, TLF_F32, 1, (int64_t[]){2}, forty), TLF_I64, DIMS(2), 1, 1);
    EXPECT_SCALAR(tlf_random_gamma(&rng, TLF_F32, 0, NULL, constant(TLF_F32, -1)), TLF_F32, NAN);
}

/* Neither its neighbours' parameters nor their attempts reach an element. */
FULL_TEST(samplers, an_element_depends_on_its_own_block_and_parameter)
{
    enum { ROWS = 151 };
    static const double MEANS[] = {0.5, 90, -1, 9, 1e6};
    tlf_array *means = tlf_from_host(fixture, TLF_F32, 1, (int64_t[]){5}, (float[]){1e6F, 9, -1, 90, 0.5F});
    const int64_t dims[] = {ROWS, COUNT_OF(MEANS)};
    tlf_array *mixed = tlf_random_poisson(&(tlf_rng){.seed = 3}, TLF_F32, 2, dims, tlf_flip(means, 0));
    for (int i = 0; i < COUNT_OF(MEANS); i++) {
        tlf_array *alike = tlf_random_poisson(&(tlf_rng){.seed = 3}, TLF_F32, 2, dims, constant(TLF_F32, MEANS[i]));
        EXPECT_TENSOR(tlf_select(mixed, 1, i), to_host(tlf_select(alike, 1, i)));
    }
}

static void expect_distinct_lines(int64_t lines, int64_t taken, int64_t count)
{
    name_case("%lld of %lld", (long long)taken, (long long)count);
    tlf_rng rng = {.seed = 4};
    tensor x = to_host(tlf_random_permutation(fixture, &rng, 2, (int64_t[]){lines, taken}, count));
    int64_t wrong = 0, in_place = 0;
    for (int64_t i = 0; i < x.size; i++) {
        long double value = (long double)x.values[i];
        wrong += value < 0 || value >= count;
        in_place += value == i % taken;
        for (int64_t earlier = i - i % taken; earlier < i; earlier++)
            wrong += x.values[earlier] == x.values[i];
    }
    cr_expect_eq(wrong, 0, "%s", case_name());
    cr_expect_leq(in_place, 3 * lines, "%s", case_name());
    cr_expect_eq(rng.position, (uint64_t)lines);
}

KERNEL_TEST(samplers, a_permutation_repeats_nothing)
{
    expect_distinct_lines(3, 257, 257);
    expect_distinct_lines(2, 37, INT64_MAX);
    expect_distinct_lines(7, 41, 41);
    expect_distinct_lines(2, 256, 256);
}

DEVICE_TEST(samplers, refusals_take_no_blocks)
{
    tlf_rng rng = {0};
    const int64_t three = 3;
    tlf_array *one = constant(TLF_F32, 1), *pair = tlf_ones(fixture, TLF_F32, 1, (int64_t[]){2});
    EXPECT_REFUSED(tlf_random_gamma(&rng, TLF_F32, 1, &three, pair), TLF_ERROR_SHAPE, "random_gamma", "(2)", "(3)");
    EXPECT_REFUSED(tlf_random_gamma(&rng, TLF_I32, 1, &three, one), TLF_ERROR_TYPE, "random_gamma", "i32");
    EXPECT_REFUSED(tlf_random_binomial(&rng, TLF_F32, 1, &three, one, one), TLF_ERROR_TYPE, "random_binomial",
                   "trials");
    EXPECT_REFUSED(tlf_random_permutation(fixture, &rng, 1, &three, 2), TLF_ERROR_VALUE, "random_permutation", "3",
                   "2");
    cr_expect_eq(rng.position, 0);
}
