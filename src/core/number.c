#include "core/number.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"

bool number_is_zero(const weak_number *value)
{
    return value->integer == 0 && value->real == 0 && value->imaginary == 0;
}

bool number_is_negative(const weak_number *value)
{
    return value->dtype == TLF_I64 && (int64_t)value->integer < 0;
}

static uint64_t highest(tlf_dtype dtype)
{
    return dtype == TLF_BOOL ? 1 : UINT64_MAX >> (64 - 8 * DTYPES[dtype].size + (DTYPES[dtype].kind == KIND_SIGNED));
}

static int64_t lowest(tlf_dtype dtype)
{
    return DTYPES[dtype].kind == KIND_SIGNED ? -(int64_t)highest(dtype) - 1 : 0;
}

weak_number number_of_fill(double fill, tlf_dtype dtype)
{
    if (!isinf(fill) || dtype_is_inexact(dtype))
        return (weak_number){TLF_F64, .real = fill};
    return fill > 0 ? (weak_number){TLF_U64, .integer = highest(dtype)}
                    : (weak_number){TLF_I64, .integer = (uint64_t)lowest(dtype)};
}

bool number_fits(const weak_number *value, tlf_dtype dtype)
{
    if (dtype_is_inexact(dtype))
        return true;
    return number_is_negative(value) ? (int64_t)value->integer >= lowest(dtype) : value->integer <= highest(dtype);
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
        real = number_is_negative(value) ? (double)(int64_t)value->integer : (double)value->integer;
    if (part == TLF_F64)
        return (element){.f64 = {real, value->imaginary}};
    return (element){.f32 = {part == TLF_F16 ? round_to_odd(real) : (float)real, (float)value->imaginary}};
}

bool number_check(const weak_number *value, tlf_dtype dtype)
{
    bool negative = number_is_negative(value);
    return number_fits(value, dtype) ||
           FAIL(TLF_ERROR_VALUE, "%s%" PRIu64 " does not fit %s, which holds %" PRId64 " to %" PRIu64,
                negative ? "-" : "", negative ? -value->integer : value->integer, DTYPES[dtype].name, lowest(dtype),
                highest(dtype));
}

static bool convert_integer(weak_number value, tlf_dtype dtype, element *converted)
{
    if (dtype_is_inexact(value.dtype)) {
        if (!(value.real >= -0x1p63 && value.real < 0x1p64))
            return FAIL(TLF_ERROR_VALUE, "%g does not fit %s", value.real, DTYPES[dtype].name);
        value = value.real < 0 ? (weak_number){TLF_I64, .integer = (uint64_t)(int64_t)value.real}
                               : (weak_number){TLF_U64, .integer = (uint64_t)value.real};
    }
    int size = DTYPES[dtype].size;
    *converted = size == 1   ? (element){.u8 = (uint8_t)value.integer}
                 : size == 2 ? (element){.u16 = (uint16_t)value.integer}
                 : size == 4 ? (element){.u32 = (uint32_t)value.integer}
                             : (element){.u64 = value.integer};
    return number_check(&value, dtype);
}

bool number_convert(const weak_number *value, tlf_dtype dtype, element *converted)
{
    if (dtype == TLF_BOOL)
        *converted = (element){.u8 = !number_is_zero(value)};
    else if (dtype_is_inexact(dtype))
        *converted = convert_inexact(value, DTYPES[dtype].real);
    else
        return convert_integer(*value, dtype, converted);
    return true;
}

uint64_t element_integer(element value, tlf_dtype dtype)
{
    int size = DTYPES[dtype].size;
    uint64_t bits = size == 1 ? value.u8 : size == 2 ? value.u16 : size == 4 ? value.u32 : value.u64;
    return bits > highest(dtype) ? bits | ~highest(dtype) : bits;
}
