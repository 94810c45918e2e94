#include "core/number.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"

static bool is_negative(const weak_number *value)
{
    return value->dtype == TLF_I64 && (int64_t)value->integer < 0;
}

static uint64_t highest(tlf_dtype dtype)
{
    return UINT64_MAX >> (64 - 8 * DTYPES[dtype].size + (DTYPES[dtype].kind == KIND_SIGNED));
}

static int64_t lowest(tlf_dtype dtype)
{
    return DTYPES[dtype].kind == KIND_SIGNED ? -(int64_t)highest(dtype) - 1 : 0;
}

bool number_fits(const weak_number *value, tlf_dtype dtype)
{
    if (dtype_is_inexact(dtype))
        return true;
    return is_negative(value) ? (int64_t)value->integer >= lowest(dtype) : value->integer <= highest(dtype);
}

/* An inexact result gets an odd last bit, so that rounding it on to f16 is as good as rounding once. */
static float round_to_odd(double exact)
{
    element rounded = {.f32 = {(float)exact}};
    if (rounded.f32[0] != exact)
        rounded.u32 = (rounded.u32 - (fabsf(rounded.f32[0]) > fabs(exact))) | 1;
    return rounded.f32[0];
}

static element convert_inexact(const weak_number *value, tlf_dtype part)
{
    double real = value->real;
    if (!dtype_is_inexact(value->dtype))
        real = is_negative(value) ? (double)(int64_t)value->integer : (double)value->integer;
    if (part == TLF_F64)
        return (element){.f64 = {real, value->imaginary}};
    return (element){.f32 = {part == TLF_F16 ? round_to_odd(real) : (float)real, (float)value->imaginary}};
}

bool number_convert(const weak_number *value, tlf_dtype dtype, element *converted)
{
    uint64_t bits = value->integer;
    if (!number_fits(value, dtype))
        return FAIL(TLF_ERROR_VALUE, "%s%" PRIu64 " does not fit %s, which holds %" PRId64 " to %" PRIu64,
                    is_negative(value) ? "-" : "", is_negative(value) ? -bits : bits, DTYPES[dtype].name, lowest(dtype),
                    highest(dtype));

    int size = DTYPES[dtype].size;
    *converted = dtype_is_inexact(dtype) ? convert_inexact(value, DTYPES[dtype].real)
                 : size == 1             ? (element){.u8 = (uint8_t)bits}
                 : size == 2             ? (element){.u16 = (uint16_t)bits}
                 : size == 4             ? (element){.u32 = (uint32_t)bits}
                                         : (element){.u64 = bits};
    return true;
}
