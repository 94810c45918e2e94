/* Loading a shared library while the program runs. Paths are UTF-8. */
#ifndef TILEFIRE_PLATFORM_SHARED_LIBRARY_H
#define TILEFIRE_PLATFORM_SHARED_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

/* It stays loaded. If it cannot be, this gives NULL, and writes the system's reason to `why`, which has `room` bytes.
 */
void *shared_library_open(const char *name, char *why, size_t room);

bool shared_library_is_loaded(const char *name);

/* NULL if the library has no such symbol. */
void *shared_library_find(void *library, const char *symbol);

#endif
