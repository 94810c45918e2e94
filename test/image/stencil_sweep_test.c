#include "harness/random.h"
#include "harness/sweep.h"
#include "image/stencil_reference.h"

/* An option is a border. */
enum { TILED, NO_TILE, OPERATION_COUNT };
enum { LINES, PLANES, VOLUMES, FAR_APART, PATH_COUNT };
enum { INNER_TAPS = 4 };

/* The last has a halo that fits neither local memory nor a CPU's cache, even in bytes. */
static const extent radii[PATH_COUNT] = {
    [LINES] = EXTENT(5), [PLANES] = EXTENT(2, 3), [VOLUMES] = EXTENT(1, 2, 1), [FAR_APART] = EXTENT(230, 260)};

/* Each path has an array that is smaller than the radius, and one large enough for tiles that touch no border. */
static const struct problem {
    int path;
    extent shape;
} problems[] = {
    {LINES, EXTENT(1)},
    {LINES, EXTENT(3)},
    {LINES, EXTENT(0)},
    {LINES, EXTENT(701)},
    {LINES, EXTENT(3, 20011)},
    {PLANES, EXTENT(1, 2)},
    {PLANES, EXTENT(3, 0, 4)},
    {PLANES, EXTENT(2, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 5, 3)},
    {PLANES, EXTENT(37, 19)},
    {PLANES, EXTENT(2, 283, 531)},
    {VOLUMES, EXTENT(2, 1, 2)},
    {VOLUMES, EXTENT(2, 9, 5, 7)},
    {VOLUMES, EXTENT(19, 43, 135)},
    {FAR_APART, EXTENT(5, 7)},
    {FAR_APART, EXTENT(601, 801)},
};

/* The corners, which a halo that is too small would miss, and a few places between them. No two weigh the same. */
static tensor weights_for(extent radius)
{
    extent sides = radius;
    for (int axis = 0; axis < sides.rank; axis++)
        sides.dims[axis] = 2 * radius.dims[axis] + 1;
    tensor weights = tensor_zeros(TLF_I32, sides);
    int weight = 1;
    for (; weight < 2 * INNER_TAPS; weight += 2)
        weights.values[weights.size * weight / (2 * INNER_TAPS + 1)] = weight;
    for (int corner = 0; corner < 1 << sides.rank; corner++, weight += 2) {
        int64_t position = 0;
        for (int axis = 0; axis < sides.rank; axis++)
            position = position * sides.dims[axis] + (corner >> axis & 1) * (sides.dims[axis] - 1);
        weights.values[position] = weight;
    }
    return weights;
}

static const char *body_for(tensor weights, tlf_dtype type)
{
    const char *sum = "";
    for (int64_t k = 0; k < weights.size; k++) {
        if (weights.values[k] == 0)
            continue;
        extent index = extent_index(weights.shape, k);
        for (int axis = 0; axis < index.rank; axis++)
            index.dims[axis] -= weights.shape.dims[axis] / 2;
        sum = text("%s + at%s * (T)%d", sum, extent_text(index), (int)creall(weights.values[k]));
    }
    return text("return (%s)%s;", sum, type == TLF_BOOL ? " & 1" : "");
}

static tensor small_numbers(tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    for (int64_t i = 0; i < x.size; i++) {
        int64_t real = type == TLF_BOOL ? random_below(2) : random_below(100) - (is_unsigned(type) ? 0 : 50);
        x.values[i] = complex_of(real, is_complex(type) ? random_below(100) : 0);
    }
    return x;
}

static void check(const trial *t, extent shape)
{
    extent radius = radii[t->path];
    outside beyond = {(tlf_border)t->option, t->type == TLF_BOOL ? 1 : 7};
    trial_begin(t, shape,
                text("stencil of radius %s, border %d%s", extent_text(radius), t->option,
                     t->operation == NO_TILE ? ", no_tile" : ""));
    tensor x = small_numbers(t->type, shape), weights = weights_for(radius);
    tlf_array *input = trial_input(x, t->layout)->array;
    tensor expected = reference_stencil(x, weights, beyond);
    poison_pool(expected);
    const tlf_stencil_opts *opts =
        TLF_OPTS(tlf_stencil_opts, .border = beyond.border, .fill = beyond.fill, .no_tile = t->operation == NO_TILE);
    expect_tensor("the result", tlf_stencil(input, body_for(weights, t->type), radius.rank, radius.dims, opts),
                  expected);
    trial_end();
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(2 * extent_size(problems[i].shape)))
            check(t, problems[i].shape);
}

static const sweep stencils = {
    .operation_count = OPERATION_COUNT,
    .option_count = TLF_BORDER_WRAP + 1,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .run = run,
};

SWEEP(stencil, stencils)
