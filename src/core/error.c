#include "core/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_BYTES = 4096 }; /* room for the start of a compiler's log */

static _Thread_local tlf_status last_code;
static _Thread_local char last_message[MESSAGE_BYTES];
static _Thread_local int last_errno, inner_depth;

void error_set(tlf_status code, const char *format, ...)
{
    char message[MESSAGE_BYTES]; /* an argument may be the last message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_message, message, strlen(message) + 1);
    last_code = code;
}

bool fail_on_file(const char *action, const char *path)
{
    last_errno = errno;
    return FAIL(TLF_ERROR_FILE, "could not %s \"%.1000s\": %m", action, path);
}

void error_begin_inner_calls(void)
{
    inner_depth++;
}

void error_end_inner_calls(void)
{
    inner_depth--;
}

tlf_status conclude(const char *operation, bool succeeded)
{
    if (succeeded)
        return TLF_OK;
    if (inner_depth == 0)
        error_set(last_code, "%s: %s", operation, last_message);
    if (last_code == TLF_ERROR_FILE)
        errno = last_errno;
    return last_code;
}

tlf_status conclude_null(const char *operation, const char *what)
{
    if (last_code == TLF_OK)
        error_set(TLF_ERROR_VALUE, "%s: the %s is NULL", operation, what);
    return last_code;
}

void *host_alloc(size_t bytes)
{
    void *memory = malloc(bytes);
    return memory ? memory : FAIL_NULL(TLF_ERROR_MEMORY, "the host has no room for %zu bytes", bytes);
}

tlf_status tlf_error_code(void)
{
    return last_code;
}

const char *tlf_error_message(void)
{
    return last_message;
}

void tlf_error_clear(void)
{
    last_code = TLF_OK;
    last_message[0] = '\0';
}
