/* Finding devices, and contexts side by side. */
#include <stdlib.h>

#include <tilefire/opencl.h>

#include "harness/expect.h"
#include "harness/system/process.h"

Test(device, each_one_describes_itself)
{
    int count = tlf_device_count();
    cr_assert_gt(count, 0, "%s", tlf_error_message());
    for (int i = 0; i < count; i++) {
        const tlf_device_info *info = tlf_device_at(i);
        cr_assert_not_null(info);
        cr_expect_eq(info->index, i);
        cr_expect(*info->name && *info->platform && *info->driver);
        cr_expect_gt(info->compute_units, 0);
        cr_expect(info->max_array_bytes > 0 && info->max_array_bytes <= info->memory_bytes);
    }
    cr_expect_null(tlf_device_at(count));
    cr_expect_null(tlf_device_at(-1));
}

Test(device, the_default_is_a_gpu_if_there_is_one)
{
    unsetenv("TILEFIRE_DEVICE");
    bool any_gpu = false;
    for (int i = 0; i < tlf_device_count(); i++)
        any_gpu |= tlf_device_at(i)->is_gpu;
    tlf_context *context = open_uncached();
    cr_expect_eq(tlf_context_device(context)->is_gpu, any_gpu);
    tlf_close(context);
}

Test(device, with_no_driver_the_error_says_what_to_install, .fini = remove_test_folder)
{
    skip_if_small(); /* a simulator stands in for the loader */
    setenv("OCL_ICD_VENDORS", test_folder(), 1);
    unsetenv("OCL_ICD_FILENAMES");
    cr_assert_eq(tlf_device_count(), 0);
    EXPECT_ERROR(TLF_ERROR_DEVICE, "device_count", "install");
    cr_expect_null(tlf_open(NULL));
    EXPECT_ERROR(TLF_ERROR_DEVICE, "open", "install");
}

DEVICE_TEST(device, lends_its_opencl_objects)
{
    cl_command_queue queue = tlf_opencl_queue(fixture);
    cl_context context = NULL;
    cl_device_id device = NULL;
    cr_assert_eq(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL), CL_SUCCESS);
    cr_assert_eq(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL), CL_SUCCESS);
    cr_expect_eq(context, tlf_opencl_context(fixture));
    cr_expect_eq(device, tlf_opencl_device(fixture));
}

static tlf_array *pair_on(tlf_context *context)
{
    return tlf_from_host(context, TLF_I32, 1, (int64_t[]){2}, (int32_t[]){1, 2});
}

DEVICE_TEST(context, each_keeps_its_own_counts)
{
    tlf_context *other = open_uncached();
    tlf_array *theirs = pair_on(other);
    EXPECT_ARRAY(tlf_neg(theirs), TLF_I32, DIMS(2), -1, -2);
    cr_expect_eq(tlf_context_of(theirs), other);
    cr_expect_eq(stats_of(other).launches, 1);
    cr_expect_eq(stats_of(fixture).launches, 0);
    cr_expect_eq(stats_of(fixture).peak_bytes, 0);

    EXPECT_ARRAY(tlf_neg(pair_on(fixture)), TLF_I32, DIMS(2), -1, -2);
    cr_expect_eq(stats_of(other).launches, 1);
    tlf_close(other);
}

DEVICE_TEST(context, arrays_of_two_do_not_mix)
{
    tlf_context *other = open_uncached();
    tlf_array *ours = pair_on(fixture), *theirs = pair_on(other);
    EXPECT_REFUSED(tlf_add(ours, theirs), TLF_ERROR_VALUE, "add", "context");
    EXPECT_REFUSED(tlf_where(theirs, ours, ours), TLF_ERROR_VALUE, "where", "context");
    tlf_close(other);
}

FULL_TEST(context, lives_as_long_as_its_arrays)
{
    tlf_context *other = open_uncached();
    tlf_array *x = pair_on(other), *lazy = tlf_neg(x);
    tlf_close(other);
    tlf_release(x);
    EXPECT_ARRAY(tlf_add(lazy, tlf_int(lazy, 10)), TLF_I32, DIMS(2), 9, 8);
}

Test(context, one_on_every_device_at_once)
{
    skip_if_small();
    tlf_scope *scope = tlf_scope_open();
    cr_assert_gt(tlf_device_count(), 0, "%s", tlf_error_message());
    for (int i = 0; i < tlf_device_count(); i++) {
        name_case("%s", tlf_device_at(i)->name);
        tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .device = text("%d", i), .cache_dir = "off"));
        cr_assert_not_null(context, "%s", tlf_error_message());
        cr_expect_eq(tlf_context_device(context)->index, i);
        EXPECT_ARRAY(tlf_neg(pair_on(context)), TLF_I32, DIMS(2), -1, -2);
        tlf_close(context);
    }
    tlf_scope_close(scope);
}
