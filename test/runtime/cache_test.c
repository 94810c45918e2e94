/* Compiled kernels, in memory and on disk. Each use of the disk cache is a process of its own, so nothing can
 * have stayed in memory from the one before. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backend/opencl/runtime/context.h"
#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"

DEVICE_TEST(cache, the_first_sum_builds_one_program_and_the_second_none)
{
    cr_expect_eq(stats_of(fixture).builds, 0);
    EXPECT_SCALAR(tlf_sum(filled(TLF_F32, DIMS(1000), 1), TLF_ALL_AXES, NULL), TLF_F32, 1000);
    cr_expect_eq(stats_of(fixture).builds, 1);
    EXPECT_SCALAR(tlf_sum(filled(TLF_F32, DIMS(1001), 2), TLF_ALL_AXES, NULL), TLF_F32, 2002);
    cr_expect_eq(stats_of(fixture).builds, 1);
    cr_expect_eq(stats_of(fixture).cache_loads, 0);
}

typedef struct errand {
    const char *cache_dir;
    tlf_stats stats;
} errand;

/* What the next processes do to their context before they use it; may be NULL. */
static void (*meddle)(tlf_context *context);

static int negate(void *argument)
{
    errand *job = argument;
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = job->cache_dir));
    if (meddle && context)
        meddle(context);
    int32_t data[] = {1, 2};
    tlf_array *x = tlf_from_host(context, TLF_I32, 1, (int64_t[]){2}, data);
    bool failed = tlf_to_host(tlf_neg(x), data, sizeof data) || tlf_get_stats(context, &job->stats);
    return failed || data[0] != -1 || data[1] != -2 || tlf_error_code() != TLF_OK;
}

#define EXPECT_PROCESS(cache_dir, expected_builds, expected_loads) \
    do {                                                           \
        tlf_stats stats = negate_in_new_process(cache_dir);        \
        cr_expect_eq(stats.builds, expected_builds);               \
        cr_expect_eq(stats.cache_loads, expected_loads);           \
    } while (0)

static tlf_stats negate_in_new_process(const char *cache_dir)
{
    errand *job = shared_memory(sizeof *job);
    *job = (errand){cache_dir, .stats.size = sizeof job->stats};
    cr_assert_eq(in_child(negate, job), 0, "the process failed, or got a wrong answer");
    return job->stats;
}

/* NULL if the cache is empty. Two entries, or a temporary file left behind, fail the test. */
static const char *only_entry(const char *cache_dir)
{
    glob_t found = {0};
    glob(text("%s/kernels/*", cache_dir), 0, NULL, &found);
    cr_assert_leq(found.gl_pathc, 1, "%s holds %zu files", cache_dir, found.gl_pathc);
    const char *path = found.gl_pathc ? text("%s", found.gl_pathv[0]) : NULL;
    globfree(&found);
    return path;
}

static off_t size_of(const char *path)
{
    struct stat status;
    cr_assert(path && stat(path, &status) == 0, "the cache has no entry");
    return status.st_size;
}

TestSuite(disk_cache, .fini = remove_test_folder);

Test(disk_cache, a_warm_process_builds_nothing)
{
    skip_if_small();
    const char *cache_dir = text("%s/not/made yet", test_folder());
    EXPECT_PROCESS(cache_dir, 1, 0);
    cr_expect_not_null(only_entry(cache_dir));
    EXPECT_PROCESS(cache_dir, 0, 1);
}

Test(disk_cache, an_entry_cut_short_is_rebuilt)
{
    skip_if_small();
    EXPECT_PROCESS(test_folder(), 1, 0);
    const char *entry = only_entry(test_folder());
    cr_assert_eq(truncate(entry, size_of(entry) / 2), 0);
    EXPECT_PROCESS(test_folder(), 1, 0);
    cr_assert_eq(truncate(entry, 0), 0);
    EXPECT_PROCESS(test_folder(), 1, 0);
    EXPECT_PROCESS(test_folder(), 0, 1);
}

Test(disk_cache, an_entry_with_a_damaged_byte_is_rebuilt)
{
    skip_if_small();
    EXPECT_PROCESS(test_folder(), 1, 0);
    const char *entry = only_entry(test_folder());
    change_a_byte(entry, size_of(entry) / 2);
    EXPECT_PROCESS(test_folder(), 1, 0);
}

Test(disk_cache, is_found_through_the_environment)
{
    skip_if_small();
    const char *chosen = text("%s/chosen", test_folder()), *usual = text("%s/tilefire", test_folder());
    setenv("XDG_CACHE_HOME", test_folder(), 1);
    setenv("TILEFIRE_CACHE_DIR", chosen, 1);
    EXPECT_PROCESS(NULL, 1, 0);
    cr_expect_not_null(only_entry(chosen));
    cr_expect_null(only_entry(usual));

    unsetenv("TILEFIRE_CACHE_DIR");
    EXPECT_PROCESS(NULL, 1, 0);
    cr_expect_not_null(only_entry(usual));
}

Test(disk_cache, off_keeps_nothing)
{
    skip_if_small();
    cr_assert_eq(chdir(test_folder()), 0);
    setenv("TILEFIRE_CACHE_DIR", test_folder(), 1);
    EXPECT_PROCESS("off", 1, 0);
    cr_expect_null(only_entry(test_folder()));
    cr_expect_neq(access("off", F_OK), 0);
}

Test(disk_cache, a_folder_that_cannot_be_made_only_costs_builds)
{
    skip_if_small();
    const char *obstacle = text("%s/file", test_folder());
    FILE *file = fopen(obstacle, "w");
    cr_assert_not_null(file);
    fclose(file);
    EXPECT_PROCESS(text("%s/cache", obstacle), 1, 0);
}

static void make_read_only(tlf_context *context)
{
    (void)context;
    fault_on_disk(EROFS, 0);
}

static void fill_the_disk(tlf_context *context)
{
    (void)context;
    fault_on_disk(0, ENOSPC);
}

Test(disk_cache, a_folder_that_is_read_only_or_full_only_costs_builds, .init = skip_if_small)
{
    for (int is_full = 0; is_full < 2; is_full++) {
        meddle = is_full ? fill_the_disk : make_read_only;
        EXPECT_PROCESS(test_folder(), 1, 0);
        cr_expect_null(only_entry(test_folder()));
    }
    meddle = NULL;
    EXPECT_PROCESS(test_folder(), 1, 0);
    meddle = make_read_only;
    EXPECT_PROCESS(test_folder(), 0, 1);
}

static int driver_number;
static int64_t room;

static void change_the_driver(tlf_context *context)
{
    snprintf(((device *)context->settings.device)->driver, 16, "%d", driver_number);
    context_traits(context)->cache_bytes = room ? room : context_traits(context)->cache_bytes;
}

#define EXPECT_WITH_DRIVER(number, builds)                \
    do {                                                  \
        meddle = change_the_driver;                       \
        driver_number = (number);                         \
        EXPECT_PROCESS(test_folder(), builds, !(builds)); \
    } while (0)

Test(disk_cache, a_new_driver_builds_afresh_and_the_entry_used_longest_ago_makes_room, .init = skip_if_small)
{
    EXPECT_WITH_DRIVER(1, 1);
    room = size_of(only_entry(test_folder())) * 5 / 2;
    const char *users_own = text("%s/kernels/notes.txt", test_folder());
    const char *left_behind = text("%s/kernels/.tilefire-1-0", test_folder());
    close(creat(users_own, 0600));
    close(creat(left_behind, 0600));
    cr_assert(truncate(left_behind, room) == 0 && utimensat(AT_FDCWD, left_behind, (struct timespec[2]){0}, 0) == 0);
    EXPECT_WITH_DRIVER(2, 1);
    EXPECT_WITH_DRIVER(1, 0);
    EXPECT_WITH_DRIVER(3, 1);
    EXPECT_WITH_DRIVER(1, 0);
    EXPECT_WITH_DRIVER(3, 0);
    EXPECT_WITH_DRIVER(2, 1);
    cr_expect_eq(access(users_own, F_OK), 0);
    cr_expect_neq(access(left_behind, F_OK), 0);
}

Test(disk_cache, one_entry_cannot_pass_for_another, .init = skip_if_small)
{
    EXPECT_WITH_DRIVER(1, 1);
    const char *aside = text("%s/aside", test_folder());
    cr_assert_eq(rename(only_entry(test_folder()), aside), 0);
    EXPECT_WITH_DRIVER(2, 1);
    cr_assert_eq(rename(aside, only_entry(test_folder())), 0);
    EXPECT_WITH_DRIVER(2, 1);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}

Test(disk_cache, is_private_and_trusts_no_entry_that_others_could_write, .init = skip_if_small)
{
    umask(0);
    EXPECT_PROCESS(test_folder(), 1, 0);
    const char *entry = only_entry(test_folder());
    cr_expect(mode_of(entry) == 0600 && mode_of(text("%s/kernels", test_folder())) == 0700);
    cr_assert_eq(chmod(entry, 0666), 0);
    EXPECT_PROCESS(test_folder(), 1, 0);
    cr_assert(unlink(entry) == 0 && mkfifo(entry, 0600) == 0);
    EXPECT_PROCESS(test_folder(), 1, 0);
    EXPECT_PROCESS(test_folder(), 0, 1);
}

Test(disk_cache, several_processes_fill_it_at_once, .init = skip_if_small)
{
    errand job = {test_folder(), .stats.size = sizeof job.stats};
    pid_t children[4];
    for (int i = 0; i < COUNT_OF(children); i++)
        if ((children[i] = fork()) == 0)
            _exit(negate(&job));
    for (int i = 0, status; i < COUNT_OF(children); i++)
        cr_expect(waitpid(children[i], &status, 0) == children[i] && status == 0);
    cr_expect_not_null(only_entry(test_folder()));
    EXPECT_PROCESS(test_folder(), 0, 1);
}

static void move_the_cache(tlf_context *context)
{
    char *before = tlf_get_cache_dir(context);
    tlf_set_cache_dir(context, text("%s/%s", test_folder(), before));
    free(before);
}

Test(disk_cache, can_be_moved_once_the_context_is_open, .init = skip_if_small)
{
    const char *moved = text("%s/off", test_folder());
    meddle = move_the_cache;
    EXPECT_PROCESS("off", 1, 0);
    cr_expect_not_null(only_entry(moved));
}
