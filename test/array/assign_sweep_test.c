/* Writes into every layout, from values of every kind, with all that lies around the target unchanged. */
#include "harness/random.h"
#include "harness/sweep.h"

/* The values. The last four are dense. */
enum { SAME_LAYOUT, TRANSPOSED, COMPUTED, OTHER_TYPE, ROW, COLUMN, ONE_VALUE, OPTION_COUNT };
enum { FLAT, MATRIX, MANY_AXES, PATH_COUNT };

static const struct problem {
    int path;
    extent shape;
} problems[] = {
    {FLAT, EXTENT(3)},
    {FLAT, EXTENT(1027)},
    {FLAT, EXTENT(150001)},
    {FLAT, EXTENT(0)},
    {MATRIX, EXTENT(19, 67)},
    {MATRIX, EXTENT(64, 1024)},
    {MATRIX, EXTENT(300, 3)},
    {MATRIX, EXTENT(4, 0)},
    {MANY_AXES, EXTENT(3, 4, 5, 18)},
    {MANY_AXES, EXTENT(2, 2, 2, 1, 1, 2, 2, 1, 2, 1, 1, 2, 1, 2, 2, 3)},
    {MANY_AXES, {0}},
};

static bool admits(const trial *t)
{
    return t->layout != BROADCAST;
}

static tlf_dtype other_type(tlf_dtype target)
{
    for (;;) {
        tlf_dtype type = (tlf_dtype)(TLF_BOOL + random_below(TYPE_COUNT));
        if (type != target && fixture_has(type) && (is_complex(target) || !is_complex(type)))
            return type;
    }
}

static extent values_shape(int option, extent shape)
{
    if (shape.rank > 0 && option == ROW)
        return DIMS(shape.dims[shape.rank - 1]);
    if (shape.rank > 0 && option == COLUMN)
        shape.dims[shape.rank - 1] = 1;
    return option == ONE_VALUE ? RANK_0 : shape;
}

static void check(const trial *t, extent shape, tlf_dtype values_type)
{
    const input_layout layouts[OPTION_COUNT] = {t->layout, PERMUTED, LAZY};
    tensor values = tensor_random(values_type, values_shape(t->option, shape));
    trial_begin(t, shape,
                text("assign of %s %s %s", input_layout_name(layouts[t->option]), tlf_dtype_name(values.type),
                     extent_text(values.shape)));
    placement *target = trial_input(tensor_random(t->type, shape), t->layout);
    EXPECT_OK(tlf_assign(target->array, trial_input(values, layouts[t->option])->array));
    placement_written(target, tensor_broadcast(tensor_cast(values, t->type), shape));
    trial_end();
}

static void run(const trial *t)
{
    tlf_dtype values_type = t->option == OTHER_TYPE ? other_type(t->type) : t->type;
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(extent_size(problems[i].shape)))
            check(t, problems[i].shape, values_type);
}

static const sweep assignments = {
    .operation_count = 1,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .is_about_layouts = true,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(assign, assignments)
