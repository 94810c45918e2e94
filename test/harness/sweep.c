#include "harness/sweep.h"

#include <stdlib.h>

#include "harness/cover.h"
#include "harness/random.h"

static trial trial_of(const cover_row *row)
{
    const int *levels = row->levels;
    return (trial){
        .operation = levels[0],
        .option = levels[1],
        .path = levels[2],
        .type = (tlf_dtype)(TLF_BOOL + levels[3]),
        .layout = (input_layout)levels[4],
        .setup = &setups[levels[5]],
    };
}

static bool is_quick_setup(const setup *chosen)
{
    return chosen == setup_named("cpu") || chosen == setup_named("gpu");
}

static bool is_quick_trial(const sweep *family, const trial *t)
{
    bool axes_merge = t->layout == DENSE || t->layout == OFFSET || t->layout == LAZY;
    bool is_usual_type = t->type == TLF_F32 || t->type == TLF_I32;
    return is_quick_setup(t->setup) && is_usual_type && (axes_merge || family->is_about_layouts);
}

static bool admits(const cover_row *row, const void *subject)
{
    const sweep *family = subject;
    trial t = trial_of(row);
    if (t.setup->no_f64 && needs_f64(t.type))
        return false;
    if (t.setup->kernels == TLF_KERNELS_CPU && suite_is_small())
        return false;
    if (family->untiled && !setup_is_untiled(t.setup))
        return false;
    if (suite_is_quick() && !is_quick_trial(family, &t))
        return false;
    return !family->admits || family->admits(&t);
}

static cover_goal goal_of(const sweep *family)
{
    cover_goal goal = {
        .level_counts = {family->operation_count, family->option_count, family->path_count, TYPE_COUNT, LAYOUT_COUNT,
                         SETUP_COUNT},
        .admits = admits,
        .subject = family,
    };
    int at_once = suite_is_quick() ? 0 : suite_is_small() ? 1 : 2;
    for (int set = 1; set < COVER_SETS; set++)
        goal.required[set] = __builtin_popcount(set) <= at_once;
    goal.required[BY_OPERATION | BY_TYPE | BY_SETUP] = suite_is_full();
    goal.required[family->quick] |= suite_is_quick();
    goal.required[BY_SETUP] = true;
    return goal;
}

void sweep_run(const sweep *family, const char *setup_name)
{
    const setup *chosen = setup_named(setup_name);
    if (!is_quick_setup(chosen))
        skip_if_quick();
    fixture_open(chosen);

    /* Every test of a sweep works out the same rows, and takes its own. */
    cover_goal goal = goal_of(family);
    int row_count = 0, taken = 0;
    cover_row *rows = cover(&goal, &row_count);
    for (int i = 0; i < row_count; i++) {
        trial t = trial_of(&rows[i]);
        if (t.setup == chosen) {
            t.type = fixture_type(t.type);
            random_restart(i + 1);
            family->run(&t);
            taken++;
        }
    }
    free(rows);
    cr_expect_gt(taken, 0, "no row runs on %s", setup_name);
    cr_log_info("%d of %d rows", taken, row_count);
    fixture_close();
}

bool affordable(int64_t elements)
{
    return elements <= 20000 || !suite_is_small();
}

static struct {
    tlf_scope *scope;
    int input_count;
    placement inputs[3];
} running;

void trial_begin(const trial *t, extent shape, const char *operation)
{
    name_case("%s on %s %s %s", operation, input_layout_name(t->layout), tlf_dtype_name(t->type), extent_text(shape));
    running.scope = tlf_scope_open();
    running.input_count = 0;
}

placement *trial_input(tensor x, input_layout layout)
{
    cr_assert_lt(running.input_count, COUNT_OF(running.inputs));
    running.inputs[running.input_count] = place(x, layout);
    return &running.inputs[running.input_count++];
}

void trial_end(void)
{
    for (int i = 0; i < running.input_count; i++)
        expect_intact(&running.inputs[i]);
    tlf_scope_close(running.scope);
    expect_nothing_in_use();
    scratch_clear();
}
