/* Lists, and options structs, which may come from a program built against an older or a newer header. */
#ifndef TILEFIRE_API_COMMON_OPTIONS_H
#define TILEFIRE_API_COMMON_OPTIONS_H

#include <tilefire/base.h>

#include "core/error.h"

/* Fails unless the size that a caller's struct starts with can be one. */
bool options_check_size(size_t size);

/* Fills `whole` from `given`, which may be NULL. Fields that the caller does not know are zero, and fields that
 * this library does not know must be. */
bool options_read(void *whole, size_t size, const void *given);

/* Fails unless `count` things, which a message calls `what`, can be at `list`. */
static inline bool check_list(int count, const void *list, const char *what)
{
    if (count < 0)
        return FAIL(TLF_ERROR_VALUE, "the count of %s, %d, is below 0", what, count);
    return list || count == 0 || FAIL(TLF_ERROR_VALUE, "the list of %d %s is NULL", count, what);
}

/* False for a list that check_list refuses. */
bool any_is_null(int count, tlf_array *const *arrays);

#endif
