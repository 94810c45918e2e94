/* nonzero, and reads and writes through masks, at sizes around those of a vector, a work-group and a chunk. */
#include "array/index_reference.h"
#include "harness/random.h"
#include "harness/sweep.h"

enum { NONZERO, GET, SET, OPERATION_COUNT };
enum { FLAT, MATRIX, MANY_AXES, PATH_COUNT };
enum { HALF, FEW, ALL, NONE, ONLY_THE_LAST, DENSITY_COUNT };

/* A mask covers all but the last `unmasked` axes. */
static const struct problem {
    int path, unmasked;
    extent shape;
} problems[] = {
    {FLAT, 0, EXTENT(1)},
    {FLAT, 0, EXTENT(63)},
    {FLAT, 0, EXTENT(257)},
    {FLAT, 0, EXTENT(4096)},
    {FLAT, 0, EXTENT(4097)},
    {FLAT, 0, EXTENT(140003)},
    {FLAT, 0, EXTENT(0)},
    {MATRIX, 0, EXTENT(13, 37)},
    {MATRIX, 0, EXTENT(9001, 3)},
    {MATRIX, 1, EXTENT(41, 19)},
    {MATRIX, 0, EXTENT(3, 0)},
    {MANY_AXES, 0, EXTENT(3, 4, 5, 7)},
    {MANY_AXES, 2, EXTENT(3, 4, 5, 7)},
};

static bool admits(const trial *t)
{
    return t->operation != SET || t->layout != BROADCAST;
}

/* A single bit or a single part makes a value true, and so does NaN; a negative zero does not. */
static number truth(tlf_dtype type, bool value)
{
    if (!is_inexact(type))
        return value ? number_wrap(1ULL << random_below(8 * (int64_t)tlf_dtype_size(type)), type) : 0;
    number choices[] = {0, -0.0, NAN, -0.25, is_complex(type) ? I : 1};
    return choices[value ? 2 + random_below(3) : random_below(2)];
}

static tensor random_mask(tlf_dtype type, extent shape, int density)
{
    tensor mask = tensor_zeros(type, shape);
    for (int64_t i = 0; i < mask.size; i++) {
        bool values[DENSITY_COUNT] = {random_one_in(2), random_one_in(100), true, false, i == mask.size - 1};
        mask.values[i] = truth(type, values[density]);
    }
    return mask;
}

static void check_nonzero(const trial *t, extent shape, int density)
{
    tensor x = random_mask(t->type, shape, density);
    tlf_array *input = trial_input(x, t->layout)->array;
    tensor expected = reference_nonzero(x);
    poison_pool(expected);
    EXPECT_TENSOR(tlf_nonzero(input), expected);
}

static void check_mask(const trial *t, const struct problem *p, int density)
{
    extent masked = p->shape;
    masked.rank -= p->unmasked;
    tensor x = tensor_random(t->type, p->shape), mask = random_mask(TLF_BOOL, masked, density);
    placement *input = trial_input(x, t->layout);
    tlf_subscript by_mask = TLF_BY(trial_input(mask, t->layout)->array);
    tensor positions = positions_picked(x.shape, 1, &by_mask, &mask);
    if (t->operation == GET) {
        tensor expected = reference_get(x, positions);
        poison_pool(expected);
        EXPECT_TENSOR(tlf_get(input->array, 1, &by_mask), expected);
    } else {
        tensor values = tensor_random(t->type, density == FEW ? RANK_0 : positions.shape);
        EXPECT_OK(tlf_set(input->array, 1, &by_mask, trial_input(values, DENSE)->array));
        placement_written(input, reference_set(x, positions, values));
    }
}

static void run(const trial *t)
{
    static const char *const names[] = {"nonzero", "get", "set"};
    for (const struct problem *p = problems; p < problems + COUNT_OF(problems); p++) {
        for (int density = 0; density < (suite_is_small() ? 1 : DENSITY_COUNT); density++) {
            if (p->path != t->path || !affordable(8 * extent_size(p->shape)))
                continue;
            trial_begin(t, p->shape, text("%s, density %d, %d unmasked", names[t->operation], density, p->unmasked));
            if (t->operation == NONZERO)
                check_nonzero(t, p->shape, density);
            else
                check_mask(t, p, density);
            trial_end();
        }
    }
}

static const sweep masks = {
    .operation_count = OPERATION_COUNT,
    .option_count = 1,
    .path_count = PATH_COUNT,
    .quick = BY_OPERATION,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(mask, masks)
