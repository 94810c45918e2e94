#include <pthread.h>

#include "harness/expect.h"
#include "random/philox_reference.h"

/* The known answers that come with Random123: zeros, ones, and the digits of pi. */
FULL_TEST(random, gives_the_published_blocks)
{
    static const struct {
        tlf_rng rng;
        number words[4];
    } known[] = {
        {{0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {{UINT64_MAX, UINT64_MAX, UINT64_MAX}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {{.position = 0x85a308d3243f6a88, .stream = 0x0370734413198a2e, .seed = 0x299f31d0a4093822},
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        tlf_rng rng = known[i].rng, twin = rng;
        tensor expected = tensor_of(TLF_U32, DIMS(4), known[i].words, 4);
        EXPECT_TENSOR(tlf_random_bits(fixture, &rng, TLF_U32, 1, (int64_t[]){4}), expected);
        expect_same("the reference", reference_bits(&twin, TLF_U32, DIMS(4)), expected);
    }
}

DEVICE_TEST(random, a_call_takes_whole_blocks)
{
    tlf_rng rng = {.seed = 42}, twin = rng;
    tlf_array *first = tlf_random_bits(fixture, &rng, TLF_U32, 1, (int64_t[]){5});
    cr_expect_eq(rng.position, 2);
    tlf_array *second = tlf_random_bits(fixture, &rng, TLF_U32, 1, (int64_t[]){8});
    cr_expect_eq(rng.position, 4);

    tensor stream = reference_bits(&twin, TLF_U32, DIMS(16));
    EXPECT_TENSOR(second, tensor_of(TLF_U32, DIMS(8), stream.values + 8, 8));
    EXPECT_TENSOR(first, tensor_of(TLF_U32, DIMS(5), stream.values, 5));
}

enum { THREADS = 4, CALLS = 25 };

typedef struct drawer {
    tlf_rng *rng;
    uint32_t words[CALLS];
} drawer;

static void *draw_words(void *argument)
{
    drawer *d = argument;
    for (int i = 0; i < CALLS; i++) {
        tlf_array *word = tlf_random_bits(fixture, d->rng, TLF_U32, 0, NULL);
        tlf_to_host(word, &d->words[i], sizeof *d->words);
        tlf_release(word);
    }
    return NULL;
}

DEVICE_TEST(random, threads_that_share_a_generator_get_each_block_once)
{
    skip_if_small();
    tlf_rng rng = {.seed = 7}, twin = rng;
    pthread_t threads[THREADS];
    drawer drawers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        drawers[i] = (drawer){.rng = &rng};
        cr_assert_eq(pthread_create(&threads[i], NULL, draw_words, &drawers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    cr_expect_eq(rng.position, THREADS * CALLS);
    for (int block = 0; block < THREADS * CALLS; block++) {
        number word = reference_bits(&twin, TLF_U32, RANK_0).values[0];
        int takers = 0;
        for (int thread = 0; thread < THREADS; thread++)
            for (int call = 0; call < CALLS; call++)
                takers += drawers[thread].words[call] == word;
        cr_expect_eq(takers, 1, "block %d was drawn %d times", block, takers);
    }
}

/* Five standard errors: the reference follows the library's recipe, and these would show a fault in the recipe. */
static void expect_mean(const char *what, long double sum, int64_t count, double mean, double variance)
{
    cr_expect_float_eq(sum / count, mean, 5 * sqrt(variance / count), "%s: the mean of %s is %Lg, expected %g",
                       case_name(), what, sum / count, mean);
}

FULL_TEST(random, normal_values_have_the_normal_moments)
{
    skip_if_small();
    const int64_t count = 400000;
    for (tlf_dtype type = TLF_F16; type <= fixture_type(TLF_F64); type++) {
        name_case("%s", tlf_dtype_name(type));
        tensor x = to_host(tlf_random_normal(fixture, &(tlf_rng){.seed = 1}, type, 1, &count));
        long double powers[5] = {0}, neighbours = 0, tails = 0;
        for (int64_t i = 0; i < count; i++) {
            long double value = creall(x.values[i]), power = 1;
            for (int order = 1; order <= 4; order++)
                powers[order] += power *= value;
            neighbours += value * creall(x.values[(i + 1) % count]);
            tails += fabsl(value) > 3;
        }
        expect_mean("x", powers[1], count, 0, 1);
        expect_mean("x^2", powers[2], count, 1, 2);
        expect_mean("x^3", powers[3], count, 0, 15);
        expect_mean("x^4", powers[4], count, 3, 96);
        expect_mean("x times the next", neighbours, count, 0, 1);
        expect_mean("|x| > 3", tails, count, erfc(3 / M_SQRT2), erfc(3 / M_SQRT2));
    }
}

FULL_TEST(random, integers_include_both_ends_and_are_even)
{
    skip_if_small();
    const int64_t count = 70000;
    tensor x = to_host(tlf_random_integers(fixture, &(tlf_rng){.seed = 2}, TLF_I8, 1, &count, -3, 3));
    int64_t seen[256] = {0}, in_range = 0;
    for (int64_t i = 0; i < count; i++)
        seen[128 + (int)creall(x.values[i])]++;
    for (int value = -3; value <= 3; value++) {
        expect_mean(text("x == %d", value), seen[128 + value], count, 1.0 / 7, 6.0 / 49);
        in_range += seen[128 + value];
    }
    cr_expect_eq(in_range, count);
}

UNTILED_TEST(random, default_types)
{
    tlf_rng rng = {0};
    const int64_t none[] = {0};
    EXPECT_KIND(tlf_random_bits(fixture, &rng, TLF_DTYPE_AUTO, 1, none), TLF_I64, DIMS(0));
    EXPECT_KIND(tlf_random_integers(fixture, &rng, TLF_DTYPE_AUTO, 1, none, 0, 9), TLF_I64, DIMS(0));
    EXPECT_KIND(tlf_random_uniform(fixture, &rng, TLF_DTYPE_AUTO, 1, none), fixture_type(TLF_F64), DIMS(0));
    EXPECT_KIND(tlf_random_normal(fixture, &rng, TLF_DTYPE_AUTO, 1, none), fixture_type(TLF_F64), DIMS(0));
}

DEVICE_TEST(random, a_refused_call_takes_no_blocks)
{
    tlf_rng rng = {0};
    const int64_t dims[] = {3}, negative[] = {-7}, vast[] = {1LL << 50};
    EXPECT_REFUSED(tlf_random_bits(fixture, &rng, TLF_F32, 1, dims), TLF_ERROR_TYPE, "random_bits", "f32");
    EXPECT_REFUSED(tlf_random_bits(fixture, &rng, TLF_BOOL, 1, dims), TLF_ERROR_TYPE, "random_bits", "bool");
    EXPECT_REFUSED(tlf_random_bits(fixture, &rng, (tlf_dtype)99, 1, dims), TLF_ERROR_TYPE, "random_bits", "99");
    EXPECT_REFUSED(tlf_random_bits(fixture, NULL, TLF_U8, 1, dims), TLF_ERROR_VALUE, "random_bits", "NULL");
    EXPECT_REFUSED(tlf_random_bits(fixture, &rng, TLF_U8, 1, vast), TLF_ERROR_MEMORY, "random_bits",
                   "1125899906842624");
    EXPECT_REFUSED(tlf_random_uniform(fixture, &rng, TLF_I32, 1, dims), TLF_ERROR_TYPE, "random_uniform", "i32");
    EXPECT_REFUSED(tlf_random_uniform(fixture, &rng, TLF_F32, 1, negative), TLF_ERROR_VALUE, "random_uniform", "-7");
    EXPECT_REFUSED(tlf_random_normal(fixture, &rng, TLF_C64, 1, dims), TLF_ERROR_TYPE, "random_normal", "c64");
    EXPECT_REFUSED(tlf_random_integers(fixture, &rng, TLF_F32, 1, dims, 0, 1), TLF_ERROR_TYPE, "random_integers",
                   "f32");

    static const struct {
        tlf_dtype type;
        int64_t least, most;
        const char *mention;
    } ranges[] = {
        {TLF_I32, 9, 7, "9"},      {TLF_U8, 0, 256, "256"}, {TLF_U32, -1, 5, "-1"},
        {TLF_I8, -129, 0, "-129"}, {TLF_BOOL, 0, 2, "2"},   {TLF_U64, -1, 5, "18446744073709551615"},
    };
    for (int i = 0; i < COUNT_OF(ranges); i++)
        EXPECT_REFUSED(tlf_random_integers(fixture, &rng, ranges[i].type, 1, dims, ranges[i].least, ranges[i].most),
                       TLF_ERROR_VALUE, "random_integers", ranges[i].mention);
    cr_expect_eq(rng.position, 0);
}
