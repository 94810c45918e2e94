/* Compiled kernels, in memory and on disk. Each use of the disk cache is a process of its own, so nothing can
 * have stayed in memory from the one before. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/process.h"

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

static int negate(void *argument)
{
    errand *job = argument;
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = job->cache_dir));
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
    long middle = size_of(entry) / 2;
    FILE *file = fopen(entry, "r+b");
    cr_assert_not_null(file);
    fseek(file, middle, SEEK_SET);
    int byte = fgetc(file);
    fseek(file, middle, SEEK_SET);
    fputc(~byte, file);
    fclose(file);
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
