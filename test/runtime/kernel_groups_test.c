/* The grids, work-groups and local memory of a user's kernel. */
#include "harness/expect.h"

#define ARGUMENTS(...)                                        \
    COUNT_OF(((tlf_array *[]){__VA_ARGS__})), (tlf_array *[]) \
    {                                                         \
        __VA_ARGS__                                           \
    }
#define SIDES(...) ((int64_t[]){__VA_ARGS__})

static const char SOURCE[] =
    "kernel void locate(global int *out)\n"
    "{\n"
    "    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);\n"
    "    out[(z * get_global_size(1) + y) * get_global_size(0) + x] =\n"
    "        100 * get_group_id(2) + 10 * get_group_id(1) + get_group_id(0);\n"
    "}\n"
    "__attribute__((reqd_work_group_size(4, 2, 1))) kernel void fixed(global int *out)\n"
    "{\n"
    "    out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 10 * get_local_id(1) + get_local_id(0);\n"
    "}\n"
    "kernel void reverse(global int *x, local int *scratch)\n"
    "{\n"
    "    scratch[get_local_id(0)] = x[get_global_id(0)];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    x[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];\n"
    "}\n";

static tlf_kernel *built(const char *source, const char *name)
{
    tlf_kernel *kernel = tlf_kernel_build(fixture, source, name, 0, NULL);
    cr_assert_not_null(kernel, "%s", tlf_error_message());
    return kernel;
}

DEVICE_TEST(kernel, grids_have_up_to_three_dimensions)
{
    tlf_kernel *locate = built(SOURCE, "locate");
    tlf_array *out = filled(TLF_I32, DIMS(2, 6), -1);
    EXPECT_OK(tlf_kernel_run(locate, 2, SIDES(6, 2), SIDES(2, 1), ARGUMENTS(out)));
    EXPECT_ARRAY(out, TLF_I32, DIMS(2, 6), 0, 0, 1, 1, 2, 2, 10, 10, 11, 11, 12, 12);
    EXPECT_OK(tlf_kernel_run(locate, 3, SIDES(2, 3, 2), SIDES(1, 3, 1), ARGUMENTS(out)));
    EXPECT_ARRAY(out, TLF_I32, DIMS(2, 6), 0, 1, 0, 1, 0, 1, 100, 101, 100, 101, 100, 101);

    uint64_t launches = stats_of(fixture).launches;
    EXPECT_OK(tlf_kernel_run(locate, 2, SIDES(6, 0), SIDES(2, 1), ARGUMENTS(out)));
    cr_expect_eq(stats_of(fixture).launches, launches);
    tlf_kernel_release(locate);
}

DEVICE_TEST(kernel, a_required_group_is_the_default_and_the_only_one)
{
    tlf_kernel *fixed = built(SOURCE, "fixed");
    tlf_array *out = filled(TLF_I32, DIMS(2, 8), -1);
    EXPECT_OK(tlf_kernel_run(fixed, 2, SIDES(8, 2), NULL, ARGUMENTS(out)));
    EXPECT_ARRAY(out, TLF_I32, DIMS(2, 8), 0, 1, 2, 3, 0, 1, 2, 3, 10, 11, 12, 13, 10, 11, 12, 13);
    EXPECT_OK(tlf_kernel_run(fixed, 2, SIDES(8, 2), SIDES(4, 2), ARGUMENTS(out)));
    EXPECT_REFUSED(tlf_kernel_run(fixed, 2, SIDES(8, 2), SIDES(8, 2), ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run",
                   "8", "requires 4");
    EXPECT_REFUSED(tlf_kernel_run(fixed, 2, SIDES(6, 2), NULL, ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run", "6",
                   "4");
    EXPECT_REFUSED(tlf_kernel_run(fixed, 1, SIDES(8), NULL, ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run",
                   "dimension 1");
    tlf_kernel_release(fixed);
}

DEVICE_TEST(kernel, refuses_bad_grids)
{
    tlf_kernel *locate = built(SOURCE, "locate");
    tlf_array *out = filled(TLF_I32, DIMS(16), 0);
    EXPECT_REFUSED(tlf_kernel_run(locate, 0, SIDES(1), NULL, ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run",
                   "0 dimensions");
    EXPECT_REFUSED(tlf_kernel_run(locate, 4, SIDES(1, 1, 1, 1), NULL, ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run",
                   "4 dimensions");
    EXPECT_REFUSED(tlf_kernel_run(locate, 1, NULL, NULL, ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run", "NULL");
    EXPECT_REFUSED(tlf_kernel_run(locate, 1, SIDES(-4), NULL, ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run", "-4");
    EXPECT_REFUSED(tlf_kernel_run(locate, 1, SIDES(4), SIDES(0), ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run",
                   "below 1");
    EXPECT_REFUSED(tlf_kernel_run(locate, 2, SIDES(2, 7), SIDES(2, 3), ARGUMENTS(out)), TLF_ERROR_VALUE, "kernel_run",
                   "7", "3", "multiple");

    /* One side is too long; then each side fits, and their product does not. */
    EXPECT_REFUSED(tlf_kernel_run(locate, 1, SIDES(1 << 20), SIDES(1 << 20), ARGUMENTS(out)), TLF_ERROR_VALUE,
                   "kernel_run", "1048576", "the device's");
    EXPECT_REFUSED(tlf_kernel_run(locate, 2, SIDES(256, 256), SIDES(256, 256), ARGUMENTS(out)), TLF_ERROR_VALUE,
                   "kernel_run", "65536", "the device's");
    tlf_kernel_release(locate);
}

DEVICE_TEST(kernel, local_memory_is_given_in_bytes)
{
    tlf_kernel *reverse = built(SOURCE, "reverse");
    tlf_array *x = ARRAY(TLF_I32, DIMS(6), 1, 2, 3, 4, 5, 6);
    EXPECT_REFUSED(tlf_kernel_run(reverse, 1, SIDES(6), SIDES(3), ARGUMENTS(x, tlf_int(x, 1 << 30))), TLF_ERROR_VALUE,
                   "kernel_run", "local memory", "the device has");
    EXPECT_REFUSED(tlf_kernel_run(reverse, 1, SIDES(6), SIDES(3), ARGUMENTS(x, tlf_int(x, 0))), TLF_ERROR_VALUE,
                   "kernel_run", "0 bytes", "scratch");
    EXPECT_REFUSED(tlf_kernel_run(reverse, 1, SIDES(6), SIDES(3), ARGUMENTS(x, tlf_int(x, -12))), TLF_ERROR_VALUE,
                   "kernel_run", "-12 bytes", "scratch");
    EXPECT_REFUSED(tlf_kernel_run(reverse, 1, SIDES(6), SIDES(3), ARGUMENTS(x, tlf_real(x, 12))), TLF_ERROR_TYPE,
                   "kernel_run", "scratch");
    EXPECT_REFUSED(tlf_kernel_run(reverse, 1, SIDES(6), SIDES(3), ARGUMENTS(x, x)), TLF_ERROR_TYPE, "kernel_run",
                   "scratch");

    /* What one run asks for must not count against the next: two of these are more than a GPU has. */
    for (int round = 0; round < 3; round++)
        EXPECT_OK(tlf_kernel_run(reverse, 1, SIDES(6), SIDES(3), ARGUMENTS(x, tlf_int(x, 30 << 10))));
    EXPECT_ARRAY(x, TLF_I32, DIMS(6), 3, 2, 1, 6, 5, 4);
    tlf_kernel_release(reverse);
}

/* One compiler refuses this itself, in its own words, and another leaves that to the library. */
FULL_TEST(kernel, too_much_local_memory_of_its_own_is_refused)
{
    const char *source = "kernel void greedy(global int *x)\n"
                         "{\n"
                         "    local int hoard[1 << 24];\n"
                         "    hoard[x[0]] = x[1];\n"
                         "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                         "    x[2] = hoard[x[3]];\n"
                         "}\n";
    cr_expect_null(tlf_kernel_build(fixture, source, "greedy", 0, NULL));
    EXPECT_ERROR(TLF_ERROR_VALUE, "kernel_build", "greedy");
}

/* A group of 12 x 4 is a warp and a half. */
FULL_TEST(kernel, may_include_the_collectives)
{
    enum { WIDTH = 12, HEIGHT = 4, GROUP = WIDTH * HEIGHT, GROUPS = 3 };
    const char *source = "  #  include <tilefire/collectives.cl> // the one file that may be\n"
                         "kernel void totals(global int *running, global int *highest, local int *scratch)\n"
                         "{\n"
                         "    size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);\n"
                         "    int x = running[i];\n"
                         "    running[i] = group_int_add_scan_inclusive(x, scratch);\n"
                         "    highest[i] = group_int_max_reduce(x, scratch);\n"
                         "}\n";
    tensor x = tensor_cast(tensor_random(TLF_I16, DIMS(GROUPS, GROUP)), TLF_I32);
    tensor running = tensor_zeros(TLF_I32, x.shape), highest = tensor_zeros(TLF_I32, DIMS(GROUPS, 1));
    for (int i = 0; i < x.size; i++) {
        running.values[i] = x.values[i] + (i % GROUP ? running.values[i - 1] : 0);
        if (i % GROUP == 0 || creall(x.values[i]) > creall(highest.values[i / GROUP]))
            highest.values[i / GROUP] = x.values[i];
    }

    tlf_kernel *totals = built(source, "totals");
    tlf_array *sums = to_device(x), *maxima = filled(TLF_I32, x.shape, 0);
    EXPECT_OK(tlf_kernel_run(totals, 2, SIDES(WIDTH, HEIGHT * GROUPS), SIDES(WIDTH, HEIGHT),
                             ARGUMENTS(sums, maxima, tlf_int(sums, GROUP * sizeof(int32_t)))));
    EXPECT_TENSOR(sums, running);
    EXPECT_TENSOR(maxima, tensor_broadcast(highest, x.shape));
    tlf_kernel_release(totals);
}
