/* The thread's error. The code that finds a fault says what is wrong; the public function that was called puts its
 * name in front, so that nothing beneath it needs to know that name. */
#ifndef TILEFIRE_CORE_ERROR_H
#define TILEFIRE_CORE_ERROR_H

#include <tilefire/error.h>

#include "platform/formats.h"

/* A fault's kind is a tlf_status, or one of these, which add a tlf_cause to one. */
enum {
    CAUSE_UNIT = 256,
    ERROR_AXIS = TLF_ERROR_INDEX + CAUSE_UNIT * TLF_CAUSE_AXIS,
    ERROR_OVERFLOW = TLF_ERROR_VALUE + CAUSE_UNIT * TLF_CAUSE_OVERFLOW,
    ERROR_OTHER_CONTEXT = TLF_ERROR_VALUE + CAUSE_UNIT * TLF_CAUSE_OTHER_CONTEXT,
    ERROR_INTERRUPT = TLF_ERROR_DEVICE + CAUSE_UNIT * TLF_CAUSE_INTERRUPT,
};

void error_set(int kind, const char *format, ...) PRINTF_LIKE(2, 3);

/* The status of the fault that the running call has found. */
tlf_status error_found(void);

/* Forgets that fault, for a caller that has another way, if it is of just this kind. */
bool error_dismiss(int kind);

/* Puts a path in front of that fault's message. */
void error_name_file(const char *path);

/* Set the error, and are false and NULL. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_NULL(...) (error_set(__VA_ARGS__), NULL)

/* The same for a call to the system that has just failed: `action` completes "could not ...". */
bool fail_on_file(const char *action, const char *path);

/* Between these, public calls are the library's own, and do not name themselves in an error. They nest. */
void error_begin_inner_calls(void);
void error_end_inner_calls(void);

/* Ends a public call: TLF_OK, or the status of the fault just found. That becomes the thread's error, with `operation`
 * in front, unless an earlier one has yet to be read. A failure with no fault is a NULL that was passed along. */
tlf_status conclude(const char *operation, bool succeeded);

/* Ends a public call that was handed a NULL `what`. The error that made it NULL, if there is one, stays. */
tlf_status conclude_null(const char *operation, const char *what);

/* malloc, setting the error if it fails. */
void *host_alloc(size_t bytes);

#endif
