#include "core/dtype.h"

#include "core/error.h"
#include "core/integers.h"

const dtype_info DTYPES[] = {
    [TLF_BOOL] = {"bool", "b8", KIND_BOOL, 1, 1, TLF_BOOL, TLF_F16},
    [TLF_I8] = {"i8", "i8", KIND_SIGNED, 1, 1, TLF_I8, TLF_F16},
    [TLF_I16] = {"i16", "i16", KIND_SIGNED, 2, 2, TLF_I16, TLF_F32},
    [TLF_I32] = {"i32", "i32", KIND_SIGNED, 4, 4, TLF_I32, TLF_F64},
    [TLF_I64] = {"i64", "i64", KIND_SIGNED, 8, 8, TLF_I64, TLF_F64},
    [TLF_U8] = {"u8", "u8", KIND_UNSIGNED, 1, 1, TLF_U8, TLF_F16},
    [TLF_U16] = {"u16", "u16", KIND_UNSIGNED, 2, 2, TLF_U16, TLF_F32},
    [TLF_U32] = {"u32", "u32", KIND_UNSIGNED, 4, 4, TLF_U32, TLF_F64},
    [TLF_U64] = {"u64", "u64", KIND_UNSIGNED, 8, 8, TLF_U64, TLF_F64},
    [TLF_F16] = {"f16", "f16", KIND_FLOAT, 2, 4, TLF_F16, TLF_F16},
    [TLF_F32] = {"f32", "f32", KIND_FLOAT, 4, 4, TLF_F32, TLF_F32},
    [TLF_F64] = {"f64", "f64", KIND_FLOAT, 8, 8, TLF_F64, TLF_F64},
    [TLF_C64] = {"c64", "c64", KIND_COMPLEX, 8, 8, TLF_F32, TLF_C64},
    [TLF_C128] = {"c128", "c128", KIND_COMPLEX, 16, 16, TLF_F64, TLF_C128},
};

static bool is_dtype(tlf_dtype dtype)
{
    return dtype >= TLF_BOOL && dtype <= TLF_C128;
}

/* The narrowest type of a kind with at least `size` bytes; f64 if there is none, as for i64 with u64. */
static tlf_dtype narrowest(dtype_kind kind, int64_t size)
{
    for (tlf_dtype dtype = TLF_BOOL; dtype <= TLF_C128; dtype++)
        if (DTYPES[dtype].kind == kind && DTYPES[dtype].size >= size)
            return dtype;
    return TLF_F64;
}

bool dtype_check(tlf_dtype dtype, bool has_f64)
{
    if (!is_dtype(dtype))
        return FAIL(TLF_ERROR_TYPE, "%d is not a type; they run from %d to %d", (int)dtype, TLF_BOOL, TLF_C128);
    if (dtype_available(dtype, has_f64) != dtype)
        return FAIL(TLF_ERROR_TYPE, "%s needs double precision (f64), which this device lacks", DTYPES[dtype].name);
    return true;
}

tlf_dtype dtype_available(tlf_dtype dtype, bool has_f64)
{
    return has_f64 || DTYPES[dtype].real != TLF_F64 ? dtype : narrowest(DTYPES[dtype].kind, 4);
}

tlf_dtype dtype_promote(tlf_dtype a, tlf_dtype b)
{
    const dtype_info *low = &DTYPES[DTYPES[a].kind <= DTYPES[b].kind ? a : b];
    const dtype_info *high = &DTYPES[DTYPES[a].kind <= DTYPES[b].kind ? b : a];

    int64_t needed = low->size; /* the bytes that `low` takes in the kind of `high` */
    if (low->kind == KIND_UNSIGNED && high->kind == KIND_SIGNED)
        needed *= 2;
    else if (high->kind >= KIND_FLOAT && low->kind != high->kind)
        needed = (int64_t)DTYPES[low->inexact].size * (high->kind == KIND_COMPLEX ? 2 : 1);
    return narrowest(high->kind, max64(needed, high->size));
}

tlf_dtype dtype_promote_weak(tlf_dtype strong, tlf_dtype weak)
{
    dtype_kind weak_kind = DTYPES[weak].kind == KIND_SIGNED ? KIND_UNSIGNED : DTYPES[weak].kind;
    if (DTYPES[strong].kind >= weak_kind)
        return strong;
    if (weak_kind == KIND_UNSIGNED)
        return TLF_I64;
    return DTYPES[strong].kind == KIND_FLOAT ? dtype_promote(strong, TLF_C64) : weak;
}

tlf_dtype dtype_of_bits(int size)
{
    return narrowest(size <= 8 ? KIND_UNSIGNED : KIND_COMPLEX, size);
}

const char *tlf_dtype_name(tlf_dtype dtype)
{
    return is_dtype(dtype) ? DTYPES[dtype].name : NULL;
}

size_t tlf_dtype_size(tlf_dtype dtype)
{
    return is_dtype(dtype) ? (size_t)DTYPES[dtype].size : 0;
}
