/* One host type that holds every value of all 14 element types exactly, so that a reference is written once. */
#ifndef TEST_HARNESS_NUMBER_H
#define TEST_HARNESS_NUMBER_H

#include <complex.h>
#include <math.h>

#include <tilefire/array.h>

typedef long double complex number;

#define TYPE_COUNT 14

/* Unlike real + imaginary * I, this keeps infinities and the sign of zero. */
static inline number complex_of(long double real, long double imaginary)
{
    return __builtin_complex(real, imaginary);
}

static inline bool is_nan(number x)
{
    return isnan(creall(x)) || isnan(cimagl(x));
}

/* By the real parts, and then by the imaginary ones. False if there is any NaN. */
static inline bool is_less(number a, number b)
{
    return !is_nan(a) && !is_nan(b) && (creall(a) != creall(b) ? creall(a) < creall(b) : cimagl(a) < cimagl(b));
}

static inline bool is_signed(tlf_dtype type)
{
    return type >= TLF_I8 && type <= TLF_I64;
}

static inline bool is_unsigned(tlf_dtype type)
{
    return type >= TLF_U8 && type <= TLF_U64;
}

static inline bool is_complex(tlf_dtype type)
{
    return type == TLF_C64 || type == TLF_C128;
}

/* A float or a complex type. */
static inline bool is_inexact(tlf_dtype type)
{
    return type >= TLF_F16;
}

static inline bool needs_f64(tlf_dtype type)
{
    return type == TLF_F64 || type == TLF_C128;
}

/* The type of a complex number's parts; any other type is its own. */
tlf_dtype real_type(tlf_dtype type);

/* The ends of a real type's range, which for floats are infinite. */
long double lowest_of(tlf_dtype type);
long double highest_of(tlf_dtype type);

/* The relative error of one step of arithmetic on `type`, doubled: the machine epsilon. f16 computes in f32. */
long double step_error(tlf_dtype type);

/* How far storing a value of this magnitude in an inexact `type` may move it. */
long double storage_error(tlf_dtype type, long double magnitude);

/* An integer modulo 2^64, and back into an integer type. */
uint64_t number_bits(number integer);
number number_wrap(uint64_t bits, tlf_dtype type);

/* The nearest value of an inexact type. */
number number_round(number x, tlf_dtype type);

/* What tlf_cast promises. */
number number_cast(number x, tlf_dtype from, tlf_dtype to);

/* Element `index` of packed data. A bool loads as its byte, so that one left unwritten does not pass for true. */
number number_load(const void *data, int64_t index, tlf_dtype type);
void number_store(void *data, int64_t index, tlf_dtype type, number x);

#endif
