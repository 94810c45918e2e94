/* Profiles in C: their lifetimes, and the setting. test_profile.py has what they hold. */
#include <stdlib.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/system/process.h"

static void expect_counts(const tlf_profile *profile, int kernels, int transfers)
{
    int launched = 0, moved = 0;
    const tlf_profile_row *row;
    for (int i = 0; (row = tlf_profile_row_at(profile, i)); i++) {
        launched += row->activity == TLF_ACTIVITY_KERNEL ? (int)row->count : 0;
        moved += row->activity == TLF_ACTIVITY_TRANSFER ? (int)row->count : 0;
    }
    cr_expect(launched == kernels && moved == transfers, "%d kernels and %d transfers", launched, moved);
}

DEVICE_TEST(profile, several_overlap_and_end_in_any_order)
{
    tlf_profile *first = tlf_profile_start(fixture), *dropped = tlf_profile_start(fixture);
    tlf_array *x = ARRAY(TLF_I32, DIMS(2), 1, 2);
    tlf_profile *second = tlf_profile_start(fixture);
    EXPECT_ARRAY(tlf_add(x, x), TLF_I32, DIMS(2), 2, 4);
    tlf_profile_release(dropped);
    EXPECT_REFUSED(tlf_profile_save(first, "never.json"), TLF_ERROR_VALUE, "profile_save", "still running");
    EXPECT_OK(tlf_profile_stop(first));
    EXPECT_ARRAY(tlf_mul(x, x), TLF_I32, DIMS(2), 1, 4);
    EXPECT_OK(tlf_profile_stop(second));
    EXPECT_OK(tlf_profile_stop(second));
    EXPECT_ARRAY(tlf_sub(x, x), TLF_I32, DIMS(2), 0, 0);

    expect_counts(first, 1, 2);
    expect_counts(second, 2, 2);
    cr_expect_null(tlf_profile_row_at(first, -1));
    tlf_profile_release(first);
    tlf_profile_release(second);
    tlf_profile_release(NULL);
}

static bool exists(const char *name)
{
    return access(text("%s/%s", test_folder(), name), F_OK) == 0;
}

static tlf_context *open_profiled(const char *name)
{
    return tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .profile = text("%s/%s", test_folder(), name)));
}

Test(profile, the_setting_gives_each_busy_context_its_files, .fini = remove_test_folder)
{
    tlf_context *contexts[] = {open_profiled("run.JSON"), open_profiled("run"), open_profiled("run")};
    for (int i = 0; i < 3; i++) {
        if (i != 1)
            tlf_release(tlf_from_host(contexts[i], TLF_I32, 0, NULL, &i));
        tlf_close(contexts[i]);
    }
    cr_expect_eq(tlf_error_code(), TLF_OK, "%s", tlf_error_message());
    cr_expect(exists("run.txt") && exists("run.json") && exists("run-2.txt") && exists("run-2.json"));
    cr_expect_not(exists("run-3.txt"));

    cr_expect_null(open_profiled("absent/run"));
    EXPECT_ERROR(TLF_ERROR_FILE, "open", "profile", "absent/run.json");
}
