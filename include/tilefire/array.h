/* Element types, transfers to and from the host, and what an array can be asked. */
#ifndef TILEFIRE_ARRAY_H
#define TILEFIRE_ARRAY_H

#include <tilefire/error.h>

/* The type of an array's elements. */
typedef enum tlf_dtype {
    TLF_DTYPE_AUTO = 0, /* in options: the operation's usual type */
    TLF_BOOL = 1,       /* one byte; any value but 0 is true */
    TLF_I8 = 2,
    TLF_I16 = 3,
    TLF_I32 = 4,
    TLF_I64 = 5,
    TLF_U8 = 6,
    TLF_U16 = 7,
    TLF_U32 = 8,
    TLF_U64 = 9,
    TLF_F16 = 10, /* stored as IEEE binary16, computed in f32 */
    TLF_F32 = 11,
    TLF_F64 = 12,
    TLF_C64 = 13,  /* two f32: real, imaginary */
    TLF_C128 = 14, /* two f64 */
} tlf_dtype;

/* "bool", "i8" ... "c128", and the bytes in one element. NULL and 0 for a value that is not a type. */
TLF_API const char *tlf_dtype_name(tlf_dtype dtype);
TLF_API size_t tlf_dtype_size(tlf_dtype dtype);

/* Copies row-major `data`, which the caller may reuse as soon as this returns. `dims` may be NULL at rank 0,
 * and `data` if there are no elements. */
TLF_API tlf_array *tlf_from_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims,
                                 const void *data);

/* An array over row-major `data` itself, which must be aligned to its type and outlive the array and its views. Only
 * a CPU device can do this; others fail with TLF_ERROR_DEVICE. The caller may read and write `data` between calls, so
 * a call that uses the array has finished with it on return, and no result of it is lazy. */
TLF_API tlf_array *tlf_share_host(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, void *data);

/* A row-major copy that belongs to `context`, which may be on another device. */
TLF_API tlf_array *tlf_to_context(const tlf_array *x, tlf_context *context);

/* Waits for the elements and writes them, unconverted, in row-major order. `capacity` is the room at `data`, in bytes:
 * too little is an error. So is a pointer to another type of number, such as a double * for f32. A complex array takes
 * a pointer to its parts' type, f16 one to 16-bit integers, and every array one to void or to bytes. */
TLF_API tlf_status tlf_to_host(const tlf_array *x, void *data, size_t capacity);

/* The same, where `data` points to `pointee`, or with TLF_DTYPE_AUTO to anything. In C11 and C++, host_type.h turns a
 * call of tlf_to_host into this one. */
TLF_API tlf_status tlf_to_host_typed(const tlf_array *x, tlf_dtype pointee, void *data, size_t capacity);

/* Waits for the only element of `x`, which has any type, and converts it to the caller's:
 *
 *     double total;
 *     tlf_read_real(tlf_sum(x, TLF_ALL_AXES, NULL), &total);
 *
 * An integer takes a float's whole part, and it is an error if that does not fit. Only the last call takes a complex
 * array, and it writes two numbers: the real part and the imaginary one. */
TLF_API tlf_status tlf_read_int(const tlf_array *x, int64_t *value);
TLF_API tlf_status tlf_read_uint(const tlf_array *x, uint64_t *value);
TLF_API tlf_status tlf_read_real(const tlf_array *x, double *value);
TLF_API tlf_status tlf_read_complex(const tlf_array *x, double *parts);

/* Queues the work that a lazy array stands for, without waiting. Never needed for a right answer: it is for
 * timing, and for a result that you know several kernels will read. Given a view, it evaluates the whole storage. */
TLF_API tlf_status tlf_eval(const tlf_array *x);

/* The same for several arrays. Large ones of one shape that read the same input are computed in one pass over it. */
TLF_API tlf_status tlf_eval_all(int count, tlf_array *const *arrays);

/* Given NULL, these return 0 or NULL. Pointers are valid as long as the handle is. */
TLF_API tlf_context *tlf_context_of(const tlf_array *x);
TLF_API tlf_dtype tlf_dtype_of(const tlf_array *x);
TLF_API int tlf_rank(const tlf_array *x);
TLF_API int64_t tlf_size(const tlf_array *x); /* in elements */
TLF_API const int64_t *tlf_dims(const tlf_array *x);
TLF_API const int64_t *tlf_strides(const tlf_array *x); /* in elements; negative or 0 in some views */
TLF_API int64_t tlf_offset(const tlf_array *x);         /* in elements, from the start of the storage */
TLF_API bool tlf_is_writable(const tlf_array *x);

#include <tilefire/host_type.h>

#endif
