#include "fft/fft_reference.h"
#include "harness/sweep.h"

/* How the axis compares with what the length needs. */
enum { EXACT, PADDED, CUT, OPTION_COUNT };

/* On a GPU each is a program or more. The quick suite takes the first few, which between them reach every seating,
 * padding and number of stages. */
static const struct problem {
    int64_t outer, length, inner;
} problems[] = {
    {19, 60, 1},   {3, 14, 21},  {2, 5040, 1},   {1, 16384, 1}, {2, 2250, 5},  {21, 74, 1},  {3, 257, 2},
    {37, 1, 1},    {5, 2, 3},    {70, 16, 1},    {33, 7, 1},    {18, 1024, 1}, {2, 64, 32},  {17, 1000, 1},
    {3, 31, 17},   {4, 251, 1},  {2, 4096, 1},   {1, 8192, 1},  {1, 19683, 2}, {1, 9472, 1}, {1, 512, 19},
    {1, 10007, 1}, {2, 1542, 3}, {1, 786432, 1}, {0, 8, 3},
};
enum { QUICK_PROBLEMS = 7 };

static bool admits(const trial *t)
{
    return !(t->operation == RFFT && is_complex(t->type)) && !(suite_is_quick() && t->type == TLF_I32);
}

static void check(const trial *t, const struct problem *problem)
{
    static const char *const NAMES[] = {"fft", "ifft", "rfft", "irfft"};
    static tlf_array *(*const FUNCTIONS[])(const tlf_array *, int, const tlf_fft_opts *) = {tlf_fft, tlf_ifft, tlf_rfft,
                                                                                            tlf_irfft};
    int64_t length = problem->length, needed = t->operation == IRFFT ? length / 2 + 1 : length;
    int64_t given = t->option == PADDED ? needed * 2 / 3 : t->option == CUT ? needed + 3 : needed;
    extent shape = DIMS(problem->outer, given, problem->inner);
    tlf_fft_norm norm = (tlf_fft_norm)((t->path + t->option) % 3);

    trial_begin(t, shape, text("%s of length %lld, norm %d", NAMES[t->operation], (long long)length, norm));
    tensor x = tensor_random(t->type, shape);
    tlf_array *input = trial_input(x, t->layout)->array;
    tensor expected = reference_fft((fft_operation)t->operation, x, 1, length, norm);
    poison_pool(expected);
    tlf_array *result = FUNCTIONS[t->operation](input, 1, TLF_OPTS(tlf_fft_opts, .length = length, .norm = norm));
    expect_tensor("the result", result, expected);
    trial_end();
}

static void run(const trial *t)
{
    const struct problem *problem = &problems[t->path];
    if ((!suite_is_quick() || t->path < QUICK_PROBLEMS) &&
        affordable(problem->outer * problem->length * problem->inner))
        check(t, problem);
}

static const sweep transforms = {
    .operation_count = FFT_OPERATIONS,
    .option_count = OPTION_COUNT,
    .path_count = COUNT_OF(problems),
    .quick = BY_PATH | BY_SETUP,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(fft, transforms)
