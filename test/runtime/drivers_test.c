/* Drivers that are registered or added, those that do not load, and CLBlast, which is loaded after them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/linalg.h"
#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"
#include "platform/driver_registry.h"

/* A simulator stands in for the loader. */
static void register_none(void)
{
    skip_if_small();
    setenv("OCL_ICD_VENDORS", test_folder(), 1);
    unsetenv("OCL_ICD_FILENAMES");
}

TestSuite(drivers, .fini = remove_test_folder);

static void register_driver(const char *name, const char *contents)
{
    FILE *file = fopen(text("%s/%s", test_folder(), name), "w");
    cr_assert_not_null(file);
    fputs(contents, file);
    fclose(file);
}

static void expect_failure(int index, const char *library, const char *source, const char *why)
{
    const tlf_driver_info *info = tlf_driver_at(index);
    cr_assert_not_null(info);
    cr_expect_str_eq(info->library, library);
    cr_expect_not_null(strstr(info->source, source), "%s", info->source);
    cr_expect(info->failure && strstr(info->failure, why), "%s", info->failure);
    cr_expect_eq(info->platforms, 0);
}

Test(drivers, each_that_does_not_load_says_why, .init = register_none)
{
    register_driver("c.icd", "");
    register_driver("a.icd", "libabsent.so\r\n");
    register_driver("b.icd", "\xEF\xBB\xBF\n  libm.so.6 ");
    register_driver("d.txt", "libignored.so");
    setenv("OCL_ICD_FILENAMES", ":libfirst.so::libsecond.so", 1);
    cr_assert_eq(tlf_driver_count(), 5);
    expect_failure(0, "libfirst.so", "OCL_ICD_FILENAMES", "libfirst.so");
    expect_failure(1, "libsecond.so", "OCL_ICD_FILENAMES", "libsecond.so");
    expect_failure(2, "libabsent.so", "/a.icd", "libabsent.so");
    expect_failure(3, "libm.so.6", "/b.icd", "not an OpenCL driver");
    expect_failure(4, "", "/c.icd", "empty");
    cr_expect_null(tlf_driver_at(5));
    EXPECT_ERROR(TLF_ERROR_INDEX, "driver_at", "no driver 5");
    cr_expect_null(tlf_open(NULL));
    EXPECT_ERROR(TLF_ERROR_DEVICE, "open", "install", "/a.icd", "not an OpenCL driver");
}

Test(drivers, a_loader_sees_no_empty_entry_and_leaves_no_trace)
{
    lent_variable lent;
    setenv("OCL_ICD_FILENAMES", "::a.so::b.so", 1);
    cr_assert(driver_registry_lend_variable(&lent));
    cr_expect_str_eq(getenv("OCL_ICD_FILENAMES"), "a.so:b.so");
    *strchr(lent.value, ':') = '\0';
    driver_registry_take_back(&lent);
    cr_expect_str_eq(getenv("OCL_ICD_FILENAMES"), "::a.so::b.so");
}

Test(drivers, only_a_few_can_be_added_and_each_needs_a_name, .init = register_none)
{
    cr_expect_eq(tlf_driver_count(), 0);
    cr_expect_eq(tlf_add_driver(NULL), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "add_driver", "NULL");
    cr_expect_eq(tlf_add_driver(""), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "add_driver", "name");
    for (int i = 0; i < 16; i++)
        cr_expect_eq(tlf_add_driver(text("libabsent%d.so", i % 8)), TLF_OK);
    cr_expect_eq(tlf_add_driver("libninth.so"), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "add_driver", "no more than 8");
    cr_expect_eq(tlf_driver_count(), 8);
    expect_failure(7, "libabsent7.so", "tlf_add_driver", "libabsent7.so");
}

Test(drivers, intels_is_not_started_where_it_would_fail, .init = register_none)
{
    cr_assert_eq(tlf_add_driver("/my env/lib/libintelocl.so"), TLF_OK);
    expect_failure(0, "/my env/lib/libintelocl.so", "tlf_add_driver", "with a space");
}

Test(drivers, one_that_is_named_again_adds_no_device, .init = skip_if_small)
{
    int devices = tlf_device_count(), drivers = tlf_driver_count();
    if (drivers == 0)
        cr_skip_test("the loader has its own place for drivers");
    cr_assert_eq(tlf_add_driver(tlf_driver_at(0)->library), TLF_OK);
    cr_assert_eq(tlf_driver_count(), drivers + 1);
    cr_expect_eq(tlf_driver_at(drivers)->platforms, tlf_driver_at(0)->platforms);
    cr_expect_eq(tlf_device_count(), devices);
}

static tlf_products engine_of_another_makers_gpu(void)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    cr_assert_not_null(context);
    device_traits *traits = context_traits(context);
    traits->products = TLF_PRODUCTS_AUTO;
    traits->is_cpu = traits->has_ptx = traits->is_simulator = false;
    tlf_products engine = product_engine(context, TLF_F32, 1024, 1024, 1024);
    tlf_close(context);
    return engine;
}

Test(drivers, large_products_take_clblast_if_it_loads)
{
    cr_expect_eq(engine_of_another_makers_gpu(), TLF_PRODUCTS_CLBLAST);
}

Test(drivers, large_products_are_tiled_without_clblast)
{
    withhold_function("CLBlastClearCache");
    cr_expect_eq(engine_of_another_makers_gpu(), TLF_PRODUCTS_TILED);
}
