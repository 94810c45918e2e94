/* Whole streams against the plain Philox, which also shows that every setup gives the same bits. */
#include <inttypes.h>

#include "harness/random.h"
#include "harness/sweep.h"
#include "random/philox_reference.h"

enum { BITS, UNIFORM, NORMAL, INTEGERS, OPERATION_COUNT };

static const extent shapes[] = {
    {0}, EXTENT(2), EXTENT(3), EXTENT(4, 0), EXTENT(16), EXTENT(17), EXTENT(7, 73), EXTENT(4096), EXTENT(70001),
};

static bool admits(const trial *t)
{
    if (t->layout != DENSE || is_complex(t->type))
        return false;
    if (t->operation == UNIFORM || t->operation == NORMAL)
        return is_inexact(t->type);
    return !is_inexact(t->type) && (t->operation == INTEGERS || t->type != TLF_BOOL);
}

static void check_integers(tlf_rng *rng, tlf_rng *twin, tlf_dtype type, extent shape)
{
    long double low = lowest_of(type), high = highest_of(type);
    long double a = creall(random_number(type)), b = creall(random_number(type));
    const long double ranges[][2] = {{low, high}, {low + 1, high}, {high, high}, {0, 1}, {fminl(a, b), fmaxl(a, b)}};
    for (int i = 0; i < COUNT_OF(ranges); i++) {
        int64_t least = (int64_t)number_bits(ranges[i][0]), most = (int64_t)number_bits(ranges[i][1]);
        expect_tensor(text("from %.0Lf to %.0Lf", ranges[i][0], ranges[i][1]),
                      tlf_random_integers(fixture, rng, type, shape.rank, shape.dims, least, most),
                      reference_integers(twin, type, shape, least, most));
    }
}

static void check(const trial *t, extent shape)
{
    static const char *const names[] = {"random_bits", "random_uniform", "random_normal", "random_integers"};
    /* The position's low word soon carries into its high one. */
    tlf_rng rng = {.seed = random_bits(), .stream = random_bits(), .position = (random_bits() << 32) - 2}, twin = rng;
    trial_begin(t, shape, names[t->operation]);
    poison_pool(tensor_zeros(t->type, shape));
    if (t->operation == BITS)
        EXPECT_TENSOR(tlf_random_bits(fixture, &rng, t->type, shape.rank, shape.dims),
                      reference_bits(&twin, t->type, shape));
    else if (t->operation == UNIFORM)
        EXPECT_TENSOR(tlf_random_uniform(fixture, &rng, t->type, shape.rank, shape.dims),
                      reference_uniform(&twin, t->type, shape));
    else if (t->operation == NORMAL)
        EXPECT_TENSOR(tlf_random_normal(fixture, &rng, t->type, shape.rank, shape.dims),
                      reference_normal(&twin, t->type, shape));
    else
        check_integers(&rng, &twin, t->type, shape);
    cr_expect_eq(rng.position, twin.position, "%s: the position is %" PRId64 " blocks off", case_name(),
                 (int64_t)(rng.position - twin.position));
    cr_expect(rng.seed == twin.seed && rng.stream == twin.stream);
    trial_end();
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(shapes); i++)
        if (affordable(50 * extent_size(shapes[i])))
            check(t, shapes[i]);
}

static const sweep draws = {
    .operation_count = OPERATION_COUNT,
    .option_count = 1,
    .path_count = 1,
    .quick = BY_OPERATION,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(random, draws)
