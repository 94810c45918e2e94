/* The text of a user's kernel: what it may hold, and what is said when it is wrong. */
#include <string.h>

#include "harness/expect.h"

#define DEFINES(...)                                        \
    COUNT_OF(((tlf_define[]){__VA_ARGS__})), (tlf_define[]) \
    {                                                       \
        __VA_ARGS__                                         \
    }
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define EXPECT_NO_KERNEL(call, ...)                                 \
    do {                                                            \
        tlf_error_clear();                                          \
        cr_expect_null(call);                                       \
        EXPECT_ERROR(TLF_ERROR_VALUE, "kernel_build", __VA_ARGS__); \
    } while (0)

static const char ANSWER[] = "kernel void answer(global int *out) { *out = VALUE; }";

/* Runs the kernel, and releases it. */
static void expect_answer(tlf_kernel *kernel, int32_t expected)
{
    cr_assert_not_null(kernel, "%s", tlf_error_message());
    tlf_array *out = filled(TLF_I32, RANK_0, 0);
    EXPECT_OK(tlf_kernel_run(kernel, 1, (int64_t[]){1}, NULL, 1, &out));
    EXPECT_SCALAR(out, TLF_I32, expected);
    tlf_kernel_release(kernel);
}

FULL_TEST(kernel, each_set_of_defines_is_built_once)
{
    expect_answer(tlf_kernel_build(fixture, ANSWER, "answer", DEFINES({"VALUE", "(6 * SEVEN)"}, {"SEVEN", "7"})), 42);
    expect_answer(tlf_kernel_build(fixture, ANSWER, "answer", DEFINES({"VALUE", NULL})), 1);
    cr_expect_eq(stats_of(fixture).builds, 2);

    /* The text counts, and not its address. */
    expect_answer(tlf_kernel_build(fixture, text("%s", ANSWER), "answer", DEFINES({"VALUE", NULL})), 1);
    cr_expect_eq(stats_of(fixture).builds, 2);
}

DEVICE_TEST(kernel, the_kernels_of_one_source_share_a_build)
{
    const char *source = "kernel void one(global int *out) { *out = 1; }\n"
                         "kernel void two(global int *out) { *out = 2; }\n";
    expect_answer(tlf_kernel_build(fixture, source, "two", 0, NULL), 2);
    expect_answer(tlf_kernel_build(fixture, source, "one", 0, NULL), 1);
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, source, "three", 0, NULL), "\"three\"", "one", "two");
    cr_expect_eq(stats_of(fixture).builds, 1);
}

FULL_TEST(kernel, may_use_the_names_that_the_library_does)
{
    const char *source = "typedef struct { int GROUP; } Team;\n"
                         "typedef int index_t;\n"
                         "index_t load(Team INLINE) { return INLINE.GROUP; }\n"
                         "kernel void answer(global int *out) { Team f32 = {5}; *out = load(f32); }";
    expect_answer(tlf_kernel_build(fixture, source, "answer", 0, NULL), 5);
}

/* PoCL renames whatever is spelt like a function of OpenCL C. */
FULL_TEST(kernel, messages_name_a_parameter_as_the_source_does)
{
    tlf_kernel *kernel = tlf_kernel_build(fixture, "kernel void k(int length) {}", "k", 0, NULL);
    tlf_array *half = tlf_real(filled(TLF_F32, RANK_0, 0), 0.5);
    EXPECT_REFUSED(tlf_kernel_run(kernel, 1, (int64_t[]){1}, NULL, 1, &half), TLF_ERROR_TYPE, "kernel_run",
                   "int length");
    tlf_kernel_release(kernel);
}

FULL_TEST(kernel, may_be_named_like_a_built_in_function)
{
    expect_answer(tlf_kernel_build(fixture, "kernel void step(global int *out) { *out = 4; }", "step", 0, NULL), 4);
}

FULL_TEST(kernel, may_come_from_a_windows_editor)
{
    const char *source = BYTE_ORDER_MARK "#define VALUE 3 + \\\r\n"
                                         "    4\r\n"
                                         "kernel void answer(global int *out) { *out = VALUE + 100 * __LINE__; }\r\n";
    expect_answer(tlf_kernel_build(fixture, source, "answer", 0, NULL), 307);
}

FULL_TEST(kernel, errors_have_the_line_numbers_of_the_source)
{
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, "kernel void k(global int *x)\n{\n    *x = misspelt;\n}", "k",
                                      DEFINES({"A", "1"}, {"B", "2"})),
                     "source:3:", "misspelt");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture,
                                      BYTE_ORDER_MARK "#include \"tilefire/collectives.cl\"\r\n\r\n\r\n"
                                                      "kernel void k(global int *x) { *x = misspelt; }\r\n",
                                      "k", 0, NULL),
                     "source:4:", "misspelt");

    /* A failure is not kept, and spoils nothing. */
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", 0, NULL), "source:1:", "VALUE");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", 0, NULL), "source:1:", "VALUE");
    cr_expect_eq(stats_of(fixture).builds, 0);
    expect_answer(tlf_kernel_build(fixture, ANSWER, "answer", DEFINES({"VALUE", NULL})), 1);
}

DEVICE_TEST(kernel, a_source_may_have_1_mib)
{
    enum { MIB = 1 << 20 };
    char *source = scratch(MIB + 2);
    for (int i = 0; i < MIB; i++)
        source[i] = i % 100 ? ' ' : '\n';
    memcpy(source + MIB - strlen(ANSWER), ANSWER, sizeof ANSWER);
    expect_answer(tlf_kernel_build(fixture, source, "answer", DEFINES({"VALUE", "9"})), 9);
    source[MIB] = '\n';
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, source, "answer", DEFINES({"VALUE", "9"})), "1 MiB");
}

DEVICE_TEST(kernel, refuses_bad_text_before_it_builds)
{
    EXPECT_NO_KERNEL(tlf_kernel_build(NULL, ANSWER, "answer", 0, NULL), "context", "NULL");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, NULL, "answer", 0, NULL), "source", "NULL");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, NULL, 0, NULL), "name", "NULL");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "an answer", 0, NULL), "\"an answer\"");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, memset(scratch(257), 'k', 256), 0, NULL), "255");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, "\n#include \"mine.h\"\n", "answer", 0, NULL), "line 2", "includes");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", 1, NULL), "defines", "NULL");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", -1, NULL), "defines", "-1");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", DEFINES({"F(x)", "x"})), "\"F(x)\"");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", DEFINES({NULL, "1"})), "NULL");

    /* Each would swallow or add a line. */
    static const char *const values[] = {"1\n2", "1\r", "1 \\", "1 /* open"};
    for (int i = 0; i < COUNT_OF(values); i++)
        EXPECT_NO_KERNEL(tlf_kernel_build(fixture, ANSWER, "answer", DEFINES({"VALUE", values[i]})), "VALUE");
    cr_expect_eq(stats_of(fixture).builds, 0);
    tlf_kernel_release(NULL);
}

FULL_TEST(kernel, a_source_with_no_kernel_is_refused)
{
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, "", "answer", 0, NULL), "\"answer\"");
    EXPECT_NO_KERNEL(tlf_kernel_build(fixture, "int answer(void) { return 1; }", "answer", 0, NULL), "\"answer\"");
}
