#include "core/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

weak_number number_of_fill(weak_number fill, tlf_dtype dtype)
{
    if (!isinf(fill.real) || dtype_is_inexact(dtype))
        return fill;
    return fill.real > 0 ? (weak_number){TLF_U64, .integer = highest(dtype)}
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
           FAIL(ERROR_OVERFLOW, "%s%" PRIu64 " does not fit %s, which holds %" PRId64 " to %" PRIu64,
                negative ? "-" : "", negative ? -value->integer : value->integer, DTYPES[dtype].name, lowest(dtype),
                highest(dtype));
}

static bool convert_integer(weak_number value, tlf_dtype dtype, element *converted)
{
    if (dtype_is_inexact(value.dtype)) {
        if (!(value.real >= -0x1p63 && value.real < 0x1p64))
            return FAIL(isnan(value.real) ? TLF_ERROR_VALUE : ERROR_OVERFLOW, "%g does not fit %s", value.real,
                        DTYPES[dtype].name);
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

static uint64_t element_integer(element value, tlf_dtype dtype)
{
    int size = DTYPES[dtype].size;
    uint64_t bits = size == 1 ? value.u8 : size == 2 ? value.u16 : size == 4 ? value.u32 : value.u64;
    return bits > highest(dtype) ? bits | ~highest(dtype) : bits;
}

static double element_part(element value, tlf_dtype part, int index)
{
    if (part != TLF_F16)
        return part == TLF_F32 ? value.f32[index] : value.f64[index];
    int exponent = value.u16 >> 10 & 31, fraction = value.u16 & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return value.u16 >> 15 ? -size : size;
}

weak_number number_of_stored(const void *stored, tlf_dtype dtype)
{
    const dtype_info *type = &DTYPES[dtype];
    element value = {.f64 = {0, 0}};
    memcpy(&value, stored, (size_t)type->size);
    if (type->kind == KIND_BOOL)
        return weak_integer(value.u8 != 0);
    if (type->kind == KIND_FLOAT)
        return weak_real(element_part(value, dtype, 0));
    if (type->kind == KIND_COMPLEX)
        return (weak_number){TLF_C128, 0, element_part(value, type->real, 0), element_part(value, type->real, 1)};
    return (weak_number){type->kind == KIND_SIGNED ? TLF_I64 : TLF_U64, .integer = element_integer(value, dtype)};
}

double nearest_float(double value, tlf_dtype dtype)
{
    if (dtype != TLF_F16 || !isfinite(value) || value == 0)
        return dtype == TLF_F32 ? (float)value : value;
    double last_place = ldexp(1, (ilogb(value) < -14 ? -14 : ilogb(value)) - 10);
    double rounded = nearbyint(value / last_place) * last_place;
    return fabs(rounded) < 0x1p16 ? rounded : copysign(INFINITY, value);
}

void *narrow_in_place(double *values, int64_t count, tlf_dtype real)
{
    for (int64_t i = 0; real == TLF_F32 && i < count; i++)
        memcpy((char *)values + i * sizeof(float), &(float){(float)values[i]}, sizeof(float));
    return values;
}
