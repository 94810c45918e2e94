/* Has the compiler check a function's format as printf's. MinGW would otherwise check it as Microsoft's printf. */
#ifndef TILEFIRE_PLATFORM_FORMATS_H
#define TILEFIRE_PLATFORM_FORMATS_H

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#endif
