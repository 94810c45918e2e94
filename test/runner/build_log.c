/* Preloaded into every process of a test run, to count its builds. For each program that the driver is given as
 * source, this adds a line to the file that TILEFIRE_TEST_BUILD_LOG names: a hash of the text, and the running test. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <CL/cl.h>
#include <criterion/criterion.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "next.h"

static void log_program(uint64_t hash)
{
    const char *path = getenv("TILEFIRE_TEST_BUILD_LOG"), *python_test = getenv("PYTEST_CURRENT_TEST");
    const struct criterion_test *const *c_test = dlsym(RTLD_DEFAULT, "criterion_current_test");
    FILE *log = path ? fopen(path, "ae") : NULL;
    if (!log)
        return;
    if (c_test && *c_test)
        fprintf(log, "%016" PRIx64 " %s/%s\n", hash, (*c_test)->category, (*c_test)->name);
    else
        fprintf(log, "%016" PRIx64 " %s\n", hash, python_test ? python_test : "(outside a test)");
    fclose(log);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *errcode_ret)
{
    uint64_t hash = 0;
    for (cl_uint i = 0; i < count; i++)
        hash = XXH3_64bits_withSeed(strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]), hash);
    log_program(hash);

    return NEXT(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
}
