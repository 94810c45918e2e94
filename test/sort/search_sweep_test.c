/* The kernels that look elements up: searchsorted, and the histogram with and without edges. */
#include "harness/random.h"
#include "harness/sweep.h"
#include "sort/order_reference.h"

enum { SEARCH_LEFT, SEARCH_RIGHT, HISTOGRAM, BINCOUNT, OPERATION_COUNT };

static const struct problem {
    extent shape;
    int64_t entries;
} problems[] = {{{0}, 2},           {EXTENT(0), 3}, {EXTENT(1031), 37}, {EXTENT(70001), 64}, {EXTENT(701), 4500},
                {EXTENT(1100), 261}};

static bool admits(const trial *t)
{
    return t->operation == BINCOUNT ? !is_inexact(t->type) : t->operation != HISTOGRAM || !is_complex(t->type);
}

static tensor ascending(tlf_dtype type, int64_t length, bool has_nan)
{
    tensor x = sample_to_order(type, DIMS(length));
    for (int64_t i = 0; i < length && !has_nan; i++)
        x.values[i] = is_nan(x.values[i]) ? 0 : x.values[i];
    return reference_reorder(x, 0, reference_argsort(x, 0, false, length));
}

static void check_search(const trial *t, tensor x, int64_t entries)
{
    bool right = t->operation == SEARCH_RIGHT;
    tensor table = ascending(t->type, entries, true), expected = tensor_zeros(TLF_I64, x.shape);
    tlf_array *values = trial_input(x, t->layout)->array;
    for (int64_t i = 0; i < x.size; i++)
        for (const number *entry = table.values; entry < table.values + entries; entry++)
            expected.values[i] +=
                right ? !goes_before(x.values[i], *entry, false) : goes_before(*entry, x.values[i], false);
    poison_pool(expected);
    EXPECT_TENSOR(tlf_searchsorted(to_device(table), values, 0, TLF_OPTS(tlf_searchsorted_opts, .right = right)),
                  expected);
}

static void check_histogram(const trial *t, tensor x, int64_t entries)
{
    tensor edges = ascending(t->type, entries, false), expected = tensor_zeros(TLF_I64, DIMS(entries - 1));
    tlf_array *values = trial_input(x, t->layout)->array;
    for (int64_t i = 0; i < x.size; i++) {
        for (int64_t bin = 0; bin < entries - 1; bin++) {
            long double value = creall(x.values[i]), low = creall(edges.values[bin]),
                        high = creall(edges.values[bin + 1]);
            expected.values[bin] += low <= value && (value < high || (bin == entries - 2 && value == high));
        }
    }
    EXPECT_TENSOR(tlf_histogram(values, to_device(edges)), expected);
}

static void check_bincount(const trial *t, tensor x, int64_t bins)
{
    tensor expected = tensor_zeros(TLF_I64, DIMS(bins));
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = random_below((int64_t)fminl(bins, highest_of(t->type) + 1));
    tlf_array *values = trial_input(x, t->layout)->array;
    for (int64_t i = 0; i < x.size; i++)
        expected.values[(int64_t)creall(x.values[i])] += 1;
    EXPECT_TENSOR(tlf_bincount(values, bins), expected);
}

static void run(const trial *t)
{
    static const char *const names[] = {"searchsorted", "searchsorted (right)", "histogram", "bincount"};
    static void (*const checks[])(const trial *, tensor, int64_t) = {check_search, check_search, check_histogram,
                                                                     check_bincount};
    for (const struct problem *problem = problems; problem < problems + COUNT_OF(problems); problem++) {
        if (!affordable(extent_size(problem->shape)))
            continue;
        trial_begin(t, problem->shape, names[t->operation]);
        checks[t->operation](t, sample_to_order(t->type, problem->shape), problem->entries);
        trial_end();
    }
}

static const sweep searches = {
    .operation_count = OPERATION_COUNT,
    .option_count = 1,
    .path_count = 1,
    .quick = BY_OPERATION,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(search, searches)
