#include <string.h>

#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include "backend/opencl/launch/launch.h"
#include "core/error.h"
#include "harness/expect.h"
#include "harness/system/process.h"

#define WRITES(value) "KERNEL answer(global int *out) { *out = " #value "; }"

/* What the kernel wrote; -1 if it could not be run. */
static int run_answer(tlf_context *context, const kernel_files *files)
{
    int answer = -1;
    buffer *out = buffer_new(context, 1, sizeof answer);
    launch call;
    launch_begin(&call, context, files, 1, 1);
    launch_add_buffer(&call, out);
    conclude("answer", launch_run(&call, "answer", 1) && buffer_read(context, out, 0, &answer, sizeof answer));
    buffer_release(out);
    return answer;
}

static void expect_in_new_context(const char *text, int answer, uint64_t builds)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = test_folder()));
    cr_assert(context, "%s", tlf_error_message());
    cr_expect_eq(run_answer(context, &(kernel_files){"answer", .texts = {text}}), answer);
    cr_expect_eq(stats_of(context).builds, builds);
    cr_expect_eq(stats_of(context).cache_loads, 1 - builds);
    tlf_close(context);
}

Test(program, new_text_under_an_old_name_is_built_again, .fini = remove_test_folder)
{
    skip_if_quick();
    expect_in_new_context(WRITES(1), 1, 1);
    expect_in_new_context(WRITES(2), 2, 1);
    expect_in_new_context(WRITES(1), 1, 0);
}

Test(program, a_failed_build_gives_its_log_and_is_tried_again, .init = cr_redirect_stderr)
{
    tlf_context *context = open_uncached();
    kernel_files files = {"answer", .texts = {WRITES(undeclared_name)}};
    cr_expect_eq(run_answer(context, &files), -1);
    cr_expect_eq(tlf_error_code(), TLF_ERROR_DEVICE);
    cr_expect(strstr(tlf_error_message(), "undeclared_name"), "%s", tlf_error_message());
    cr_expect_eq(stats_of(context).builds, 0);

    files.texts[0] = WRITES(3);
    cr_expect_eq(run_answer(context, &files), 3);
    cr_expect_eq(stats_of(context).builds, 1);
    tlf_close(context);
}
