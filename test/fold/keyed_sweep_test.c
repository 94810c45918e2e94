#include "fold/samples.h"
#include "harness/random.h"
#include "harness/sweep.h"

enum { REDUCES, REDUCES_SKIPPING, SCANS, SCANS_MEETING_NAN, EXCLUSIVE, REVERSE, OPTION_COUNT };

static const tlf_op ops[FOLD_KINDS] = {TLF_SUM,           TLF_PROD, TLF_MIN, TLF_MAX,  TLF_ARGMIN, TLF_ARGMAX,
                                       TLF_COUNT_NONZERO, TLF_ANY,  TLF_ALL, TLF_MEAN, TLF_VAR,    TLF_STD};

static const struct problem {
    extent shape;
    int64_t run; /* the usual length */
} problems[] = {
    {EXTENT(1), 1},       {EXTENT(3, 0), 1},      {EXTENT(777), 2},        {EXTENT(37, 33), 20},
    {EXTENT(4099), 1500}, {EXTENT(2, 33001), 40}, {EXTENT(140001), 30000},
};

static bool admits(const trial *t)
{
    if (t->option == EXCLUSIVE)
        return t->operation != FOLD_ARGMIN && t->operation != FOLD_ARGMAX;
    return is_inexact(t->type) || (t->option != REDUCES_SKIPPING && t->option != SCANS_MEETING_NAN);
}

static void check(const trial *t, const struct problem *problem)
{
    static const char *const names[] = {"reduce",        "reduce skipping NaN", "scan",
                                        "scan with NaN", "exclusive",           "reverse"};
    fold_kind kind = (fold_kind)t->operation;
    int axis = problem->shape.rank - 1;
    trial_begin(t, problem->shape, text("%s by key (%s)", reducers[kind].name, names[t->option]));
    tensor keys = tensor_zeros(TLF_I32, DIMS(problem->shape.dims[axis]));
    for (int64_t i = 1; i < keys.size; i++)
        keys.values[i] = random_one_in(problem->run) ? random_below(1000) : keys.values[i - 1];
    tensor x = sample_for(kind, t->type, problem->shape, problem->run);
    if (t->option == REDUCES_SKIPPING || t->option == SCANS_MEETING_NAN)
        sprinkle_nan(x, t->option == REDUCES_SKIPPING ? 3 : problem->run + 1);
    tlf_array *values = trial_input(x, t->layout)->array, *key_array = trial_input(keys, DENSE)->array, *result;

    tensor expected;
    if (t->option <= REDUCES_SKIPPING) {
        const tlf_reduce_opts *opts = TLF_OPTS(tlf_reduce_opts, .skip_nan = t->option == REDUCES_SKIPPING, .ddof = 0.5);
        poison_pool(expected = reference_reduce_runs(kind, keys, x, axis, opts));
        EXPECT_OK(tlf_reduce_by_key(key_array, values, ops[kind], axis, NULL, &result, opts));
    } else {
        const tlf_scan_opts *opts =
            TLF_OPTS(tlf_scan_opts, .exclusive = t->option == EXCLUSIVE, .reverse = t->option == REVERSE);
        poison_pool(expected = reference_scan(kind, &keys, x, axis, opts));
        result = tlf_scan_by_key(key_array, values, ops[kind], axis, opts);
    }
    EXPECT_TENSOR(result, expected);
    trial_end();
}

/* Several lines cost builds that have no tile width, so the quick suite leaves them out where only that differs. */
static void run(const trial *t)
{
    bool takes_lines = suite_is_full() || setup_is_untiled(t->setup);
    for (int i = 0; i < COUNT_OF(problems); i++)
        if ((problems[i].shape.rank == 1 || takes_lines) && affordable(extent_size(problems[i].shape)))
            check(t, &problems[i]);
}

static const sweep keyed_folds = {
    .operation_count = FOLD_KINDS,
    .option_count = OPTION_COUNT,
    .path_count = 1,
    .quick = BY_PATH,
    .admits = admits,
    .run = run,
};

SWEEP(keyed, keyed_folds)
