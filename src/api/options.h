/* Options structs, which may come from a program built against an older or a newer header. */
#ifndef TILEFIRE_API_OPTIONS_H
#define TILEFIRE_API_OPTIONS_H

#include <tilefire/base.h>

/* Fails unless the size that a caller's struct starts with can be one. */
bool options_check_size(size_t size);

/* Fills `whole` from `given`, which may be NULL. Fields that the caller does not know are zero, and fields that
 * this library does not know must be. */
bool options_read(void *whole, size_t size, const void *given);

#endif
