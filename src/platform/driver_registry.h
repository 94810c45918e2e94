/* Where the system's OpenCL drivers are registered. Paths are UTF-8. */
#ifndef TILEFIRE_PLATFORM_DRIVER_REGISTRY_H
#define TILEFIRE_PLATFORM_DRIVER_REGISTRY_H

enum { DRIVER_PATH_BYTES = 4096 };

/* `source` is the file or variable that names the library, which is empty if that cannot be read. Neither text outlives
 * the call. */
typedef void driver_visitor(const char *library, const char *source);

/* Visits each registration, always in the same order. */
void driver_registry_visit(driver_visitor *visit);

/* The part of that which systems share: the list in OCL_ICD_FILENAMES. */
void driver_registry_visit_variable(driver_visitor *visit, const char *separator);

#endif
