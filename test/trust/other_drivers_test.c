/* What other makers' drivers do, imitated by changing this one's answers. */
#include <stdlib.h>
#include <string.h>

#include <CL/cl.h>

#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"
#include "trust/tour.h"

TestSuite(other_drivers, .init = skip_if_small, .fini = remove_test_folder);

typedef struct pretended_device {
    cl_device_type type;
    cl_uint units;
    cl_bool shares_memory, is_missing, lacks_compiler;
    const char *version;
} pretended_device;

static const pretended_device *pretended;

/* Listing starts each device by asking whether it is available. Any past the second is missing. */
static void pretend_devices(void *object, unsigned what, void *answer)
{
    static int listed = -1;
    (void)object;
    listed += what == CL_DEVICE_AVAILABLE;
    const pretended_device *as =
        listed == 0 || listed == 1 ? &pretended[listed] : &(pretended_device){.is_missing = true};
    if (what == CL_DEVICE_TYPE)
        *(cl_device_type *)answer = as->type;
    else if (what == CL_DEVICE_MAX_COMPUTE_UNITS)
        *(cl_uint *)answer = as->units;
    else if (what == CL_DEVICE_HOST_UNIFIED_MEMORY)
        *(cl_bool *)answer = as->shares_memory;
    else if (what == CL_DEVICE_AVAILABLE || what == CL_DEVICE_COMPILER_AVAILABLE)
        *(cl_bool *)answer = what == CL_DEVICE_AVAILABLE ? !as->is_missing : !as->lacks_compiler;
    else if (what == CL_DEVICE_VERSION && as->version)
        memcpy(answer, as->version, strlen(as->version) + 1);
}

/* The index of the default, or -1 if there is none. */
static int default_among(const pretended_device *two)
{
    setenv("POCL_DEVICES", "pthread pthread", 1);
    unsetenv("TILEFIRE_DEVICE");
    pretended = two;
    alter_answers(pretend_devices);
    if (tlf_device_count() < 2)
        cr_skip_test("there are not two devices");
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    int index = context ? tlf_context_device(context)->index : -1;
    tlf_close(context);
    return index;
}

Test(other_drivers, a_card_goes_before_an_integrated_gpu_with_more_units)
{
    cr_expect_eq(default_among((pretended_device[]){{CL_DEVICE_TYPE_GPU, 96, .shares_memory = true},
                                                    {CL_DEVICE_TYPE_GPU, .units = 20}}),
                 1);
}

Test(other_drivers, a_device_that_cannot_be_used_is_passed_over)
{
    cr_expect_eq(default_among((pretended_device[]){{CL_DEVICE_TYPE_GPU, 96, .is_missing = true},
                                                    {CL_DEVICE_TYPE_CPU, .units = 2}}),
                 1);
    cr_expect_null(tlf_open(TLF_OPTS(tlf_open_opts, .device = "gpu")));
    EXPECT_ERROR(TLF_ERROR_DEVICE, "open", "is not available");
}

Test(other_drivers, with_none_left_the_error_says_why)
{
    cr_expect_eq(default_among((pretended_device[]){{CL_DEVICE_TYPE_GPU, 8, .lacks_compiler = true},
                                                    {CL_DEVICE_TYPE_GPU, 8, .version = "OpenCL 1.1 Mesa"}}),
                 -1);
    EXPECT_ERROR(TLF_ERROR_DEVICE, "open", "has no compiler", "older than OpenCL 1.2");
}

Test(other_drivers, pocl_without_a_cache_is_told_from_no_pocl)
{
    if (getenv("OCL_ICD_FILENAMES"))
        cr_skip_test("there are other drivers");
    setenv("POCL_CACHE_DIR", "/dev/null/cache", 1);
    if (tlf_device_count() > 0)
        cr_skip_test("there are other drivers");
    EXPECT_ERROR(TLF_ERROR_DEVICE, "device_count", "PoCL is installed", "POCL_CACHE_DIR");
}

static size_t largest_group;

static void limit_groups(void *object, unsigned what, void *answer)
{
    (void)object;
    if (what == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t *)answer = largest_group;
}

static int last_group_built;

static void note_group(const char *source)
{
    const char *define = strstr(source, "#define GROUP ");
    last_group_built = define ? (int)strtol(define + strlen("#define GROUP "), NULL, 10) : 0;
}

Test(other_drivers, a_kernel_that_cannot_have_the_devices_groups_gets_smaller_ones)
{
    fixture_open(setup_named("gpu"));
    alter_answers(limit_groups);
    watch_sources(note_group);
    largest_group = 96;
    EXPECT_SCALAR(tlf_sum(filled(TLF_F32, DIMS(3001), 1), TLF_ALL_AXES, NULL), TLF_F32, 3001);
    cr_expect(last_group_built == 64 && context_traits(fixture)->group_size > 64);
    largest_group = 8;
    cr_expect_neq(tlf_eval(tlf_neg(filled(TLF_F32, DIMS(3), 1))), TLF_OK);
    EXPECT_ERROR(TLF_ERROR_DEVICE, "eval", "8 items");
    fixture_close();
}

Test(other_drivers, rows_are_folded_apart_if_their_kernel_cannot_have_whole_groups)
{
    skip_if_quick();
    fixture_open(setup_named("gpu"));
    context_traits(fixture)->compute_units = 1;
    alter_answers(limit_groups);
    largest_group = 96;
    tlf_array *x = filled(TLF_F32, DIMS(40, 256), 3);
    tlf_array *sums = tlf_sum(x, TLF_AXIS(1), TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    EXPECT_TENSOR(tlf_sub(x, sums), tensor_broadcast(TENSOR(TLF_F32, RANK_0, -765), DIMS(40, 256)));
    fixture_close();
}

Test(other_drivers, every_kernel_has_a_narrower_form)
{
    skip_if_quick();
    uint64_t *answers = calloc((size_t)TOUR_LENGTH, sizeof *answers);
    largest_group = 32;
    for (int limited = 0; limited < 2; limited++) {
        fixture_open(&(setup){"narrow", .kernels = TLF_KERNELS_GPU, .group_size = limited ? 0 : 32});
        alter_answers(limit_groups);
        tour_inputs inputs = tour_prepare(fixture, test_folder());
        for (int stop = 0; stop < TOUR_LENGTH; stop++) {
            uint64_t answer = tour_visit(&TOUR[stop], &inputs);
            cr_expect(answer && (!limited || answer == answers[stop]), "%s: %s", TOUR[stop].name, tlf_error_message());
            answers[stop] = answer;
        }
        fixture_close();
    }
    free(answers);
}

static void be_a_gpu_with_groups_of_16(void *object, unsigned what, void *answer)
{
    (void)object;
    if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        *(size_t *)answer = 16;
    else if (what == CL_DEVICE_TYPE)
        *(cl_device_type *)answer = CL_DEVICE_TYPE_GPU;
}

Test(other_drivers, a_gpu_with_tiny_groups_takes_the_cpu_shape)
{
    unsetenv("TILEFIRE_KERNELS");
    alter_answers(be_a_gpu_with_groups_of_16);
    tlf_context *context = open_uncached();
    cr_expect_not(context_traits(context)->gpu_shape);
    tlf_close(context);
    cr_expect_null(tlf_open(TLF_OPTS(tlf_open_opts, .kernels = TLF_KERNELS_GPU)));
    EXPECT_ERROR(TLF_ERROR_DEVICE, "open", "groups of 32", "only 16");
}

static void have_32_kib(void *object, unsigned what, void *answer)
{
    (void)object;
    if (what == CL_DEVICE_LOCAL_MEM_SIZE)
        *(cl_ulong *)answer = 32 << 10;
}

Test(other_drivers, some_local_memory_is_left_for_the_driver)
{
    alter_answers(have_32_kib);
    tlf_context *context = open_uncached();
    cr_expect(context_traits(context)->has_ptx || context_traits(context)->local_bytes <= (32 << 10) - 64);
    tlf_close(context);
}

static void fail_kernels(void *object, unsigned what, void *answer)
{
    (void)object;
    if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && *(cl_int *)answer == CL_COMPLETE)
        *(cl_int *)answer = CL_OUT_OF_RESOURCES;
}

Test(other_drivers, a_kernel_that_fails_after_it_was_queued_fails_every_later_read)
{
    tlf_context *context = open_uncached();
    context_traits(context)->reports_failures = false;
    tlf_scope *scope = tlf_scope_open();
    float value = 1;
    tlf_array *x = tlf_from_host(context, TLF_F32, 0, NULL, &value), *y = tlf_neg(x);
    EXPECT_OK(tlf_eval(tlf_neg(x)));

    alter_answers(fail_kernels);
    EXPECT_OK(tlf_eval(y));
    cr_expect_eq(tlf_to_host(y, &value, sizeof value), TLF_ERROR_DEVICE);
    EXPECT_ERROR(TLF_ERROR_DEVICE, "to_host", "a kernel failed", "-5");
    alter_answers(NULL);
    cr_expect_eq(tlf_to_host(y, &value, sizeof value), TLF_ERROR_DEVICE);
    cr_expect_eq(tlf_sync(context), TLF_ERROR_DEVICE);
    tlf_scope_close(scope);
    tlf_close(context);
}

Test(other_drivers, where_denormals_are_flushed_sorts_and_sets_still_agree)
{
    skip_if_quick();
    setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-denorms-are-zero", 1);
    fixture_open(setup_named("cpu"));
    tlf_array *x = ARRAY(TLF_F32, DIMS(6), 0x2p-149, 0, 0x1p-149, -0x1p-149, 0x2p-149, 1),
              *distinct = tlf_unique(x, NULL);
    EXPECT_ARRAY(distinct, TLF_F32, DIMS(5), -0x1p-149, 0, 0x1p-149, 0x2p-149, 1);
    EXPECT_ARRAY(tlf_searchsorted(distinct, x, 0, NULL), TLF_I64, DIMS(6), 3, 1, 2, 0, 3, 4);
    EXPECT_ARRAY(tlf_isin(x, tlf_slice(x, 0, 0, 1, 1)), TLF_BOOL, DIMS(6), 1, 0, 0, 0, 1, 0);
    fixture_close();
}
