#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/sweep.h"
#include "harness/system/process.h"
#include "io/npy_reference.h"

TestSuite(save, .fini = remove_test_folder);

static void expect_file(const char *name, tensor x)
{
    blob got = read_file(path_of(name)), expected = npy_file(1, npy_dictionary(x, '<', false), x, '<');
    cr_expect(got.size == expected.size && memcmp(got.bytes, expected.bytes, got.size) == 0,
              "%s: %s has %zu bytes, expected %zu, that start with %.70s", case_name(), name, got.size, expected.size,
              expected.bytes + 10);
}

static void expect_entries(int expected)
{
    DIR *folder = opendir(test_folder());
    int count = 0;
    while (folder && readdir(folder))
        count++;
    cr_expect_eq(count - 2, expected, "the folder holds %d entries, expected %d", count - 2, expected);
    if (folder)
        closedir(folder);
}

static mode_t mode_of(const char *name)
{
    struct stat status = {0};
    cr_assert_eq(lstat(path_of(name), &status), 0, "there is no %s", name);
    return status.st_mode;
}

static void check_saved(const char *name, tensor x)
{
    name_case("%s %s", tlf_dtype_name(x.type), extent_text(x.shape));
    EXPECT_OK(tlf_save(path_of(name), to_device(x)));
    expect_file(name, x);
}

DEVICE_TEST(save, writes_every_type_and_shape_to_exactly_the_path)
{
    static const extent shapes[] = {EXTENT(300001), EXTENT(2, 3), EXTENT(1), EXTENT(3, 0), {0}};
    for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++)
        for (int i = type == TLF_I32 ? 0 : 1; i < COUNT_OF(shapes) && fixture_has(type); i++)
            check_saved("no extension", tensor_random(type, shapes[i]));
    expect_entries(1);
}

DEVICE_TEST(save, writes_every_layout_in_row_major_order)
{
    skip_if_small();
    for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++) {
        trial_begin(&(trial){.type = TLF_I32, .layout = layout}, DIMS(5, 19), "save");
        tensor x = tensor_random(TLF_I32, DIMS(5, 19));
        EXPECT_OK(tlf_save(path_of("x.npy"), trial_input(x, layout)->array));
        expect_file("x.npy", x);
        trial_end();
    }
}

DEVICE_TEST(save, takes_a_relative_path_and_the_longest_name)
{
    tensor x = tensor_counting(TLF_I32, DIMS(3));
    cr_assert_eq(chdir(test_folder()), 0);
    EXPECT_OK(tlf_save("relative.npy", to_device(x)));
    expect_file("relative.npy", x);
    check_saved(memset(scratch(NAME_MAX + 1), 'n', NAME_MAX), x);
    expect_entries(2);
}

DEVICE_TEST(save, keeps_old_permissions_and_gives_a_new_file_the_usual_ones)
{
    tensor x = tensor_counting(TLF_I32, DIMS(3));
    unlink(path_of("x.npy"));
    umask(027);
    check_saved("x.npy", x);
    cr_expect_eq(mode_of("x.npy") & 0777, 0640);
    cr_assert_eq(chmod(path_of("x.npy"), 0606), 0);
    check_saved("x.npy", x);
    cr_expect_eq(mode_of("x.npy") & 0777, 0606);
}

DEVICE_TEST(save, keeps_the_owner_and_the_group)
{
    tensor x = tensor_counting(TLF_I32, DIMS(3));
    check_saved("x.npy", x);
    if (chown(path_of("x.npy"), 1234, 5678) != 0)
        cr_skip_test("only root can give a file away");
    check_saved("x.npy", x);
    struct stat status;
    cr_expect(stat(path_of("x.npy"), &status) == 0 && status.st_uid == 1234 && status.st_gid == 5678);
}

DEVICE_TEST(save, reaches_every_name_of_the_file)
{
    remove_test_folder();
    check_saved("x.npy", tensor_counting(TLF_I32, DIMS(300)));
    cr_assert_eq(link(path_of("x.npy"), path_of("same.npy")), 0);
    tensor shorter = tensor_counting(TLF_I32, DIMS(3));
    check_saved("x.npy", shorter);
    expect_file("same.npy", shorter);
    expect_entries(2);
}

DEVICE_TEST(save, follows_links)
{
    remove_test_folder();
    cr_assert(symlink("target.npy", path_of("near")) == 0 && symlink(path_of("near"), path_of("far")) == 0);
    /* The first time, there is no target yet. */
    for (int64_t length = 2; length <= 3; length++) {
        check_saved("far", tensor_counting(TLF_I32, DIMS(length)));
        expect_file("target.npy", tensor_counting(TLF_I32, DIMS(length)));
        cr_expect(S_ISLNK(mode_of("far")) && S_ISLNK(mode_of("near")));
    }
    expect_entries(3);
}

DEVICE_TEST(save, a_write_that_fails_leaves_the_old_file_and_nothing_else)
{
    tensor old = tensor_counting(TLF_I32, DIMS(3));
    check_saved("x.npy", old);
    tlf_array *large = filled(TLF_I32, DIMS(100000), 1), *small = filled(TLF_I32, DIMS(300), 1);

    /* A limit on the size of files stands in for a full disk. The small array fails only when it is flushed. */
    struct rlimit usual;
    signal(SIGXFSZ, SIG_IGN);
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    for (int i = 0; i < 2; i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        tlf_status status = tlf_save(path_of("x.npy"), i ? small : large);
        int cause = errno;
        setrlimit(RLIMIT_FSIZE, &usual);
        cr_expect(status == TLF_ERROR_FILE && cause == EFBIG, "status %d, errno %d", status, cause);
        EXPECT_ERROR(TLF_ERROR_FILE, "save", "x.npy", strerror(EFBIG));
        expect_file("x.npy", old);
        expect_entries(1);
    }
}

DEVICE_TEST(save, an_array_that_cannot_be_read_leaves_the_old_file)
{
    tensor old = tensor_counting(TLF_I32, DIMS(3));
    check_saved("x.npy", old);
    tlf_array *vast = tlf_broadcast_to(filled(TLF_I32, RANK_0, 1), 1, (int64_t[]){1LL << 61});
    EXPECT_REFUSED(tlf_save(path_of("x.npy"), vast), TLF_ERROR_MEMORY, "save", "2305843009213693952");
    expect_file("x.npy", old);
    expect_entries(1);
}

DEVICE_TEST(save, reports_what_the_system_refuses)
{
    remove_test_folder();
    tlf_array *x = filled(TLF_I32, DIMS(3), 1);
    cr_assert(mkdir(path_of("folder"), 0700) == 0 && symlink("loop", path_of("loop")) == 0);
    const char *const names[] = {"missing/x.npy", "folder", "loop"};
    const int causes[] = {ENOENT, EISDIR, ELOOP};
    for (int i = 0; i < COUNT_OF(names); i++) {
        cr_expect(tlf_save(path_of(names[i]), x) == TLF_ERROR_FILE && errno == causes[i], "%s", names[i]);
        EXPECT_ERROR(TLF_ERROR_FILE, "save", names[i], strerror(causes[i]));
    }
    EXPECT_REFUSED(tlf_save(NULL, x), TLF_ERROR_VALUE, "save", "NULL");
    expect_entries(2);
}
