/* The end of array.h: it tells tlf_to_host what its pointer points to, which the function itself could not see. */
#ifndef TILEFIRE_HOST_TYPE_H
#define TILEFIRE_HOST_TYPE_H

#include <tilefire/array.h>

/* clang-format off */
#define TLF_EACH_HOST_TYPE(X)                                                                             \
    X(bool, TLF_BOOL) X(short, TLF_I16) X(unsigned short, TLF_U16) X(int, TLF_I32) X(unsigned, TLF_U32)   \
    X(long, sizeof(long) == 8 ? TLF_I64 : TLF_I32) X(unsigned long, sizeof(long) == 8 ? TLF_U64 : TLF_U32) \
    X(long long, TLF_I64) X(unsigned long long, TLF_U64) X(float, TLF_F32) X(double, TLF_F64)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type */
#if defined(__cplusplus)
template <class T> struct tlf_host_type {
    static const tlf_dtype dtype = TLF_DTYPE_AUTO;
};
template <class T, size_t N> struct tlf_host_type<T[N]> : tlf_host_type<T> {};
#define TLF_DEFINE_HOST_TYPE(T, its_dtype)        \
    template <> struct tlf_host_type<T> {         \
        static const tlf_dtype dtype = its_dtype; \
    };
TLF_EACH_HOST_TYPE(TLF_DEFINE_HOST_TYPE)

template <class T> tlf_status tlf_to_host(const tlf_array *x, T *data, size_t capacity)
{
    return tlf_to_host_typed(x, tlf_host_type<T>::dtype, data, capacity);
}
#elif __STDC_VERSION__ >= 201112L
#define TLF_MATCH_HOST_TYPE(T, dtype) T * : (dtype), T(*)[] : (dtype),
#define TLF_HOST_TYPE(data) \
    _Generic((data), TLF_EACH_HOST_TYPE(TLF_MATCH_HOST_TYPE) float _Complex * : TLF_C64, double _Complex * : TLF_C128, default : TLF_DTYPE_AUTO)
#define tlf_to_host(x, data, capacity) tlf_to_host_typed(x, TLF_HOST_TYPE(data), data, capacity)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
