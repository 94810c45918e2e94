/* Errors. Each thread keeps one: that of the first call to fail since the error was last read or cleared. So a check
 * after several calls reports where the trouble began. A call that succeeds or releases something leaves the error
 * alone. The library never prints, aborts or exits. */
#ifndef TILEFIRE_ERROR_H
#define TILEFIRE_ERROR_H

#include <tilefire/base.h>

/* How a call ended. */
typedef enum tlf_status {
    TLF_OK = 0,
    TLF_ERROR_VALUE = 1,  /* a bad argument or setting */
    TLF_ERROR_TYPE = 2,   /* an element type that the operation or the device does not take */
    TLF_ERROR_INDEX = 3,  /* an index or axis out of range */
    TLF_ERROR_MEMORY = 4, /* out of host or device memory, or past the memory limit */
    TLF_ERROR_DEVICE = 5, /* no device, or its driver failed */
    TLF_ERROR_FILE = 6,   /* the system could not read or write a file; errno says why, as does tlf_error_errno */
    TLF_ERROR_LINALG = 7, /* a matrix is singular, is not positive definite, or has no spectrum that can be found */
} tlf_status;

/* What lies behind some statuses, for a caller that treats these cases apart. */
typedef enum tlf_cause {
    TLF_CAUSE_NONE = 0,
    TLF_CAUSE_AXIS = 1,          /* TLF_ERROR_INDEX: what is out of range is an axis */
    TLF_CAUSE_OVERFLOW = 2,      /* TLF_ERROR_VALUE: a number does not fit its type */
    TLF_CAUSE_OTHER_CONTEXT = 3, /* TLF_ERROR_VALUE: a buffer belongs to another OpenCL context */
    TLF_CAUSE_INTERRUPT = 4,     /* TLF_ERROR_DEVICE: the check of tlf_set_interrupt_check ended a wait */
} tlf_cause;

/* Each of these three counts as reading the error, so the next failure replaces it. */
TLF_API tlf_status tlf_error_code(void);
TLF_API tlf_cause tlf_error_cause(void);

/* Names the operation, the bad value and the limit; "" if nothing has failed. The text is valid until this
 * thread's next failure. */
TLF_API const char *tlf_error_message(void);

/* Forgets this thread's error, for a failure that was handled without reading it. */
TLF_API void tlf_error_clear(void);

/* The errno behind a TLF_ERROR_FILE, or else 0. On Windows a program's own errno may not be the library's. */
TLF_API int tlf_error_errno(void);

#endif
