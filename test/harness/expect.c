#include "harness/expect.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char current_case[512];

void name_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

const char *case_name(void)
{
    return text("[%s]%s%s", fixture ? fixture_setup()->name : "own context", *current_case ? " " : "", current_case);
}

static bool same_part(long double a, long double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static bool is_finite(number x)
{
    return isfinite(creall(x)) && isfinite(cimagl(x));
}

static bool matches(number got, const tensor *expected, int64_t i)
{
    number want = expected->values[i];
    if (!expected->slack)
        return same_part(creall(got), creall(want)) && same_part(cimagl(got), cimagl(want));
    if (is_finite(want) && isinf(creall(got)) && !is_complex(expected->type)) /* right if the type overflows there */
        return got == number_round(want + copysignl(expected->slack[i], creall(want)), expected->type);
    if (is_finite(want))
        return got == want || cabsl(got - want) <= expected->slack[i];
    /* Which part of a complex result turns infinite, and which NaN, depends on the formula. */
    return is_complex(expected->type) ? !is_finite(got) : same_part(creall(got), creall(want));
}

const char *number_text(number x, tlf_dtype type)
{
    if (is_complex(type))
        return text("%.17Lg%+.17Lgi", creall(x), cimagl(x));
    return text("%.*Lg", is_inexact(type) ? 17 : 20, creall(x));
}

static const char *kind_text(tensor x)
{
    return text("%s %s", tlf_dtype_name(x.type), extent_text(x.shape));
}

void expect_same(const char *what, tensor got, tensor expected)
{
    if (strcmp(kind_text(got), kind_text(expected)) != 0) {
        cr_expect_fail("%s: %s is %s, expected %s", case_name(), what, kind_text(got), kind_text(expected));
        return;
    }
    int64_t first = 0, wrong = 0;
    for (int64_t i = 0; i < got.size; i++)
        if (!matches(got.values[i], &expected, i) && wrong++ == 0)
            first = i;
    if (wrong)
        cr_expect_fail("%s: %s at %s is %s, expected %s within %.3Lg; %" PRId64 " of %" PRId64 " are wrong",
                       case_name(), what, extent_text(extent_index(got.shape, first)),
                       number_text(got.values[first], got.type), number_text(expected.values[first], got.type),
                       expected.slack ? expected.slack[first] : 0, wrong, got.size);
}

void expect_tensor(const char *what, const tlf_array *got, tensor expected)
{
    /* Evaluating first makes a kernel that does not build cost this check, and not the rest of the test. */
    if (got && tlf_eval(got) == TLF_OK)
        expect_same(what, to_host(got), expected);
    else
        cr_expect_fail("%s: %s failed: %s", case_name(), what, tlf_error_message());
}

void expect_kind(const char *what, const tlf_array *got, tlf_dtype type, extent shape)
{
    const char *expected = kind_text((tensor){.type = type, .shape = shape});
    const char *found =
        got ? kind_text((tensor){.type = tlf_dtype_of(got), .shape = extent_of(got)}) : tlf_error_message();
    cr_expect_str_eq(found, expected, "%s: %s is \"%s\", expected %s", case_name(), what, found, expected);
}

void expect_row_major(const tlf_array *x)
{
    int64_t stride = 1;
    for (int axis = tlf_rank(x) - 1; axis >= 0 && tlf_size(x) > 0; axis--) {
        cr_expect(tlf_dims(x)[axis] == 1 || tlf_strides(x)[axis] == stride,
                  "%s: axis %d has stride %" PRId64 ", expected %" PRId64, case_name(), axis, tlf_strides(x)[axis],
                  stride);
        stride *= tlf_dims(x)[axis];
    }
}

void expect_nothing_in_use(void)
{
    uint64_t bytes = stats_of(fixture).bytes_in_use;
    cr_expect_eq(bytes, 0, "%s: %" PRIu64 " bytes leaked", case_name(), bytes);
}

void expect_error(tlf_status code, const char *operation, const char *const *mentions)
{
    const char *message = tlf_error_message();
    const char *prefix = text("%s: ", operation);
    cr_expect_eq(tlf_error_code(), code, "\"%s\" has code %d, expected %d", message, tlf_error_code(), code);
    cr_expect(strncmp(message, prefix, strlen(prefix)) == 0, "\"%s\" should start with \"%s\"", message, prefix);
    for (; *mentions; mentions++)
        cr_expect(strstr(message, *mentions), "\"%s\" should mention \"%s\"", message, *mentions);
}

void expect_no_trace(const char *call, bool failed, tlf_stats before)
{
    tlf_stats after = stats_of(fixture);
    cr_expect(failed, "%s should have failed, and with the thread's error code", call);
    cr_expect_eq(after.launches, before.launches, "%s launched a kernel", call);
    cr_expect_eq(after.bytes_in_use, before.bytes_in_use, "%s holds device memory", call);
}
