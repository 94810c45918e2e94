/* Leaving the process, and forking it. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/system/process.h"

static int launch_and_exit(void *unused)
{
    static const float data[4096];
    (void)unused;
    tlf_scope_open();
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    tlf_array *x = tlf_from_host(context, TLF_F32, 1, (int64_t[]){COUNT_OF(data)}, data);
    tlf_status status = tlf_eval(tlf_sqrt(x));
    usleep(20000);
    exit(status); /* runs the driver's destructors, as returning from main does */
}

/* PoCL compiles at the first launch, on a thread of its own, and crashes if the process ends meanwhile. */
Test(process, may_exit_right_after_a_first_launch, .fini = remove_test_folder)
{
    skip_if_quick();
    skip_if_small();
    for (int round = 0; round < 20; round++) {
        setenv("POCL_CACHE_DIR", text("%s/%d", test_folder(), round), 1);
        int status = in_child(launch_and_exit, NULL);
        cr_expect_eq(status, 0, "round %d ended with status %d", round, status);
    }
}

static bool blames_the_fork(bool failed)
{
    bool blames = failed && tlf_error_code() == TLF_ERROR_DEVICE && strstr(tlf_error_message(), "fork");
    tlf_error_clear();
    return blames;
}

/* Returns the number of the first call that was not refused. */
static int use_the_parents_device(void *x)
{
    float data[2] = {0};
    const bool refused[] = {
        blames_the_fork(tlf_to_host(x, data, sizeof data) != TLF_OK),
        blames_the_fork(tlf_eval(tlf_neg(x)) != TLF_OK),
        blames_the_fork(!tlf_sum(x, TLF_ALL_AXES, NULL)),
        blames_the_fork(!tlf_from_host(fixture, TLF_F32, 0, NULL, data)),
        blames_the_fork(tlf_sync(fixture) != TLF_OK),
        blames_the_fork(!tlf_open(NULL)),
    };
    for (int i = 0; i < COUNT_OF(refused); i++)
        if (!refused[i])
            return i + 1;
    return 0;
}

DEVICE_TEST(process, a_forked_child_gets_an_error_and_the_parent_carries_on)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(2), 1, 2);
    EXPECT_ARRAY(tlf_neg(x), TLF_F32, DIMS(2), -1, -2);
    int status = in_child(use_the_parents_device, x);
    cr_expect_eq(status, 0, "the child ended with status %d", status);
    EXPECT_ARRAY(tlf_neg(x), TLF_F32, DIMS(2), -1, -2);
}

static int release_everything(void *x)
{
    tlf_context *context = tlf_context_of(x);
    tlf_release(x);
    tlf_close(context);
    return (int)tlf_error_code();
}

/* An interpreter does this when a worker process ends. */
Test(process, a_forked_child_may_release_what_it_inherited)
{
    skip_if_small();
    tlf_array *x = tlf_from_host(open_uncached(), TLF_F32, 0, NULL, &(float){1});
    cr_assert_not_null(x, "%s", tlf_error_message());
    cr_expect_eq(in_child(release_everything, x), 0);
    cr_expect_eq(release_everything(x), 0);
}

static int queue_work_and_exit(void *unused)
{
    (void)unused;
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    tlf_array *x = tlf_ones(context, TLF_F32, 1, (int64_t[]){1 << 22});
    for (int i = 0; i < 200 && tlf_eval(x) == TLF_OK; i++)
        tlf_replace(&x, tlf_sqrt(x));
    exit((int)tlf_error_code());
}

Test(process, may_exit_with_a_long_queue, .init = skip_if_small)
{
    skip_if_quick();
    for (int round = 0; round < 3; round++)
        cr_expect_eq(in_child(queue_work_and_exit, NULL), 0);
}

static atomic_bool is_over;

static void *make_and_drop(void *x)
{
    while (!is_over) {
        tlf_scope *scope = tlf_scope_open();
        tlf_neg(tlf_neg(x));
        tlf_scope_close(scope);
    }
    return NULL;
}

static int close_scope(void *scope)
{
    tlf_scope_close(scope);
    return 0;
}

/* The other thread is nearly always inside a lock that the child then needs. */
DEVICE_TEST(process, a_fork_does_not_catch_another_thread_in_a_lock)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(2), 1, 2);
    tlf_scope *inherited = tlf_scope_open();
    tlf_neg(x);
    pthread_t other;
    is_over = false;
    cr_assert_eq(pthread_create(&other, NULL, make_and_drop, x), 0);
    for (int round = 0; round < 50; round++)
        cr_assert_eq(in_child(close_scope, inherited), 0, "round %d", round);
    is_over = true;
    pthread_join(other, NULL);
}

Test(process, the_list_of_drivers_is_left_whole_for_programs_that_this_one_starts, .init = skip_if_small)
{
    const char *given = getenv("OCL_ICD_FILENAMES"), *drivers = text("%s:absent.so", given ? given : "missing.so");
    setenv("OCL_ICD_FILENAMES", drivers, 1);
    tlf_device_count();
    cr_expect_str_eq(getenv("OCL_ICD_FILENAMES"), drivers);
}
