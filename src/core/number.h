/* Numbers on the host, on their way to becoming a kernel's arguments. */
#ifndef TILEFIRE_CORE_NUMBER_H
#define TILEFIRE_CORE_NUMBER_H

#include "core/dtype.h"

typedef struct weak_number {
    tlf_dtype dtype; /* i64, u64, f64 or c128 */
    uint64_t integer;
    double real, imaginary;
} weak_number;

static inline weak_number weak_integer(uint64_t value)
{
    return (weak_number){.dtype = TLF_I64, .integer = value};
}

static inline weak_number weak_real(double value)
{
    return (weak_number){.dtype = TLF_F64, .real = value};
}

/* One element as a kernel computes with it. f16 is an f32 that has yet to be rounded. */
typedef union element {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32[2];
    double f64[2];
} element;

bool number_is_zero(const weak_number *value);

/* True only for an integer below 0. */
bool number_is_negative(const weak_number *value);

/* A border's constant: an infinity stands for that end of an integer type. */
weak_number number_of_fill(weak_number fill, tlf_dtype dtype);

/* False only for an integer outside the range of an integer type. */
bool number_fits(const weak_number *value, tlf_dtype dtype);

/* The same, setting the error. */
bool number_check(const weak_number *value, tlf_dtype dtype);

/* Anything but zero is true. An integer type takes a real number's whole part, and fails if that does not fit. */
bool number_convert(const weak_number *value, tlf_dtype dtype, element *converted);

/* The number that an element in memory stands for. A bool is 0 or 1. */
weak_number number_of_stored(const void *stored, tlf_dtype dtype);

/* Rewrites doubles as the elements of `real`, which is f32 or f64, and gives those. */
void *narrow_in_place(double *values, int64_t count, tlf_dtype real);

/* The nearest value that a float type holds. */
double nearest_float(double value, tlf_dtype dtype);

#endif
