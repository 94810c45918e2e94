/* Errors. Each thread has one code and one message; a call that fails sets them, and one that succeeds or
 * releases something leaves them alone. The library never prints, aborts or exits. */
#ifndef TILEFIRE_ERROR_H
#define TILEFIRE_ERROR_H

#include <tilefire/base.h>

typedef enum tlf_status {
    TLF_OK = 0,
    TLF_ERROR_VALUE = 1,  /* a bad argument or setting */
    TLF_ERROR_TYPE = 2,   /* an element type that the operation or the device does not take */
    TLF_ERROR_INDEX = 3,  /* an index or axis out of range */
    TLF_ERROR_MEMORY = 4, /* out of host or device memory, or past the memory limit */
    TLF_ERROR_DEVICE = 5, /* no device, or its driver failed */
    TLF_ERROR_FILE = 6,   /* the system could not read or write a file; errno says why */
} tlf_status;

TLF_API tlf_status tlf_error_code(void);

/* Names the operation, the bad value and the limit; "" if nothing has failed. The text is valid until this
 * thread's next failure. */
TLF_API const char *tlf_error_message(void);

TLF_API void tlf_error_clear(void);

#endif
