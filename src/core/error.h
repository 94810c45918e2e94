/* The thread's error. The code that finds a fault says what is wrong; the public function that was called puts its
 * name in front, so that nothing beneath it needs to know that name. */
#ifndef TILEFIRE_CORE_ERROR_H
#define TILEFIRE_CORE_ERROR_H

#include <tilefire/error.h>

void error_set(tlf_status code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Set the error, and are false and NULL. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_NULL(...) (error_set(__VA_ARGS__), NULL)

/* The same for a call to the system that has just failed: `action` completes "could not ...". */
bool fail_on_file(const char *action, const char *path);

/* Between these, public calls are the library's own, and do not name themselves in an error. They nest. */
void error_begin_inner_calls(void);
void error_end_inner_calls(void);

/* Ends a public call: TLF_OK, or the code of the error just set, whose message now starts with `operation`. */
tlf_status conclude(const char *operation, bool succeeded);

/* Ends a public call that was handed a NULL `what`. The error that made it NULL, if there is one, stays. */
tlf_status conclude_null(const char *operation, const char *what);

/* malloc, setting the error if it fails. */
void *host_alloc(size_t bytes);

#endif
