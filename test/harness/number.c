#include "harness/number.h"

#include <float.h>

_Static_assert(LDBL_MANT_DIG >= 64, "the references keep 64-bit integers in long doubles");

tlf_dtype real_type(tlf_dtype type)
{
    return type == TLF_C64 ? TLF_F32 : type == TLF_C128 ? TLF_F64 : type;
}

long double highest_of(tlf_dtype type)
{
    if (is_inexact(type))
        return INFINITY;
    if (type == TLF_BOOL)
        return 1;
    return UINT64_MAX >> (64 - 8 * tlf_dtype_size(type) + is_signed(type));
}

long double lowest_of(tlf_dtype type)
{
    return is_inexact(type) || is_signed(type) ? -highest_of(type) - 1 : 0;
}

long double step_error(tlf_dtype type)
{
    return needs_f64(type) ? DBL_EPSILON : FLT_EPSILON;
}

long double storage_error(tlf_dtype type, long double magnitude)
{
    if (type == TLF_F16)
        return magnitude * 0x1p-11L + 0x1p-24L;
    return magnitude * step_error(type) / 2 + (needs_f64(type) ? DBL_TRUE_MIN : FLT_TRUE_MIN);
}

uint64_t number_bits(number integer)
{
    long double x = creall(integer);
    return x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x;
}

number number_wrap(uint64_t bits, tlf_dtype type)
{
    if (type == TLF_BOOL)
        return bits != 0;
    size_t spare = 64 - 8 * tlf_dtype_size(type);
    if (is_signed(type))
        return (int64_t)(bits << spare) >> spare;
    return bits << spare >> spare;
}

/* Below 2^-14 a half's spacing stops shrinking. */
static int half_exponent(long double x)
{
    return fabsl(x) < 0x1p-14L ? -14 : ilogbl(x);
}

static long double round_to_half(long double x)
{
    if (!isfinite(x))
        return x;
    long double spacing = ldexpl(1, half_exponent(x) - 10);
    long double rounded = rintl(x / spacing) * spacing;
    return fabsl(rounded) > 65504 ? copysignl(INFINITY, x) : rounded;
}

static uint16_t encode_half(long double x)
{
    int sign = signbit(x) ? 0x8000 : 0;
    x = fabsl(round_to_half(x));
    if (!isfinite(x))
        return (uint16_t)(sign | (isnan(x) ? 0x7e00 : 0x7c00));
    /* A normal number's leading 1 carries into the exponent field. */
    int exponent = half_exponent(x);
    return (uint16_t)(sign | (((exponent + 14) << 10) + (int)ldexpl(x, 10 - exponent)));
}

static long double decode_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    long double x = exponent ? ldexpl(1024 + fraction, exponent - 25) : ldexpl(fraction, -24);
    if (exponent == 31)
        x = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -x : x;
}

number number_round(number x, tlf_dtype type)
{
    switch (type) {
    case TLF_F16:
        return round_to_half(creall(x));
    case TLF_F32:
        return (float)creall(x);
    case TLF_F64:
        return (double)creall(x);
    case TLF_C64:
        return (float complex)x;
    default:
        return (double complex)x;
    }
}

number number_cast(number x, tlf_dtype from, tlf_dtype to)
{
    if (to == TLF_BOOL)
        return x != 0;
    if (is_inexact(to))
        return number_round(x, to);
    if (!is_inexact(from))
        return number_wrap(number_bits(x), to);
    if (isnan(creall(x)))
        return 0;
    return number_wrap(number_bits(fminl(fmaxl(truncl(creall(x)), lowest_of(to)), highest_of(to))), to);
}

number number_load(const void *data, int64_t index, tlf_dtype type)
{
    switch (type) {
    case TLF_BOOL:
    case TLF_U8:
        return ((const uint8_t *)data)[index];
    case TLF_I8:
        return ((const int8_t *)data)[index];
    case TLF_I16:
    case TLF_U16:
        return number_wrap(((const uint16_t *)data)[index], type);
    case TLF_I32:
    case TLF_U32:
        return number_wrap(((const uint32_t *)data)[index], type);
    case TLF_I64:
    case TLF_U64:
        return number_wrap(((const uint64_t *)data)[index], type);
    case TLF_F16:
        return decode_half(((const uint16_t *)data)[index]);
    case TLF_F32:
        return ((const float *)data)[index];
    case TLF_F64:
        return ((const double *)data)[index];
    case TLF_C64:
        return ((const float complex *)data)[index];
    default:
        return ((const double complex *)data)[index];
    }
}

void number_store(void *data, int64_t index, tlf_dtype type, number x)
{
    switch (type) {
    case TLF_BOOL:
    case TLF_I8:
    case TLF_U8:
        ((uint8_t *)data)[index] = (uint8_t)number_bits(x);
        break;
    case TLF_I16:
    case TLF_U16:
        ((uint16_t *)data)[index] = (uint16_t)number_bits(x);
        break;
    case TLF_I32:
    case TLF_U32:
        ((uint32_t *)data)[index] = (uint32_t)number_bits(x);
        break;
    case TLF_I64:
    case TLF_U64:
        ((uint64_t *)data)[index] = number_bits(x);
        break;
    case TLF_F16:
        ((uint16_t *)data)[index] = encode_half(creall(x));
        break;
    case TLF_F32:
        ((float *)data)[index] = (float)creall(x);
        break;
    case TLF_F64:
        ((double *)data)[index] = (double)creall(x);
        break;
    case TLF_C64:
        ((float complex *)data)[index] = (float complex)x;
        break;
    default:
        ((double complex *)data)[index] = (double complex)x;
    }
}
