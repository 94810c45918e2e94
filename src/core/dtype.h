/* The table of element types, and NumPy 2's rules for mixing them. */
#ifndef TILEFIRE_CORE_DTYPE_H
#define TILEFIRE_CORE_DTYPE_H

#include <tilefire/array.h>

typedef enum dtype_kind { KIND_BOOL, KIND_UNSIGNED, KIND_SIGNED, KIND_FLOAT, KIND_COMPLEX, KIND_COUNT } dtype_kind;

typedef struct dtype_info {
    const char *name;
    const char *kernel_name; /* as kernels/common/types.cl spells it */
    dtype_kind kind;
    int size;
    int computed_size; /* in a kernel's registers */
    tlf_dtype real;    /* of a complex type's parts; any other type is its own */
    tlf_dtype inexact; /* the narrowest float or complex type that holds it */
} dtype_info;

extern const dtype_info DTYPES[TLF_C128 + 1];

static inline bool dtype_is_inexact(tlf_dtype dtype)
{
    return DTYPES[dtype].kind >= KIND_FLOAT;
}

/* Fails if `dtype` is no type, or one that the device lacks. */
bool dtype_check(tlf_dtype dtype, bool has_f64);

/* What stands in for a derived type: without f64, f32 and c64 do. */
tlf_dtype dtype_available(tlf_dtype dtype, bool has_f64);

tlf_dtype dtype_promote(tlf_dtype a, tlf_dtype b);

/* The same where `weak` is the type of a weak scalar, of which only the kind counts. */
tlf_dtype dtype_promote_weak(tlf_dtype strong, tlf_dtype weak);

/* A type of this size, whose elements a kernel moves without changing a bit. */
tlf_dtype dtype_of_bits(int size);

#endif
