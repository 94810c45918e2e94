/* The cl_mem objects that the program and this library both know, and who holds references to them. ArrayFire's lock is
 * a reference held for the program, so a locked buffer outlives its array. Failures fail the call. */
#ifndef TILEFIRE_COMPAT_LOANS_H
#define TILEFIRE_COMPAT_LOANS_H

#include <tilefire/opencl.h>

#include "common/call.h"

/* The program is given the buffer without a reference. */
bool loan_out(cl_mem memory);

/* An array has retained the program's buffer, so the reference that came with it, if one did, is released. */
bool loan_take_over(cl_mem memory);

/* `holder`, which may be NULL, is kept until the buffer is unlocked. */
bool loan_lock(cl_mem memory, tlf_array *holder);

/* Both take any pointer. The first says whether it was locked. */
bool loan_unlock(cl_mem memory);
bool loan_is_locked(cl_mem memory);

#endif
