/* Where the system's OpenCL drivers are registered. Paths are UTF-8. */
#ifndef TILEFIRE_PLATFORM_DRIVER_REGISTRY_H
#define TILEFIRE_PLATFORM_DRIVER_REGISTRY_H

#include <stdbool.h>

enum { DRIVER_PATH_BYTES = 4096 };

/* `source` is the file or variable that names the library, which is empty if that cannot be read. Neither text outlives
 * the call. */
typedef void driver_visitor(const char *library, const char *source);

/* Visits each registration, always in the same order. */
void driver_registry_visit(driver_visitor *visit);

/* The part of that which systems share: the list in OCL_ICD_FILENAMES. */
void driver_registry_visit_variable(driver_visitor *visit, const char *separator);

/* These two go around a call of a loader. Khronos's takes an empty entry of that list for the program itself, and waits
 * for itself for ever. It also splits the list where it lies, which would hide all but the first driver from the next
 * loader, and from any process that this one starts. Lending fails if there is no memory. */
typedef struct lent_variable {
    char *value, *original;
} lent_variable;

bool driver_registry_lend_variable(lent_variable *lent);
void driver_registry_take_back(lent_variable *lent);

#endif
