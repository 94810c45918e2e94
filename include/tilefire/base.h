/* What every other header needs: the version, the handles, and the convention for options. */
#ifndef TILEFIRE_BASE_H
#define TILEFIRE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TLF_VERSION "0.1.0"
#define TLF_MAX_RANK 16 /* the most axes that an array can have */

#if !defined(_WIN32)
#define TLF_VISIBLE __attribute__((visibility("default")))
#elif defined(TLF_IS_BEING_BUILT)
#define TLF_VISIBLE __declspec(dllexport)
#else
#define TLF_VISIBLE __declspec(dllimport)
#endif

#ifdef __cplusplus
#define TLF_API extern "C" TLF_VISIBLE
#else
#define TLF_API TLF_VISIBLE
#endif

#ifdef __cplusplus
#include <tilefire/literals.h>
#else

/* Optional arguments travel in a struct that starts with its own size and only grows at the end. A NULL
 * pointer, or a field left at zero, means the default.
 *
 *     tlf_sum(x, TLF_AXIS(0), TLF_OPTS(tlf_reduce_opts, .keepdims = true))
 *
 * In C++, name the fields in the struct's order. There the struct lasts only to the end of the statement. */
#define TLF_OPTS(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

/* A list that is written in place, in a way that both C and C++ accept:
 *
 *     tlf_reshape(x, 2, TLF_LIST(int64_t, 3, 4))
 *
 * In C++ it is const, and lasts only to the end of the statement. */
#define TLF_LIST(type, ...) ((type[]){__VA_ARGS__})

#endif

/* One device, with its queue, memory pool and compiled kernels. Any thread may use it. */
typedef struct tlf_context tlf_context;

/* A type, dims, strides and an offset over storage that views share. Any thread may use it.
 *
 * Functions borrow the arrays that they are given. One that makes an array returns it, or NULL with the error
 * set; scope.h says who owns it. A NULL input gives NULL and leaves the error alone, so a chain of calls needs
 * one check, at its end. */
typedef struct tlf_array tlf_array;

/* The version of the library that is loaded; TLF_VERSION is that of these headers. */
TLF_API const char *tlf_version(void);

/* Frees a text that the library has given, or NULL. It is the library's own free(). On Windows a program may have
 * another, and so must call this. */
TLF_API void tlf_free(void *text);

#endif
