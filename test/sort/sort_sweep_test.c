#include "harness/sweep.h"
#include "sort/order_reference.h"

enum { SORT, ARGSORT, BY_KEY, TOPK, OPERATION_COUNT };
enum { ASCENDING, DESCENDING, OPTION_COUNT };
enum { SHORT_ROWS, LONG_ROWS, PATH_COUNT };

static const struct problem {
    int path, axis;
    extent shape;
    int64_t k;
} problems[] = {
    {SHORT_ROWS, 1, EXTENT(701, 3), 2},   {SHORT_ROWS, 2, EXTENT(3, 15, 47), 47}, {SHORT_ROWS, 0, EXTENT(256, 5), 17},
    {SHORT_ROWS, 1, EXTENT(9, 1), 1},     {SHORT_ROWS, 1, EXTENT(0, 5), 3},       {SHORT_ROWS, 1, EXTENT(5, 0), 0},
    {LONG_ROWS, 1, EXTENT(3, 257), 0},    {LONG_ROWS, 1, EXTENT(2, 2048), 1},     {LONG_ROWS, 1, EXTENT(2, 4099), 300},
    {LONG_ROWS, 1, EXTENT(2, 70001), 25}, {LONG_ROWS, 0, EXTENT(270001), 1},
};

static void check_by_key(const tlf_array *keys, tensor x, int axis, tensor order, const tlf_sort_opts *opts)
{
    tensor values = tensor_random(axis % 2 ? TLF_F32 : TLF_I16, x.shape); /* only 4 bytes ride along */
    tlf_array *sorted_keys, *sorted_values;
    EXPECT_OK(tlf_sort_by_key(keys, trial_input(values, OFFSET)->array, axis, &sorted_keys, &sorted_values, opts));
    EXPECT_TENSOR(sorted_keys, reference_reorder(x, axis, order));
    EXPECT_TENSOR(sorted_values, reference_reorder(values, axis, order));
}

static void check(const trial *t, const struct problem *problem)
{
    static const char *const names[] = {"sort", "argsort", "sort_by_key", "topk"};
    const tlf_sort_opts *opts = TLF_OPTS(tlf_sort_opts, .descending = t->option == DESCENDING);
    int axis = problem->axis;
    trial_begin(t, problem->shape, text("%s%s along %d", names[t->operation], opts->descending ? " down" : "", axis));
    tensor x = sample_to_order(t->type, problem->shape);
    tlf_array *input = trial_input(x, t->layout)->array, *values, *indices;
    tensor order = reference_argsort(x, axis, opts->descending, t->operation == TOPK ? problem->k : x.shape.dims[axis]);
    poison_pool(x);
    if (t->operation == SORT) {
        EXPECT_TENSOR(tlf_sort(input, axis, opts), reference_reorder(x, axis, order));
    } else if (t->operation == ARGSORT) {
        EXPECT_TENSOR(tlf_argsort(input, axis, opts), order);
    } else if (t->operation == BY_KEY) {
        check_by_key(input, x, axis, order, opts);
    } else {
        EXPECT_OK(tlf_topk(input, problem->k, axis, &values, &indices,
                           TLF_OPTS(tlf_topk_opts, .smallest = !opts->descending)));
        EXPECT_TENSOR(values, reference_reorder(x, axis, order));
        EXPECT_TENSOR(indices, order);
    }
    trial_end();
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(2 * extent_size(problems[i].shape)))
            check(t, &problems[i]);
}

static const sweep sorts = {
    .operation_count = OPERATION_COUNT,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_PATH | BY_SETUP,
    .untiled = true,
    .run = run,
};

UNTILED_SWEEP(sort, sorts)
