/* The part of base.h that is for C++, which has no compound literals. Each macro makes a temporary instead. */
#ifndef TILEFIRE_LITERALS_H
#define TILEFIRE_LITERALS_H

#include <stddef.h>

#ifdef __cplusplus
/* Otherwise g++ warns of each option that is left at its default. */
#pragma GCC system_header

extern "C++" {
template <class T> const T *tlf_temporary_opts(const T &opts) { return &opts; }

template <class T, size_t N> auto tlf_temporary_list(const T (&list)[N]) -> const T (&)[N] { return list; }
}

/* Designated initializers are standard from C++20, and an extension of g++ and clang++ before it. */
#define TLF_OPTS(type, ...) tlf_temporary_opts(__extension__ type{.size = sizeof(type), __VA_ARGS__})
#define TLF_LIST(type, ...) tlf_temporary_list<type>({__VA_ARGS__})
#endif

#endif
