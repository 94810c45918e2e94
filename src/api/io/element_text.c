#include "api/io/element_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/number.h"

static double unsigned_if_nan(double x)
{
    return isnan(x) ? NAN : x;
}

/* printf writes the locale's point, which may be a comma, or several bytes. */
static void use_plain_points(char *text)
{
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (strchr("0123456789+-aefijn", *at))
            *kept++ = *at;
        else if (kept == text || kept[-1] != '.')
            *kept++ = '.';
    }
    *kept = '\0';
}

element_text element_format(const void *stored, tlf_dtype dtype, int digits)
{
    const dtype_info *type = &DTYPES[dtype];
    weak_number value = number_of_stored(stored, dtype);
    element_text out;
    if (type->kind == KIND_BOOL)
        snprintf(out.text, sizeof out.text, "%s", value.integer ? "True" : "False");
    else if (type->kind == KIND_UNSIGNED)
        snprintf(out.text, sizeof out.text, "%" PRIu64, value.integer);
    else if (type->kind == KIND_SIGNED)
        snprintf(out.text, sizeof out.text, "%" PRId64, (int64_t)value.integer);
    else
        snprintf(out.text, sizeof out.text, type->kind == KIND_COMPLEX ? "%.*g%+.*gj" : "%.*g", digits,
                 unsigned_if_nan(value.real), digits, unsigned_if_nan(value.imaginary));
    if (type->kind >= KIND_FLOAT)
        use_plain_points(out.text);
    return out;
}
