#include "core/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_BYTES = 4096 }; /* room for the start of a compiler's log */

typedef struct error_record {
    int kind, errno_value;
    char message[MESSAGE_BYTES];
} error_record;

static _Thread_local error_record found, kept; /* by the running call, and for the caller */
static _Thread_local bool is_unread;
static _Thread_local int inner_depth;

static tlf_status status_of(const error_record *error)
{
    return (tlf_status)(error->kind % CAUSE_UNIT);
}

void error_set(int kind, const char *format, ...)
{
    char message[MESSAGE_BYTES]; /* an argument may be the last message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(found.message, message, strlen(message) + 1);
    found.kind = kind;
}

tlf_status error_found(void)
{
    return status_of(&found);
}

bool error_dismiss(int kind)
{
    bool matches = found.kind == kind;
    found.kind = matches ? TLF_OK : found.kind;
    return matches;
}

void error_name_file(const char *path)
{
    error_set(found.kind, "\"%.1000s\": %s", path, found.message);
}

bool fail_on_file(const char *action, const char *path)
{
    found.errno_value = errno;
    return FAIL(TLF_ERROR_FILE, "could not %s \"%.1000s\": %s", action, path, strerror(found.errno_value));
}

void error_begin_inner_calls(void)
{
    inner_depth++;
}

void error_end_inner_calls(void)
{
    inner_depth--;
}

static tlf_status report(const char *operation)
{
    tlf_status status = status_of(&found);
    if (inner_depth > 0)
        return status;
    if (!is_unread) {
        error_set(found.kind, "%s: %s", operation, found.message);
        kept = found;
        is_unread = true;
    }
    found.kind = TLF_OK;
    if (status == TLF_ERROR_FILE)
        errno = found.errno_value;
    return status;
}

tlf_status conclude(const char *operation, bool succeeded)
{
    if (!succeeded)
        return found.kind ? report(operation) : conclude_null(operation, "array");
    if (inner_depth == 0)
        found.kind = TLF_OK; /* the call has got past it */
    return TLF_OK;
}

tlf_status conclude_null(const char *operation, const char *what)
{
    if (!found.kind && kept.kind)
        return status_of(&kept);
    if (!found.kind)
        error_set(TLF_ERROR_VALUE, "the %s is NULL", what);
    return report(operation);
}

void *host_alloc(size_t bytes)
{
    void *memory = malloc(bytes);
    return memory ? memory : FAIL_NULL(TLF_ERROR_MEMORY, "the host has no room for %zu bytes", bytes);
}

static const error_record *read_error(void)
{
    is_unread = false;
    return &kept;
}

tlf_status tlf_error_code(void)
{
    return status_of(read_error());
}

tlf_cause tlf_error_cause(void)
{
    return (tlf_cause)(read_error()->kind / CAUSE_UNIT);
}

int tlf_error_errno(void)
{
    return tlf_error_code() == TLF_ERROR_FILE ? kept.errno_value : 0;
}

const char *tlf_error_message(void)
{
    return read_error()->message;
}

void tlf_error_clear(void)
{
    kept.kind = found.kind = TLF_OK;
    kept.message[0] = '\0';
    is_unread = false;
}
