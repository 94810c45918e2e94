/* Users' elementwise functions in C: who owns what. test_custom.py has their meaning. */
#include "harness/expect.h"

KERNEL_TEST(function, results_outlive_it_and_share_one_launch)
{
    tlf_function *split =
        tlf_function_new("T x, T unit", "T whole, T rest", "whole = halve(x * 2) / unit; rest = x % unit;",
                         TLF_OPTS(tlf_function_opts, .preamble = "T halve(T v) { return v / 2; }"));
    tlf_array *x = ARRAY(TLF_I32, DIMS(3), 7, 20, 33), *slots[] = {tlf_add(x, x), tlf_int(x, 9)};
    cr_expect_eq(tlf_function_outputs(split), 2);
    EXPECT_REFUSED(tlf_apply(split, 2, slots), TLF_ERROR_VALUE, "function", "2 outputs", "tlf_apply_all");
    EXPECT_OK(tlf_apply_all(split, 2, slots, slots));
    tlf_function_release(split);

    uint64_t before = stats_of(fixture).launches;
    EXPECT_ARRAY(tlf_sub(slots[0], slots[1]), TLF_I32, DIMS(3), 1 - 5, 4 - 4, 7 - 3);
    cr_expect_eq(stats_of(fixture).launches, before + 1);
}

DEVICE_TEST(function, a_failure_leaves_nulls)
{
    tlf_function *twice = tlf_function_new("int x", "int y, int z", "y = z = x;", NULL);
    tlf_array *x = ARRAY(TLF_F32, DIMS(1), 1), *outputs[] = {x, x};
    EXPECT_REFUSED(tlf_apply_all(twice, 1, &x, outputs), TLF_ERROR_TYPE, "function", "\"x\"", "f32", "i32");
    cr_expect(!outputs[0] && !outputs[1]);
    EXPECT_REFUSED(tlf_apply_all(twice, 1, &x, NULL), TLF_ERROR_VALUE, "apply_all", "outputs");
    EXPECT_REFUSED(tlf_apply(NULL, 1, &x), TLF_ERROR_VALUE, "apply", "function");
    tlf_function_release(twice);
    tlf_function_release(NULL);

    tlf_error_clear();
    cr_expect_null(tlf_apply(tlf_function_new("T x", "T y", NULL, NULL), 1, &x));
    EXPECT_ERROR(TLF_ERROR_VALUE, "function_new", "body", "NULL");
}
