#include "fold/samples.h"
#include "harness/sweep.h"

/* An option is a direction and a treatment of the values: option = treatment * DIRECTIONS + direction. */
enum { EXCLUSIVE = 1, REVERSE = 2, DIRECTIONS = 4 };
enum { PLAIN, MEETS_NAN, SKIPS_NAN, DTYPE, TREATMENTS };
enum { SHORT_ROWS, LONG_ROWS, SPLIT_ROWS, NARROW_COLUMNS, WIDE_COLUMNS, PATH_COUNT };

static const struct problem {
    int path, axis;
    extent shape;
} problems[] = {
    {SHORT_ROWS, 1, EXTENT(301, 2)},
    {SHORT_ROWS, -1, EXTENT(3, 43, 7)},
    {SHORT_ROWS, -1, EXTENT(67, 32)},
    {SHORT_ROWS, 1, EXTENT(9, 1)},
    {SHORT_ROWS, 15, EXTENT(2, 2, 2, 2, 1, 2, 2, 1, 2, 2, 1, 2, 1, 2, 1, 3)},
    {SHORT_ROWS, 1, EXTENT(0, 5)},
    {SHORT_ROWS, 1, EXTENT(5, 0)},
    {LONG_ROWS, 1, EXTENT(70, 33)},
    {LONG_ROWS, 2, EXTENT(2, 5, 517)},
    {LONG_ROWS, -1, EXTENT(37, 1024)},
    {SPLIT_ROWS, 0, EXTENT(17011)},
    {SPLIT_ROWS, 1, EXTENT(3, 70001)},
    {SPLIT_ROWS, 0, EXTENT(270001)},
    {NARROW_COLUMNS, 0, EXTENT(40001, 2)},
    {NARROW_COLUMNS, 1, EXTENT(2, 1031, 3)},
    {NARROW_COLUMNS, 1, EXTENT(2, 4099, 7)},
    {NARROW_COLUMNS, -2, EXTENT(50, 9, 4)},
    {NARROW_COLUMNS, 0, EXTENT(333, 17)},
    {WIDE_COLUMNS, 1, EXTENT(2, 35, 64)},
    {WIDE_COLUMNS, 0, EXTENT(2100, 64)},
    {WIDE_COLUMNS, 0, EXTENT(4101, 36)},
    {WIDE_COLUMNS, 0, EXTENT(67, 1000)},
    {WIDE_COLUMNS, 0, EXTENT(3, 50, 100)},
    {WIDE_COLUMNS, 1, EXTENT(5, 1, 33)},
};

static bool admits(const trial *t)
{
    int treatment = t->option / DIRECTIONS;
    if (reducers[t->operation].orders && treatment == DTYPE)
        return false;
    return is_inexact(t->type) || treatment == PLAIN || treatment == DTYPE;
}

static void check(const trial *t, const struct problem *problem)
{
    static const char *const treatment_names[] = {"plain", "with NaN", "skip_nan", "dtype"};
    fold_kind kind = (fold_kind)t->operation;
    int treatment = t->option / DIRECTIONS;
    int64_t length = problem->shape.dims[(problem->axis + problem->shape.rank) % problem->shape.rank];
    const tlf_scan_opts *opts =
        TLF_OPTS(tlf_scan_opts, .exclusive = t->option & EXCLUSIVE, .reverse = t->option & REVERSE,
                 .skip_nan = treatment == SKIPS_NAN,
                 .dtype = treatment == DTYPE ? unusual_type_for(kind, t->type) : TLF_DTYPE_AUTO);

    trial_begin(t, problem->shape,
                text("scan %s (%s%s%s) along axis %d", reducers[kind].name, treatment_names[treatment],
                     opts->exclusive ? ", exclusive" : "", opts->reverse ? ", reverse" : "", problem->axis));
    tensor x = sample_for(kind, t->type, problem->shape, length);
    if (treatment == MEETS_NAN || treatment == SKIPS_NAN)
        sprinkle_nan(x, opts->skip_nan ? 3 : length + 1);
    tlf_array *input = trial_input(x, t->layout)->array;
    tensor expected = reference_scan(kind, NULL, x, problem->axis, opts);
    poison_pool(expected);
    expect_tensor("the result", tlf_scan(input, (tlf_op)(TLF_SUM + kind), problem->axis, opts), expected);
    trial_end();
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(extent_size(problems[i].shape)))
            check(t, &problems[i]);
}

static const sweep scans = {
    .operation_count = FOLD_MAX + 1,
    .option_count = TREATMENTS * DIRECTIONS,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .admits = admits,
    .run = run,
};

SWEEP(scan, scans)
