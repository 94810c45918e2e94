/* ArrayFire's element types, its rules for the types of results, and numbers on their way to and from the host.
 *
 * ArrayFire's b8 is a C char, which holds any byte, and Tilefire's bool is only ever 0 or 1. So b8 is held as bool
 * while it is known to be one of those, and otherwise as i8. Functions then move and compute its bytes as they do
 * those of s8, and `type_of` tells the two apart by what the call has been given. Constants and uploads are always
 * i8, because a program may write any byte into a part of one, which cannot change how the whole is held. */
#ifndef TILEFIRE_COMPAT_TYPES_H
#define TILEFIRE_COMPAT_TYPES_H

#include "common/dims.h"

typedef enum type_kind { BOOLEAN, UNSIGNED, SIGNED, FLOATING, COMPLEX } type_kind;

typedef struct type_info {
    const char *name;
    af_dtype code;
    type_kind kind;
    int precedence;     /* of two operands, the higher gives the type */
    tlf_dtype sum;      /* of sums, products and scans */
    tlf_dtype floating; /* of sin, floor and the like */
    tlf_dtype mean;     /* of statistics */
} type_info;

/* Indexed by Tilefire's types. */
extern const type_info TYPES[TLF_C128 + 1];

static inline const type_info *type_of(const tlf_array *x)
{
    return &TYPES[tlf_dtype_of(x) == TLF_I8 && bytes_are_b8() ? TLF_BOOL : tlf_dtype_of(x)];
}

static inline bool is_complex(const tlf_array *x)
{
    return type_of(x)->kind == COMPLEX;
}

/* A program's type, which the call's device must have; f32 if that fails. */
tlf_dtype read_type(af_dtype code);

/* The same, whatever the device. */
tlf_dtype find_type(af_dtype code);

/* The type of a result of two operands. It follows precedence alone, so unlike NumPy's rule it gives f32 for s64 and
 * f32. */
tlf_dtype implicit_type(tlf_dtype first, tlf_dtype second);
bool check_same_type(const tlf_array *first, const tlf_array *second);
bool check_real(const tlf_array *x);

/* Whether it is f32, f64, c32 or c64. */
bool is_blas_type(tlf_dtype type);
bool check_blas_type(const tlf_array *x);

/* `x` itself if it has that type. */
tlf_array *as_type(const tlf_array *x, tlf_dtype type);

/* As f32, if its type has less precedence than that. */
tlf_array *promoted(const tlf_array *x);

/* `x` itself if it is real. */
tlf_array *conjugated(const tlf_array *x);

/* Real indices as unsigned ones, so that one below 0 is out of range, and does not count from the end. */
tlf_array *as_unsigned_indices(const tlf_array *indices);

/* For b8 these give the form that holds any byte, and the form that is 0 or 1. Other types are left as they are. */
tlf_dtype byte_type(tlf_dtype type);
tlf_array *as_bytes(const tlf_array *x);
tlf_array *as_truth(const tlf_array *x);

/* A view of `target`, through which values of that type are written without losing their bytes. */
tlf_array *widened_for(tlf_array *target, tlf_dtype type);

/* Dense elements from the host's memory. */
tlf_array *upload(const void *data, dim4 dims, tlf_dtype type);

/* For a result that is a view in Tilefire and an array of its own in ArrayFire, which `give_into` must not reach. */
tlf_array *lazy_copy(const tlf_array *x);

/* What ArrayFire orders by: a complex number's magnitude, and any other itself. */
tlf_array *ordering(const tlf_array *x);

/* Fails unless the type, of 32 bits or more, can count so far. */
bool check_countable(int64_t count, tlf_dtype type);

/* Positions below `count`, as the u32 that ArrayFire gives. */
tlf_array *as_positions(const tlf_array *x, int64_t count);

/* Lazy arrays of one value. An integer type or b8 takes it as a cast in C would, modulo its range. */
tlf_array *filled(dim4 dims, tlf_dtype type, double value);
tlf_array *filled_signed(dim4 dims, tlf_dtype type, int64_t value);
tlf_array *filled_unsigned(dim4 dims, tlf_dtype type, uint64_t value);

/* The highest or the lowest element of a type, in ArrayFire's order. */
tlf_array *extreme(tlf_dtype type, bool highest);

typedef struct number {
    double real, imaginary;
    uint64_t bits; /* an integer's, exactly */
} number;

/* An element in the host's memory, of any type but f16. */
number decode(const void *element, tlf_dtype type);

/* Waits for an array's only element. */
number read_number(const tlf_array *x);

/* Stores that as a pair of results, of which `imaginary` may be NULL. */
bool put_number(double *real, double *imaginary, const tlf_array *x);

#endif
