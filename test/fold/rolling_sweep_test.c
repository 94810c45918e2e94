#include "fold/rolling_reference.h"
#include "fold/samples.h"
#include "harness/random.h"
#include "harness/sweep.h"

/* A window that must be whole needs no count, and so has kernels of its own. */
enum { WHOLE, GAPS, ANY_COUNT, OPTION_COUNT };

/* A long window does not fit a tile, and takes its middle from levels of aggregates. */
enum { ROWS, LONG_IN_ROWS, COLUMNS, LONG_IN_COLUMNS, PATH_COUNT };

static const struct problem {
    int path, axis;
    extent shape;
    int64_t before, after;
} problems[] = {
    {ROWS, 1, EXTENT(3, 67), 0, 0},
    {ROWS, -1, EXTENT(101, 3), 1, 0},
    {ROWS, 1, EXTENT(9, 1), 2, 1},
    {ROWS, 1, EXTENT(5, 7), 20, 3},
    {ROWS, 1, EXTENT(7, 11), TLF_EDGE, 0},
    {ROWS, 1, EXTENT(7, 11), 1, TLF_EDGE},
    {ROWS, 1, EXTENT(7, 11), TLF_EDGE, TLF_EDGE},
    {ROWS, 15, EXTENT(2, 2, 1, 2, 1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 1, 3), 1, 1},
    {ROWS, 1, EXTENT(0, 5), 1, 1},
    {ROWS, 1, EXTENT(5, 0), TLF_EDGE, 1},
    {ROWS, 1, EXTENT(2, 517), 4, 9},
    {ROWS, 1, EXTENT(37, 1001), 0, 31},
    {ROWS, 1, EXTENT(2, 20011), 40, 0},

    {LONG_IN_ROWS, 1, EXTENT(2, 6007), 4499, 0},
    {LONG_IN_ROWS, 1, EXTENT(3, 9001), 1111, 3333},
    {LONG_IN_ROWS, 0, EXTENT(2203), 7000, 2190},
    {LONG_IN_ROWS, 1, EXTENT(2, 5003), TLF_EDGE, TLF_EDGE},
    {LONG_IN_ROWS, 1, EXTENT(2, 40009), TLF_EDGE, 2},
    {LONG_IN_ROWS, 1, EXTENT(2, 5003), 0, TLF_EDGE},
    {LONG_IN_ROWS, 0, EXTENT(170003), 100000, 50000},

    {COLUMNS, 0, EXTENT(9, 5), 0, 0},
    {COLUMNS, 0, EXTENT(301, 2), 2, 0},
    {COLUMNS, -2, EXTENT(11, 9, 3), 12, 1},
    {COLUMNS, 1, EXTENT(2, 7, 17), TLF_EDGE, 0},
    {COLUMNS, 0, EXTENT(7, 37), 0, TLF_EDGE},
    {COLUMNS, 0, EXTENT(4, 5, 7), TLF_EDGE, TLF_EDGE},
    {COLUMNS, 0, EXTENT(5, 0), 1, 0},
    {COLUMNS, 1, EXTENT(2, 9001, 3), 3, 4},
    {COLUMNS, 0, EXTENT(67, 1001), 6, 0},

    {LONG_IN_COLUMNS, 0, EXTENT(1103, 2), 1500, 1100},
    {LONG_IN_COLUMNS, 1, EXTENT(2, 3001, 3), 2299, 0},
    {LONG_IN_COLUMNS, 0, EXTENT(701, 37), 150, 250},
    {LONG_IN_COLUMNS, 0, EXTENT(311, 270), TLF_EDGE, 1},
    {LONG_IN_COLUMNS, 1, EXTENT(2, 601, 17), 3, TLF_EDGE},
    {LONG_IN_COLUMNS, 0, EXTENT(601, 17), TLF_EDGE, TLF_EDGE},
    {LONG_IN_COLUMNS, 0, EXTENT(11003, 9), 1000, 9000},
};

static tlf_op op_of(const trial *t)
{
    return (tlf_op)(TLF_SUM + t->operation);
}

/* Integers are multiplied as floats, which the usual factors would overflow. */
static tensor values_for(const trial *t, extent shape, int64_t width)
{
    if (op_of(t) != TLF_PROD || is_inexact(t->type) || t->type == TLF_BOOL)
        return sample_for(rolling_fold(op_of(t)), t->type, shape, width);
    tensor x = tensor_zeros(t->type, shape);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = (random_one_in(2 + width / 8) ? 3 : 1) * (is_signed(t->type) && random_one_in(2) ? -1 : 1);
    return x;
}

static void check(const trial *t, const struct problem *problem)
{
    rolling window = {op_of(t), problem->axis, problem->before, problem->after, .ddof = t->option == GAPS};
    int64_t width =
        rolling_width(window, problem->shape.dims[(window.axis + problem->shape.rank) % problem->shape.rank]);
    if (t->option == WHOLE && (window.before == TLF_EDGE || window.after == TLF_EDGE))
        return;
    /* A third of the values go missing, so about half of the windows fall short of this many. */
    if (t->option != ANY_COUNT)
        window.min_count = t->option == WHOLE ? window.before + window.after + 1 : 2 * width / 3;

    trial_begin(t, problem->shape, "rolling");
    tensor x = values_for(t, problem->shape, width);
    sprinkle_nan(x, t->option == WHOLE ? 4 * width + 1 : 3);
    expect_rolling(trial_input(x, t->layout)->array, x, window);
    trial_end();
}

/* A simulator is slower on these kernels than on most, since each element is read twice and scanned twice. */
static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(8 * extent_size(problems[i].shape)))
            check(t, &problems[i]);
}

static const sweep windows = {
    .operation_count = TLF_STD,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .run = run,
};

SWEEP(rolling, windows)
