#include "common/types.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* clang-format off */
const type_info TYPES[] = {
    [TLF_DTYPE_AUTO] = {"none", f32, BOOLEAN, 0, TLF_F32, TLF_F32, TLF_F32}, /* of NULL, after a failure */
    [TLF_BOOL] = {"b8",  b8,  BOOLEAN,   1, TLF_U32,  TLF_F32,  TLF_F32},
    [TLF_I8]   = {"s8",  s8,  SIGNED,    2, TLF_I32,  TLF_F32,  TLF_F32},
    [TLF_U8]   = {"u8",  u8,  UNSIGNED,  3, TLF_U32,  TLF_F32,  TLF_F32},
    [TLF_I16]  = {"s16", s16, SIGNED,    4, TLF_I32,  TLF_F32,  TLF_F32},
    [TLF_U16]  = {"u16", u16, UNSIGNED,  5, TLF_U32,  TLF_F32,  TLF_F32},
    [TLF_I32]  = {"s32", s32, SIGNED,    6, TLF_I32,  TLF_F32,  TLF_F32},
    [TLF_U32]  = {"u32", u32, UNSIGNED,  7, TLF_U32,  TLF_F32,  TLF_F32},
    [TLF_I64]  = {"s64", s64, SIGNED,    8, TLF_I64,  TLF_F32,  TLF_F64},
    [TLF_U64]  = {"u64", u64, UNSIGNED,  9, TLF_U64,  TLF_F32,  TLF_F64},
    [TLF_F16]  = {"f16", f16, FLOATING, 10, TLF_F32,  TLF_F16,  TLF_F16},
    [TLF_F32]  = {"f32", f32, FLOATING, 11, TLF_F32,  TLF_F32,  TLF_F32},
    [TLF_F64]  = {"f64", f64, FLOATING, 12, TLF_F64,  TLF_F64,  TLF_F64},
    [TLF_C64]  = {"c32", c32, COMPLEX,  13, TLF_C64,  TLF_C64,  TLF_C64},
    [TLF_C128] = {"c64", c64, COMPLEX,  14, TLF_C128, TLF_C128, TLF_C128},
};
/* clang-format on */

tlf_dtype find_type(af_dtype code)
{
    for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++)
        if (TYPES[type].code == code)
            return type;
    refuse(AF_ERR_TYPE, "%d is not a type", (int)code);
    return TLF_F32;
}

tlf_dtype read_type(af_dtype code)
{
    const tlf_device_info *device = code == f64 || code == c64 ? tlf_context_device(call_context()) : NULL;
    if (device && !device->has_f64)
        refuse(AF_ERR_NO_DBL, "%s has no double precision", device->name);
    meet_type(code);
    return find_type(code);
}

tlf_dtype implicit_type(tlf_dtype first, tlf_dtype second)
{
    tlf_dtype higher = TYPES[first].precedence > TYPES[second].precedence ? first : second;
    return higher == TLF_C64 && (first == TLF_F64 || second == TLF_F64) ? TLF_C128 : higher;
}

bool check_same_type(const tlf_array *first, const tlf_array *second)
{
    return CHECK(type_of(first) == type_of(second), AF_ERR_DIFF_TYPE, "types %s and %s differ", type_of(first)->name,
                 type_of(second)->name);
}

bool check_real(const tlf_array *x)
{
    return CHECK(!is_complex(x), AF_ERR_TYPE, "%s is complex, and a real type is needed", type_of(x)->name);
}

bool is_blas_type(tlf_dtype type)
{
    return TYPES[type].kind >= FLOATING && type != TLF_F16;
}

bool check_blas_type(const tlf_array *x)
{
    return CHECK(is_blas_type(tlf_dtype_of(x)), AF_ERR_TYPE, "%s is not f32, f64, c32 or c64", type_of(x)->name);
}

tlf_array *as_type(const tlf_array *x, tlf_dtype type)
{
    return tlf_dtype_of(x) == type ? (tlf_array *)x : tlf_cast(x, type);
}

tlf_array *promoted(const tlf_array *x)
{
    return as_type(x, implicit_type(tlf_dtype_of(x), TLF_F32));
}

tlf_array *conjugated(const tlf_array *x)
{
    return is_complex(x) ? tlf_conj(x) : (tlf_array *)x;
}

tlf_array *as_unsigned_indices(const tlf_array *indices)
{
    if (type_of(indices)->kind == UNSIGNED)
        return (tlf_array *)indices;
    return tlf_cast(type_of(indices)->kind == FLOATING ? tlf_cast(indices, TLF_I64) : indices, TLF_U64);
}

tlf_dtype byte_type(tlf_dtype type)
{
    return type == TLF_BOOL ? TLF_I8 : type;
}

tlf_array *as_bytes(const tlf_array *x)
{
    return as_type(x, byte_type(tlf_dtype_of(x)));
}

tlf_array *as_truth(const tlf_array *x)
{
    return type_of(x)->code == b8 ? as_type(x, TLF_BOOL) : (tlf_array *)x;
}

tlf_array *widened_for(tlf_array *target, tlf_dtype type)
{
    return tlf_dtype_of(target) == TLF_BOOL && type == TLF_I8 ? tlf_reinterpret(target, type) : target;
}

tlf_array *upload(const void *data, dim4 dims, tlf_dtype type)
{
    return tlf_from_host(call_context(), byte_type(type), RANK, dims.axes, data);
}

tlf_array *lazy_copy(const tlf_array *x)
{
    return tlf_cast(x, tlf_dtype_of(x));
}

tlf_array *ordering(const tlf_array *x)
{
    return is_complex(x) ? tlf_abs(x) : (tlf_array *)x;
}

bool check_countable(int64_t count, tlf_dtype type)
{
    int64_t most = type == TLF_I32 ? INT32_MAX : type == TLF_U32 ? UINT32_MAX : INT64_MAX;
    return CHECK(count <= most, AF_ERR_SIZE, "%" PRId64 " elements are more than the result's type, %s, can count",
                 count, TYPES[type].name);
}

tlf_array *as_positions(const tlf_array *x, int64_t count)
{
    return check_countable(count, TLF_U32) ? tlf_cast(x, TLF_U32) : NULL;
}

static bool is_integer(tlf_dtype type)
{
    return TYPES[type].kind == UNSIGNED || TYPES[type].kind == SIGNED;
}

static tlf_array *filled_bits(dim4 dims, tlf_dtype type, uint64_t bits)
{
    number value = decode(&bits, type);
    if (fabs(value.real) < 0x1p53)
        return tlf_full(call_context(), type, RANK, dims.axes, value.real);
    tlf_array *zeros = tlf_zeros(call_context(), type, RANK, dims.axes);
    return tlf_full_like(zeros, type == TLF_I64 ? tlf_int(zeros, (int64_t)bits) : tlf_uint(zeros, bits));
}

tlf_array *filled(dim4 dims, tlf_dtype type, double value)
{
    type = value == 0 || value == 1 ? type : byte_type(type);
    if (!is_integer(type))
        return tlf_full(call_context(), type, RANK, dims.axes, value);
    double limit = type == TLF_U64 ? 0x1p64 : 0x1p63;
    uint64_t bits = value >= limit ? (type == TLF_U64 ? UINT64_MAX : INT64_MAX)
                    : value >= 0   ? (uint64_t)value
                    : value < 0    ? (uint64_t)(int64_t)fmax(value, -0x1p63)
                                   : 0;
    return filled_bits(dims, type, bits);
}

tlf_array *filled_signed(dim4 dims, tlf_dtype type, int64_t value)
{
    return is_integer(type) ? filled_bits(dims, type, (uint64_t)value) : filled(dims, type, (double)value);
}

tlf_array *filled_unsigned(dim4 dims, tlf_dtype type, uint64_t value)
{
    return is_integer(type) ? filled_bits(dims, type, value) : filled(dims, type, (double)value);
}

tlf_array *extreme(tlf_dtype type, bool highest)
{
    bool stops_at_zero = TYPES[type].kind == BOOLEAN || TYPES[type].kind == COMPLEX;
    return tlf_cast(filled(ONE_ELEMENT, TLF_F32, highest ? INFINITY : stops_at_zero ? 0 : -INFINITY), type);
}

number decode(const void *element, tlf_dtype type)
{
    union {
        uint64_t bits; /* little-endian, as ArrayFire's ABI is */
        float narrow[2];
        double wide[2];
    } value = {.wide = {0, 0}};
    memcpy(&value, element, tlf_dtype_size(type));
    if (type == TLF_F32 || type == TLF_C64)
        return (number){value.narrow[0], value.narrow[1], 0};
    if (type == TLF_F64 || type == TLF_C128)
        return (number){value.wide[0], value.wide[1], 0};
    if (TYPES[type].kind != SIGNED)
        return (number){(double)value.bits, 0, value.bits};
    uint64_t sign = UINT64_C(1) << (8 * tlf_dtype_size(type) - 1), extended = (value.bits ^ sign) - sign;
    return (number){(double)(int64_t)extended, 0, extended};
}

number read_number(const tlf_array *x)
{
    double element[2] = {0, 0};
    x = tlf_dtype_of(x) == TLF_F16 ? tlf_cast(x, TLF_F32) : x;
    return all_well() && tlf_to_host(x, (void *)element, sizeof element) == TLF_OK ? decode(element, tlf_dtype_of(x))
                                                                                   : (number){0, 0, 0};
}

bool put_number(double *real, double *imaginary, const tlf_array *x)
{
    number value = read_number(x);
    return PUT(real, value.real) && (!imaginary || PUT(imaginary, value.imaginary));
}
