#include "array/move_reference.h"
#include "harness/sweep.h"

enum { UNWRAP, WRAP, OPERATION_COUNT };
enum { ROWS, COLUMNS, OPTION_COUNT };
enum { SMALL_WINDOWS, LARGE_WINDOWS, PATH_COUNT };

/* A small window's size may be compiled in, so the small ones here come in few sizes. */
static const struct problem {
    int path;
    extent image;
    patching patching;
} problems[] = {
    {SMALL_WINDOWS, EXTENT(19, 37), {.window = {3, 3}}},
    {SMALL_WINDOWS, EXTENT(131, 300), {.window = {3, 3}, .padding = {1, 1}}},
    {SMALL_WINDOWS, EXTENT(2, 3, 17, 22), {.window = {3, 3}, .stride = {2, 3}, .padding = {4, 1}}},
    {SMALL_WINDOWS, EXTENT(23, 31), {.window = {3, 3}, .stride = {4, 2}, .padding = {0, 3}, .dilation = {2, 4}}},
    {SMALL_WINDOWS, EXTENT(6, 601), {.window = {3, 3}, .stride = {1, 3}, .padding = {0, 70}, .dilation = {2, 127}}},
    {SMALL_WINDOWS, EXTENT(3, 3), {.window = {3, 3}}},
    {SMALL_WINDOWS, EXTENT(2, 1, 2, 1, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 4, 5), {.window = {3, 3}}},
    {SMALL_WINDOWS, EXTENT(0, 5, 5), {.window = {3, 3}}},
    {SMALL_WINDOWS, EXTENT(0, 5), {.window = {3, 3}, .padding = {2, 0}}},
    {SMALL_WINDOWS, EXTENT(30, 41), {.window = {1, 2}, .stride = {3, 5}}},
    {LARGE_WINDOWS, EXTENT(2, 36, 44), {.window = {8, 8}, .stride = {4, 4}}},
    {LARGE_WINDOWS, EXTENT(22, 27), {.window = {19, 23}}},
    {LARGE_WINDOWS, EXTENT(9, 90), {.window = {2, 37}, .stride = {2, 3}, .padding = {1, 5}}},
    {LARGE_WINDOWS, EXTENT(3, 75, 150), {.window = {33, 35}, .stride = {7, 9}, .padding = {2, 0}, .dilation = {2, 3}}},
    {LARGE_WINDOWS, EXTENT(140, 131), {.window = {130, 129}, .stride = {5, 1}}},
    {LARGE_WINDOWS, EXTENT(3, 800), {.window = {2, 256}, .stride = {1, 9}, .padding = {0, 255}}},
    {LARGE_WINDOWS, EXTENT(2, 700), {.window = {1, 300}, .stride = {1, 50}}},
};

static void check_unwrap(const trial *t, extent shape, const patching *p, bool columns)
{
    trial_begin(t, shape, text("unwrap (%s)", patching_text(p, columns)));
    tensor image = tensor_random(t->type, shape);
    tlf_array *input = trial_input(image, t->layout)->array;
    tensor expected = reference_unwrap(image, p, columns);
    tlf_patch_opts opts = patching_opts(p, columns);
    poison_pool(expected);
    expect_tensor("the result", tlf_unwrap(input, p->window[0], p->window[1], &opts), expected);
    trial_end();
}

static void check_wrap(const trial *t, extent image, const patching *p, bool columns)
{
    extent shape = patches_extent(image, p, columns);
    trial_begin(t, shape, text("wrap into %s (%s)", extent_text(image), patching_text(p, columns)));
    tensor patches = tensor_random(t->type, shape);
    tlf_array *input = trial_input(patches, t->layout)->array;
    tensor expected = reference_wrap(patches, image, p, columns);
    tlf_patch_opts opts = patching_opts(p, columns);
    int64_t height = image.dims[image.rank - 2], width = image.dims[image.rank - 1];
    poison_pool(expected);
    expect_tensor("the result", tlf_wrap(input, height, width, p->window[0], p->window[1], &opts), expected);
    trial_end();
}

static void run(const trial *t)
{
    bool columns = t->option == COLUMNS;
    for (int i = 0; i < COUNT_OF(problems); i++) {
        extent image = problems[i].image;
        const patching *p = &problems[i].patching;
        if (problems[i].path == t->path && affordable(extent_size(patches_extent(image, p, columns))))
            (t->operation == UNWRAP ? check_unwrap : check_wrap)(t, image, p, columns);
    }
}

static const sweep patchings = {
    .operation_count = OPERATION_COUNT,
    .option_count = OPTION_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_OPERATION | BY_SETUP,
    .run = run,
};

SWEEP(patches, patchings)
