#include "array/move_reference.h"
#include "harness/sweep.h"

enum { TRANSPOSE, IN_PLACE, COPY, OPERATION_COUNT };
enum { PLAIN, CONJUGATE, OPTION_COUNT };
enum { SQUARE, OBLONG, SKINNY, BATCHED, FITTED, PATH_COUNT };

/* A transpose in place takes the squares among these, and a copy also takes the ranks below 2. */
static const struct problem {
    int path;
    extent shape;
} problems[] = {
    {SQUARE, EXTENT(1, 1)},       {SQUARE, EXTENT(0, 0)},
    {SQUARE, EXTENT(17, 17)},     {SQUARE, EXTENT(64, 64)},
    {SQUARE, EXTENT(301, 301)},   {OBLONG, EXTENT(33, 131)},
    {OBLONG, EXTENT(517, 263)},   {OBLONG, EXTENT(256, 512)},
    {OBLONG, EXTENT(0, 7)},       {SKINNY, EXTENT(2, 3001)},
    {SKINNY, EXTENT(3001, 3)},    {SKINNY, EXTENT(4, 20000)},
    {SKINNY, EXTENT(1000, 17)},   {SKINNY, EXTENT(70, 1)},
    {SKINNY, EXTENT(1001)},       {SKINNY, {0}},
    {BATCHED, EXTENT(500, 3, 3)}, {BATCHED, EXTENT(2, 3, 37, 37)},
    {BATCHED, EXTENT(5, 70, 19)}, {BATCHED, EXTENT(2, 2, 2, 1, 1, 2, 2, 1, 2, 1, 1, 2, 1, 2, 3, 3)},
    {BATCHED, EXTENT(0, 4, 4)},   {FITTED, EXTENT(90001, 3)},
    {FITTED, EXTENT(7, 40001)},   {FITTED, EXTENT(1100, 13, 19)},
    {SKINNY, EXTENT(2, 1025)},    {SKINNY, EXTENT(1025, 2)},
    {SKINNY, EXTENT(70, 17)},     {BATCHED, EXTENT(9, 3, 3)},
};

static bool admits(const trial *t)
{
    if (t->operation == IN_PLACE)
        return t->layout != BROADCAST && (t->path == SQUARE || t->path == BATCHED);
    return t->operation != COPY || t->option == PLAIN;
}

static bool applies(int operation, extent shape)
{
    if (operation == COPY || shape.rank < 2)
        return operation == COPY;
    return operation == TRANSPOSE || shape.dims[shape.rank - 1] == shape.dims[shape.rank - 2];
}

static void check_in_place(placement *input, tensor expected, const tlf_transpose_opts *opts, bool lazy)
{
    cr_expect_eq(tlf_transpose_in_place(input->array, opts), TLF_OK, "%s: %s", case_name(), tlf_error_message());
    /* A lazy input's leaves must stay as they were. Any other is checked through its buffer, gaps and all. */
    if (lazy)
        expect_tensor("the result", input->array, expected);
    else
        placement_update(input, expected);
}

static void check(const trial *t, extent shape)
{
    static const char *const names[] = {"transpose", "transpose_in_place", "copy"};
    const tlf_transpose_opts *opts = TLF_OPTS(tlf_transpose_opts, .conjugate = t->option == CONJUGATE);

    trial_begin(t, shape, text("%s%s", names[t->operation], opts->conjugate ? " (conjugate)" : ""));
    tensor x = tensor_random(t->type, shape);
    placement *input = trial_input(x, t->layout);
    tensor expected = t->operation == COPY ? x : reference_transpose(x, opts->conjugate);
    poison_pool(expected);
    if (t->operation == IN_PLACE) {
        check_in_place(input, expected, opts, t->layout == LAZY || t->layout == VIEW_OF_LAZY);
    } else {
        tlf_array *result = t->operation == COPY ? tlf_copy(input->array) : tlf_transpose(input->array, opts);
        expect_tensor("the result", result, expected);
        expect_row_major(result);
    }
    trial_end();
}

/* A simulator's time goes by the tiles, which these matrices leave nearly empty. */
static int64_t cost_of(const trial *t, extent shape)
{
    if (t->operation == IN_PLACE && shape.dims[shape.rank - 1] < 16)
        return 16 * extent_size(shape);
    return (t->path == SKINNY ? 8 : 1) * extent_size(shape);
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++) {
        extent shape = problems[i].shape;
        if (problems[i].path == t->path && applies(t->operation, shape) && affordable(cost_of(t, shape)))
            check(t, shape);
    }
}

/* These kernels go by an element's size, so each type once is enough for the quick suite. */
static const sweep transposes = {
    .operation_count = OPERATION_COUNT,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_PATH | BY_SETUP,
    .is_about_layouts = true,
    .admits = admits,
    .run = run,
};

SWEEP(transpose, transposes)
