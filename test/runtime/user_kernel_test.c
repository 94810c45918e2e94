/* A user's kernel over its life: on disk, among threads, and after its context's handle has gone. */
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/system/process.h"
#include "harness/system/threads.h"

enum { ROUNDS = 50 };

static const char SOURCE[] = "kernel void add(global int *x, KParam layout, global const int *amount, int times)\n"
                             "{\n"
                             "    x[kparam_at(layout, get_global_id(0))] += times * *amount;\n"
                             "}\n"
                             "kernel void idle(int unused) {}\n";

static tlf_status add(tlf_kernel *kernel, tlf_array *x, tlf_array *amount, int times)
{
    return tlf_kernel_run(kernel, 1, (int64_t[]){tlf_size(x)}, NULL, 3, (tlf_array *[]){x, amount, tlf_int(x, times)});
}

/* It uses no other kernel, and none of Criterion's checks, which belong to the main thread. */
static bool adds_up(tlf_context *context, tlf_kernel *kernel, int32_t times)
{
    int32_t data[] = {1, 2}, ten = 10;
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = tlf_from_host(context, TLF_I32, 1, (int64_t[]){2}, data);
    bool ran = add(kernel, x, tlf_from_host(context, TLF_I32, 0, NULL, &ten), times) == TLF_OK &&
               tlf_to_host(x, data, sizeof data) == TLF_OK;
    tlf_scope_close(scope);
    return ran && data[0] == 1 + 10 * times && data[1] == 2 + 10 * times;
}

/* A driver need not describe the parameters of a program that it loads as a binary, so those are kept as well. */
static void expect_new_context(uint64_t builds, const char *why)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = test_folder()));
    tlf_kernel *kernel = tlf_kernel_build(context, SOURCE, "add", 0, NULL);
    cr_assert_not_null(kernel, "%s: %s", why, tlf_error_message());
    cr_expect(adds_up(context, kernel, 3), "%s: %s", why, tlf_error_message());
    cr_expect_eq(stats_of(context).builds, builds, "%s", why);
    cr_expect_eq(stats_of(context).cache_loads, 1 - builds, "%s", why);

    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = tlf_zeros(context, TLF_I32, 0, NULL);
    cr_expect_eq(add(kernel, x, tlf_zeros(context, TLF_F32, 0, NULL), 1), TLF_ERROR_TYPE, "%s", why);
    EXPECT_ERROR(TLF_ERROR_TYPE, "kernel_run", "int *amount", "f32");
    cr_expect_eq(tlf_kernel_run(kernel, 1, (int64_t[]){1}, NULL, 1, &x), TLF_ERROR_VALUE, "%s", why);
    EXPECT_ERROR(TLF_ERROR_VALUE, "kernel_run", "takes 3");
    tlf_scope_close(scope);
    tlf_kernel_release(kernel);
    tlf_close(context);
}

TestSuite(user_kernel, .fini = remove_test_folder);

Test(user_kernel, a_second_context_builds_nothing_and_still_checks_arguments)
{
    skip_if_small();
    expect_new_context(1, "cold");
    expect_new_context(0, "warm");
    scratch_clear();
}

Test(user_kernel, either_entry_is_rebuilt_if_it_is_damaged_or_gone)
{
    skip_if_small();
    expect_new_context(1, "cold");
    glob_t entries = {0};
    glob(text("%s/kernels/*", test_folder()), 0, NULL, &entries);
    cr_assert_eq(entries.gl_pathc, 2, "the binary and its parameters should each have a file");
    for (size_t i = 0; i < entries.gl_pathc; i++) {
        change_a_byte(entries.gl_pathv[i], 8);
        expect_new_context(1, "a changed byte");
        cr_assert_eq(truncate(entries.gl_pathv[i], 20), 0);
        expect_new_context(1, "cut short");
        cr_assert_eq(remove(entries.gl_pathv[i]), 0);
        expect_new_context(1, "gone");
    }
    expect_new_context(0, "mended");
    globfree(&entries);
    scratch_clear();
}

Test(user_kernel, outlives_its_scope_and_the_handle_of_its_context)
{
    tlf_context *context = open_uncached();
    tlf_scope *scope = tlf_scope_open();
    tlf_kernel *kernel = tlf_kernel_build(context, SOURCE, "add", 0, NULL);
    tlf_kernel *idle = tlf_kernel_build(context, SOURCE, "idle", 0, NULL);
    tlf_scope_close(scope);

    scope = tlf_scope_open();
    int32_t value = 5;
    tlf_array *x = tlf_from_host(context, TLF_I32, 0, NULL, &value), *amount = tlf_copy(x);
    tlf_close(context);
    EXPECT_OK(add(kernel, x, amount, 2));
    EXPECT_OK(tlf_to_host(x, &value, sizeof value));
    cr_expect_eq(value, 15);
    tlf_scope_close(scope);
    tlf_kernel_release(kernel);

    /* With no array left, only this kernel keeps the context alive. */
    cr_expect_eq(tlf_kernel_run(idle, 1, (int64_t[]){1 << 20}, (int64_t[]){1 << 20}, 0, NULL), TLF_ERROR_VALUE);
    expect_error(TLF_ERROR_VALUE, "kernel_run", (const char *[]){"more than the device's", NULL});
    tlf_kernel_release(idle);
    scratch_clear();
}

DEVICE_TEST(user_kernel, may_be_released_while_its_work_is_queued)
{
    tlf_kernel *kernel = tlf_kernel_build(fixture, SOURCE, "add", 0, NULL);
    tlf_array *x = filled(TLF_I32, DIMS(64), 0), *amount = filled(TLF_I32, RANK_0, 1);
    for (int round = 1; round <= 20; round++)
        EXPECT_OK(add(kernel, x, amount, round));
    tlf_kernel_release(kernel);
    tlf_release(amount);
    EXPECT_TENSOR(x, tensor_broadcast(TENSOR(TLF_I32, RANK_0, 210), DIMS(64)));
}

static tlf_kernel *shared; /* NULL if each thread is to build its own */

/* The values differ between threads and rounds, so a launch with another's arguments shows. */
static bool add_many_times(tlf_context *context, int thread)
{
    tlf_kernel *own = shared ? NULL : tlf_kernel_build(context, SOURCE, "add", 0, NULL);
    bool right = true;
    for (int round = 0; round < ROUNDS && right; round++)
        right = adds_up(context, own ? own : shared, round * THREADS + thread);
    tlf_kernel_release(own);
    return right;
}

static void add_together(tlf_kernel *kernel)
{
    shared = kernel;
    run_together(add_many_times);
    cr_expect_eq(stats_of(fixture).builds, 1);
    cr_expect_eq(stats_of(fixture).launches, THREADS * ROUNDS);
}

DEVICE_TEST(user_kernel, threads_may_share_one)
{
    skip_if_small();
    tlf_kernel *kernel = tlf_kernel_build(fixture, SOURCE, "add", 0, NULL);
    cr_assert_not_null(kernel, "%s", tlf_error_message());
    add_together(kernel);
    tlf_kernel_release(kernel);
}

DEVICE_TEST(user_kernel, threads_that_build_one_source_build_it_once)
{
    skip_if_small();
    add_together(NULL);
}
