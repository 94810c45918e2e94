/* The filters run on the stencils' kernels, whose tile widths have a sweep of their own. */
#include "fold/samples.h"
#include "harness/random.h"
#include "harness/sweep.h"
#include "image/filters_reference.h"

/* An option is a border. */
enum { CONVOLVE, CORRELATE, SEPARABLE, BOX, GAUSSIAN, SOBEL, MINIMUM, MAXIMUM, MEDIAN, ERODE, DILATE, FILTER_COUNT };

/* Few taps are unrolled, and taken in one pass. Many are looped over, and a median of them is found bit by bit. A box
 * with a long side is rolled. */
enum { FEW_TAPS, MANY_TAPS, LONG_SIDE, PATH_COUNT };

static const char *const names[FILTER_COUNT] = {"convolve", "correlate", "separable", "box",   "gaussian", "sobel",
                                                "minimum",  "maximum",   "median",    "erode", "dilate"};

static const extent windows[PATH_COUNT] = {
    [FEW_TAPS] = EXTENT(2, 3), [MANY_TAPS] = EXTENT(3, 4, 6), [LONG_SIDE] = EXTENT(34, 1)};

static const struct problem {
    int path;
    extent shape;
} problems[] = {
    {FEW_TAPS, EXTENT(1, 2)},        {FEW_TAPS, EXTENT(2, 9, 13)},    {FEW_TAPS, EXTENT(0, 4, 5)},
    {FEW_TAPS, EXTENT(2, 141, 203)}, {MANY_TAPS, EXTENT(2, 3, 5, 7)}, {MANY_TAPS, EXTENT(9, 21, 75)},
    {LONG_SIDE, EXTENT(2, 5, 3)},    {LONG_SIDE, EXTENT(301, 37)},
};

static bool admits(const trial *t)
{
    if (t->operation == SOBEL && t->path == LONG_SIDE)
        return false;
    return t->operation < MINIMUM || !is_complex(t->type);
}

typedef struct outcome {
    tlf_array *got;
    tensor expected;
} outcome;

/* Everything that a filter is given, on both sides. */
typedef struct request {
    const trial *t;
    tensor x;
    tlf_array *input;
    extent sides;
    outside beyond;
} request;

static tlf_extent extent_for(const request *r)
{
    bool fits = true;
    for (int back = 1; back <= r->sides.rank; back++)
        fits &= r->sides.dims[r->sides.rank - back] <= r->x.shape.dims[r->x.shape.rank - back];
    return (tlf_extent)random_below(fits ? 3 : 2);
}

static outcome weighted(const request *r)
{
    const tlf_convolve_opts *opts = TLF_OPTS(tlf_convolve_opts, .border = r->beyond.border, .fill = r->beyond.fill);
    tlf_dtype type = r->x.type == TLF_BOOL ? TLF_I64 : r->x.type;
    tlf_extent mode = extent_for(r);
    tensor x = tensor_cast(r->x, type);
    if (r->t->operation == SEPARABLE) {
        tensor vectors[3];
        tlf_array *on_device[3];
        for (int i = 0; i < r->sides.rank; i++)
            on_device[i] = to_device(vectors[i] = tensor_random(r->x.type, DIMS(r->sides.dims[i])));
        return (outcome){tlf_convolve_separable(r->input, r->sides.rank, on_device, mode, opts),
                         reference_separable(x, r->sides.rank, vectors, mode, r->beyond)};
    }
    tensor weights = tensor_random(r->x.type, r->sides);
    tlf_array *table = trial_input(weights, DENSE)->array;
    if (r->t->operation == CONVOLVE)
        return (outcome){tlf_convolve(r->input, table, mode, opts), reference_convolve(x, weights, mode, r->beyond)};
    return (outcome){tlf_correlate(r->input, table, mode, opts), reference_correlate(x, weights, mode, r->beyond)};
}

static outcome smoothed(const request *r, const tlf_filter_opts *opts)
{
    int rank = r->sides.rank;
    if (r->t->operation == BOX)
        return (outcome){tlf_uniform_filter(r->input, rank, r->sides.dims, r->beyond.border, opts),
                         reference_uniform_filter(r->x, r->sides, r->beyond)};
    if (r->t->operation == SOBEL) {
        int axis = -1 - (int)random_below(rank);
        return (outcome){tlf_sobel(r->input, rank, axis, r->beyond.border, opts),
                         reference_sobel(r->x, rank, axis, r->beyond)};
    }
    double sigmas[3] = {0};
    for (int i = 0; i < rank; i++)
        sigmas[i] = (r->sides.dims[i] - 1) / 7.0;
    return (outcome){tlf_gaussian_filter(r->input, rank, sigmas, r->beyond.border, opts),
                     reference_gaussian_filter(r->x, rank, sigmas, 4, r->beyond)};
}

static outcome ordered(const request *r, const tlf_filter_opts *opts)
{
    int operation = r->t->operation;
    if (operation == ERODE || operation == DILATE) {
        tensor mask = tensor_random(TLF_BOOL, r->sides);
        mask.values[0] = 1;
        mask.values[mask.size - 1] = 0;
        return (outcome){
            (operation == ERODE ? tlf_erode : tlf_dilate)(r->input, to_device(mask), r->beyond.border, opts),
            (operation == ERODE ? reference_erode : reference_dilate)(r->x, mask, r->beyond)};
    }
    order_statistic which = operation == MINIMUM ? LEAST : operation == MAXIMUM ? GREATEST : MIDDLE;
    tlf_array *got =
        (which == LEAST      ? tlf_minimum_filter
         : which == GREATEST ? tlf_maximum_filter
                             : tlf_median_filter)(r->input, r->sides.rank, r->sides.dims, r->beyond.border, opts);
    return (outcome){got, reference_order_filter(which, r->x, r->sides, r->beyond)};
}

/* Among random bools, every window would hold both values. */
static tensor values_for(const trial *t, extent shape, int64_t taps)
{
    bool seeks_least = t->operation == MINIMUM || t->operation == ERODE;
    if (t->type == TLF_BOOL && t->operation >= MINIMUM && t->operation != MEDIAN)
        return sample_for(seeks_least ? FOLD_MIN : FOLD_MAX, TLF_BOOL, shape, taps);
    tensor x = tensor_random(t->type, shape);
    sprinkle_nan(x, 20 * taps + x.size / 4);
    return x;
}

static void check(const trial *t, extent shape)
{
    request r = {t, .sides = windows[t->path], .beyond = {(tlf_border)t->option, 1}};
    trial_begin(t, shape, text("%s over %s, border %d", names[t->operation], extent_text(r.sides), t->option));
    r.x = values_for(t, shape, extent_size(r.sides));
    r.input = trial_input(r.x, t->layout)->array;
    poison_pool(r.x);
    const tlf_filter_opts *opts = TLF_OPTS(tlf_filter_opts, .fill = r.beyond.fill);
    outcome result = t->operation < BOX       ? weighted(&r)
                     : t->operation < MINIMUM ? smoothed(&r, opts)
                                              : ordered(&r, opts);
    expect_tensor("the result", result.got, result.expected);
    trial_end();
}

static void run(const trial *t)
{
    for (int i = 0; i < COUNT_OF(problems); i++)
        if (problems[i].path == t->path && affordable(8 * extent_size(problems[i].shape)))
            check(t, problems[i].shape);
}

static const sweep filters = {
    .operation_count = FILTER_COUNT,
    .option_count = TLF_BORDER_WRAP + 1,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(filters, filters)
