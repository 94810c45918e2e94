/* Between the library's UTF-8 and errno, and the UTF-16 and error codes of Windows. */
#ifndef TILEFIRE_PLATFORM_WINDOWS_WIDE_H
#define TILEFIRE_PLATFORM_WINDOWS_WIDE_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "platform/files.h"

typedef struct wide_path {
    wchar_t text[PATH_BYTES + 8];
} wide_path;

/* Each fails for text that is not valid, or does not fit. */
bool widen(wchar_t *wide, int room, const char *text);
bool narrow(char *text, int room, const wchar_t *wide);

/* Absolute, and if it is long, in the form that lifts the limit of 260 characters. */
bool widen_path(wide_path *out, const char *path);

/* Sets errno from the call that has just failed, and is false. */
bool fail_as_windows_did(void);

/* Takes over the handle, which may be INVALID_HANDLE_VALUE. `flags` are _open's. -1 if it fails. */
int descriptor_of(HANDLE file, int flags);

#endif
