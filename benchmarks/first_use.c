#include "first_use.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "support.h"

enum { SMALL_SIDE = 10, SMALL_SIZE = 100, LARGE_SIZE = 1 << 22 };

/* `count` ones, uploaded, so that no kernel has run yet. */
static tlf_array *ones(tlf_context *context, int64_t count)
{
    static float values[LARGE_SIZE];
    for (int64_t i = 0; i < count; i++)
        values[i] = 1;
    return tlf_from_host(context, TLF_F32, 1, &count, values);
}

static void expect_sum(const tlf_array *x, double expected)
{
    float sum;
    require(tlf_to_host(tlf_sum(x, TLF_ALL_AXES, NULL), &sum, sizeof sum));
    if (!(fabs(sum - expected) <= 1e-4 * expected))
        die("a sum is %.9g, not %.9g", sum, expected);
}

static void small_steps(const tlf_array *goal)
{
    tlf_array *u = tlf_mul(goal, tlf_real(goal, 3));
    for (int step = 1; step <= 60; step++) {
        u = tlf_sub(u, tlf_mul(tlf_real(u, 0.1), tlf_sub(u, goal)));
        expect_sum(tlf_mul(u, u), (double)tlf_size(u) * pow(1 + 2 * pow(0.9, step), 2));
    }
}

/* Statement `number` takes its type, its kind and its operators from the digits of that number, so no two are alike. */
static void small_statement(const tlf_array *square, int number)
{
    static const tlf_dtype TYPES[] = {TLF_F32, TLF_F64, TLF_I32, TLF_I64};
    static tlf_array *(*const UNARY[])(const tlf_array *) = {tlf_neg, tlf_abs, tlf_sqrt, tlf_exp, tlf_sin};
    static tlf_array *(*const BINARY[])(const tlf_array *, const tlf_array *) = {tlf_add, tlf_mul, tlf_maximum};
    tlf_dtype type = TYPES[number % 4];
    if (type == TLF_F64 && !tlf_context_device(tlf_context_of(square))->has_f64)
        type = TLF_I16;
    tlf_array *x = tlf_copy(tlf_cast(square, type));
    tlf_array *y = BINARY[number / 80](UNARY[number / 16 % 5](x), tlf_select(x, 0, 1));
    switch (number / 4 % 4) {
    case 0:
        require(tlf_eval(y));
        break;
    case 1:
        require(tlf_eval(tlf_sum(y, number / 16 % 3 ? TLF_AXIS(number / 16 % 3 - 1) : TLF_ALL_AXES, NULL)));
        break;
    case 2:
        require(tlf_eval(tlf_copy(tlf_slice(tlf_swap_axes(y, 0, 1), 1, 1, TLF_EDGE, 2))));
        break;
    default:
        require(tlf_assign(tlf_slice(x, 1, 0, 5, 1), tlf_slice(y, 1, 5, TLF_EDGE, 1)));
    }
}

static void small_statements(const tlf_array *x)
{
    for (int number = 0; number < 200; number++)
        small_statement(tlf_reshape(x, 2, (int64_t[]){SMALL_SIDE, SMALL_SIDE}), number);
}

static void plain_sum(const tlf_array *x)
{
    expect_sum(x, LARGE_SIZE);
}

static tlf_array *polynomial(const tlf_array *x)
{
    return tlf_add(tlf_mul(x, x), tlf_int(x, 2));
}

static void stored_expression(const tlf_array *x)
{
    require(tlf_eval(polynomial(x)));
}

static void summed_expression(const tlf_array *x)
{
    expect_sum(polynomial(x), 3.0 * LARGE_SIZE);
}

static const struct scenario {
    const char *names[2];
    int64_t size;
    void (*before)(const tlf_array *x), (*timed)(const tlf_array *x);
} SCENARIOS[FIRST_USE_COUNT / 2] = {
    {{"60 small steps, cold", "60 small steps, warm"}, SMALL_SIZE, NULL, small_steps},
    {{"200 small statements, cold", "200 small statements, warm"}, SMALL_SIZE, NULL, small_statements},
    {{"first large sum, cold", "first large sum, warm"}, LARGE_SIZE, NULL, plain_sum},
    {{"one more large expression, cold", "one more large expression, warm"}, LARGE_SIZE, plain_sum, stored_expression},
    {{"one more large sum, cold", "one more large sum, warm"}, LARGE_SIZE, plain_sum, summed_expression},
};

/* Lives in memory that the child shares with its parent. */
typedef struct trial {
    const struct scenario *scenario;
    char folder[PATH_MAX];
    latency result;
} trial;

static void run_trial(void *argument)
{
    trial *shared = argument;
    char drivers[PATH_MAX + 32]; /* drivers keep caches of their own, which would hide what they compile */
    snprintf(drivers, sizeof drivers, "%s/driver-XXXXXX", shared->folder);
    if (!mkdtemp(drivers))
        die("cannot make %s: %s", drivers, strerror(errno));
    setenv("POCL_CACHE_DIR", drivers, 1);
    setenv("CUDA_CACHE_PATH", drivers, 1);
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = shared->folder));

    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = ones(context, shared->scenario->size);
    if (shared->scenario->before)
        shared->scenario->before(x);
    int builds = builds_so_far(context);
    double start = now_ms();
    shared->scenario->timed(x);
    require(tlf_sync(context));
    shared->result.ms = now_ms() - start;
    shared->result.builds = builds_so_far(context) - builds;
    tlf_scope_close(scope);
    tlf_close(context);
}

static void measure_scenario(const struct scenario *scenario, latency rows[2])
{
    trial *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        die("cannot share memory with a child: %s", strerror(errno));
    const char *temporary = getenv("TMPDIR");
    snprintf(shared->folder, sizeof shared->folder, "%s/tilefire-bench-XXXXXX",
             temporary && *temporary ? temporary : P_tmpdir);
    if (!mkdtemp(shared->folder))
        die("cannot make %s: %s", shared->folder, strerror(errno));

    shared->scenario = scenario;
    bool done = true;
    for (int run = 0; run < 2 && done; run++) {
        shared->result.name = scenario->names[run];
        done = child_wait(child_start(run_trial, shared));
        rows[run] = shared->result;
    }
    remove_tree(shared->folder);
    munmap(shared, sizeof *shared);
    if (!done)
        die("\"%s\" failed", scenario->names[0]);
}

static bool is_wanted(int i, bool (*wanted)(const char *family, const char *name))
{
    return wanted("latency, first use", SCENARIOS[i].names[0]) || wanted("", SCENARIOS[i].names[1]);
}

bool first_uses_wanted(bool (*wanted)(const char *family, const char *name))
{
    bool any = false;
    for (int i = 0; i < FIRST_USE_COUNT / 2; i++)
        any |= is_wanted(i, wanted);
    return any;
}

void measure_first_uses(latency rows[FIRST_USE_COUNT], bool (*wanted)(const char *family, const char *name))
{
    for (int i = 0; i < FIRST_USE_COUNT / 2; i++, rows += 2)
        if (is_wanted(i, wanted))
            measure_scenario(&SCENARIOS[i], rows);
}
