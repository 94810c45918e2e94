#include "fold/samples.h"
#include "harness/sweep.h"

enum { PLAIN, KEEPDIMS, MEETS_NAN, SKIPS_NAN, DTYPE, DDOF, OPTION_COUNT };
enum { SHORT_ROWS, LONG_ROWS, SPLIT_ROWS, NARROW_COLUMNS, WIDE_COLUMNS, MANY_AXES, PATH_COUNT };

#define ALTERNATE_AXES (TLF_AXIS(1) | TLF_AXIS(3) | TLF_AXIS(5) | TLF_AXIS(8) | TLF_AXIS(-4) | TLF_AXIS(-1))

static const struct problem {
    int path;
    extent shape;
    tlf_axes axes;
} problems[] = {
    {SHORT_ROWS, EXTENT(301, 2), TLF_AXIS(1)},
    {SHORT_ROWS, EXTENT(3, 43, 7), TLF_AXIS(-1)},
    {SHORT_ROWS, EXTENT(67, 32), TLF_AXIS(-1)},
    {SHORT_ROWS, EXTENT(0, 5), TLF_AXIS(1)},
    {LONG_ROWS, EXTENT(70, 33), TLF_AXIS(1)},
    {LONG_ROWS, EXTENT(2, 5, 517), TLF_AXIS(2)},
    {LONG_ROWS, EXTENT(37, 1024), TLF_AXIS(-1)},
    {SPLIT_ROWS, EXTENT(17011), TLF_AXIS(0)},
    {SPLIT_ROWS, EXTENT(3, 70001), TLF_AXIS(1)},
    {SPLIT_ROWS, EXTENT(523, 509), TLF_ALL_AXES},
    {NARROW_COLUMNS, EXTENT(40001, 2), TLF_AXIS(0)},
    {NARROW_COLUMNS, EXTENT(2, 1031, 3), TLF_AXIS(1)},
    {NARROW_COLUMNS, EXTENT(50, 9, 4), TLF_AXIS(-2)},
    {NARROW_COLUMNS, EXTENT(333, 17), TLF_AXIS(0)},
    {WIDE_COLUMNS, EXTENT(2, 35, 64), TLF_AXIS(1)},
    {WIDE_COLUMNS, EXTENT(2100, 64), TLF_AXIS(0)},
    {WIDE_COLUMNS, EXTENT(67, 1000), TLF_AXIS(0)},
    {WIDE_COLUMNS, EXTENT(3, 2, 1001), TLF_AXIS(1)},
    {WIDE_COLUMNS, EXTENT(19, 5000), TLF_AXIS(0)},
    {MANY_AXES, EXTENT(5, 6, 7), TLF_AXIS(0) | TLF_AXIS(2)},
    {MANY_AXES, EXTENT(4, 3, 9, 5), TLF_AXIS(0) | TLF_AXIS(-2)},
    {MANY_AXES, EXTENT(2, 2, 2, 2, 1, 2, 2, 1, 2, 2, 1, 2, 1, 2, 1, 3), ALTERNATE_AXES},
    {MANY_AXES, EXTENT(4, 5), TLF_NO_AXES},
    {MANY_AXES, EXTENT(3, 0), TLF_AXIS(1)},
    {MANY_AXES, {0}, TLF_ALL_AXES},
};

static bool admits(const trial *t)
{
    if (t->option == MEETS_NAN || t->option == SKIPS_NAN)
        return is_inexact(t->type);
    if (t->option == DDOF)
        return t->operation == FOLD_VAR || t->operation == FOLD_STD;
    return t->option != DTYPE || reducers[t->operation].takes_dtype;
}

static void check(const trial *t, const struct problem *problem)
{
    static const char *const option_names[] = {"plain", "keepdims", "with NaN", "skip_nan", "dtype", "ddof 1"};
    fold_kind kind = (fold_kind)t->operation;
    extent reduced = {0};
    int64_t length = 1;
    for (int axis = 0; axis < problem->shape.rank; axis++) {
        if (axes_include(problem->axes, axis, problem->shape.rank)) {
            reduced.dims[reduced.rank++] = axis;
            length *= problem->shape.dims[axis];
        }
    }
    if (length == 0 && reducers[kind].orders)
        return;
    const tlf_reduce_opts *opts = TLF_OPTS(
        tlf_reduce_opts, .keepdims = t->option == KEEPDIMS, .skip_nan = t->option == SKIPS_NAN,
        .dtype = t->option == DTYPE ? unusual_type_for(kind, t->type) : TLF_DTYPE_AUTO, .ddof = t->option == DDOF);

    trial_begin(t, problem->shape,
                text("%s (%s) over axes %s", reducers[kind].name, option_names[t->option], extent_text(reduced)));
    tensor x = sample_for(kind, t->type, problem->shape, length);
    if (t->option == MEETS_NAN || t->option == SKIPS_NAN)
        sprinkle_nan(x, opts->skip_nan ? 3 : length + 1);
    tlf_array *input = trial_input(x, t->layout)->array;
    tensor expected = reference_reduce(kind, x, problem->axes, opts);
    poison_pool(expected);
    expect_tensor("the result", reducers[kind].call(input, problem->axes, opts), expected);
    trial_end();
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(extent_size(problems[i].shape)))
            check(t, &problems[i]);
}

static const sweep reductions = {
    .operation_count = FOLD_KINDS,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .admits = admits,
    .run = run,
};

SWEEP(reduce, reductions)
