/* Operands of every layout, broadcast and mixed in type. elementwise_test.c has each operator on each type. */
#include "elementwise/elementwise_reference.h"
#include "harness/random.h"
#include "harness/sweep.h"

enum { WHERE = FORMULA_COUNT, CAST, OPERATION_COUNT };

/* The second operand. The last three are dense. */
enum { SAME_LAYOUT, OTHER_TYPE, ROW, COLUMN, OPTION_COUNT };
enum { FLAT, MATRIX, MANY_AXES, PATH_COUNT };

static const struct problem {
    int path;
    extent shape;
} problems[] = {
    {FLAT, EXTENT(3)},
    {FLAT, EXTENT(4099)},
    {FLAT, EXTENT(150001)},
    {FLAT, EXTENT(0)},
    {MATRIX, EXTENT(37, 131)},
    {MATRIX, EXTENT(64, 1024)},
    {MATRIX, EXTENT(1000, 3)},
    {MATRIX, EXTENT(4, 0)},
    {MANY_AXES, EXTENT(3, 4, 5, 18)},
    {MANY_AXES, EXTENT(2, 2, 2, 2, 1, 2, 2, 1, 2, 2, 1, 2, 1, 2, 2, 3)},
    {MANY_AXES, {0}},
};

static bool admits(const trial *t)
{
    return t->operation >= FORMULA_COUNT || formula_takes((formula)t->operation, t->type);
}

static tlf_dtype other_type(const trial *t)
{
    for (;;) {
        tlf_dtype type = (tlf_dtype)(TLF_BOOL + random_below(TYPE_COUNT));
        if (type != t->type && fixture_has(type) &&
            (t->operation >= FORMULA_COUNT || formula_takes((formula)t->operation, type)))
            return type;
    }
}

static extent second_shape(int option, extent shape)
{
    if (shape.rank > 0 && option == ROW)
        return DIMS(shape.dims[shape.rank - 1]);
    if (shape.rank > 0 && option == COLUMN)
        shape.dims[shape.rank - 1] = 1;
    return shape;
}

static void check(const trial *t, extent shape, tlf_dtype second_type)
{
    formula f = (formula)t->operation;
    const char *name = t->operation == WHERE ? "where" : t->operation == CAST ? "cast" : formula_name(f);
    input_layout second_layout = t->option == SAME_LAYOUT ? t->layout : DENSE;
    tensor a = tensor_random(t->type, shape), b = tensor_random(second_type, second_shape(t->option, shape));

    trial_begin(
        t, shape,
        text("%s with %s %s %s", name, input_layout_name(second_layout), tlf_dtype_name(b.type), extent_text(b.shape)));
    tlf_array *first = trial_input(a, t->layout)->array, *second = trial_input(b, second_layout)->array;
    b = tensor_broadcast(b, shape);
    tlf_array *result;
    tensor expected;
    if (t->operation == WHERE) {
        tensor condition = tensor_random(TLF_BOOL, shape);
        result = tlf_where(trial_input(condition, DENSE)->array, first, second);
        expected = reference_where(condition, a, b);
    } else if (t->operation == CAST) {
        result = tlf_cast(first, b.type);
        expected = tensor_cast(a, b.type);
    } else {
        result = formula_call(f, first, second);
        expected = reference_formula(f, a, b);
    }
    poison_pool(expected);
    expect_tensor("the result", result, expected);
    trial_end();
}

static void run(const trial *t)
{
    tlf_dtype second_type = t->option == OTHER_TYPE || t->operation == CAST ? other_type(t) : t->type;
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(extent_size(problems[i].shape)))
            check(t, problems[i].shape, second_type);
}

static const sweep maps = {
    .operation_count = OPERATION_COUNT,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .is_about_layouts = true,
    .admits = admits,
    .run = run,
};

SWEEP(elementwise, maps)
