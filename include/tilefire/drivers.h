/* The OpenCL drivers that devices come from. */
#ifndef TILEFIRE_DRIVERS_H
#define TILEFIRE_DRIVERS_H

#include <tilefire/error.h>

/* Owned by the library and valid until the process ends. Later versions add fields at the end. */
typedef struct tlf_driver_info {
    const char *library; /* its name or path */
    const char *source;  /* what names it: a file, an environment variable, or "tlf_add_driver" */
    const char *failure; /* why it cannot be used, often in the system's words; NULL if it loaded */
    int platforms;       /* how many it gave; a GPU's driver may give none if it finds no GPU */
} tlf_driver_info;

/* The number of drivers that are registered with the system or were added, whether or not they load. None is no error.
 * A loader may also know of drivers that are registered in places of its own. Their devices are used, but they are not
 * counted here. */
TLF_API int tlf_driver_count(void);

/* NULL if there is no such driver. */
TLF_API const tlf_driver_info *tlf_driver_at(int index);

/* Names the shared library of a driver that is not registered with the system. It is loaded when the devices are next
 * asked for, and its devices are numbered after all that are known by then. So a driver that does not load is no error
 * here: tlf_driver_at tells why. Adding one twice does nothing. */
TLF_API tlf_status tlf_add_driver(const char *library);

#endif
