/* Numbers on the host, on their way to becoming a kernel's arguments. */
#ifndef TILEFIRE_CORE_NUMBER_H
#define TILEFIRE_CORE_NUMBER_H

#include "core/dtype.h"

typedef struct weak_number {
    tlf_dtype dtype; /* i64, u64, f64 or c128 */
    uint64_t integer;
    double real, imaginary;
} weak_number;

/* One element as a kernel computes with it. f16 is an f32 that has yet to be rounded. */
typedef union element {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32[2];
    double f64[2];
} element;

/* False only for an integer outside the range of an integer type. */
bool number_fits(const weak_number *value, tlf_dtype dtype);

/* Fails if it does not fit. `dtype` is of the number's kind or a wider one. */
bool number_convert(const weak_number *value, tlf_dtype dtype, element *converted);

#endif
