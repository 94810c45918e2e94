#include "api/io/element_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/number.h"

static double real_part(element value, tlf_dtype part, int index)
{
    if (part != TLF_F16)
        return part == TLF_F32 ? value.f32[index] : value.f64[index];
    int exponent = value.u16 >> 10 & 31, fraction = value.u16 & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return value.u16 >> 15 ? -size : size;
}

static double unsigned_if_nan(double x)
{
    return isnan(x) ? NAN : x;
}

element_text element_format(const void *stored, tlf_dtype dtype, int digits)
{
    const dtype_info *type = &DTYPES[dtype];
    element value = {.u64 = 0};
    memcpy(&value, stored, (size_t)type->size);
    element_text out;
    if (type->kind == KIND_BOOL)
        snprintf(out.text, sizeof out.text, "%s", value.u8 ? "True" : "False");
    else if (type->kind == KIND_UNSIGNED)
        snprintf(out.text, sizeof out.text, "%" PRIu64, element_integer(value, dtype));
    else if (type->kind == KIND_SIGNED)
        snprintf(out.text, sizeof out.text, "%" PRId64, (int64_t)element_integer(value, dtype));
    else
        snprintf(out.text, sizeof out.text, type->kind == KIND_COMPLEX ? "%.*g%+.*gj" : "%.*g", digits,
                 unsigned_if_nan(real_part(value, type->real, 0)), digits,
                 unsigned_if_nan(real_part(value, type->real, 1)));
    return out;
}
