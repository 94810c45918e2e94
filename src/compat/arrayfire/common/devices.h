/* ArrayFire's numbered devices, and each thread's active one. Device 0 is Tilefire's default, the machine's others
 * follow, and then those that the program adds. Each is opened at its first use. Failures fail the call. */
#ifndef TILEFIRE_COMPAT_DEVICES_H
#define TILEFIRE_COMPAT_DEVICES_H

#include "common/call.h"

enum { ACTIVE_DEVICE = -1 };

int device_count(void);
const tlf_device_info *device_info(int number);
tlf_context *device_context(int number);
tlf_context *device_if_open(int number);

/* -1 if it has been removed. */
int device_of(const tlf_context *context);

int device_active(void);
bool device_activate(int number);

/* Takes over the context, which may be NULL, even if it fails. */
bool device_add(tlf_context *context);

/* Only one that was added. Those after it move down. */
bool device_remove(int number);

/* For the devices that are open, and those to come. */
bool devices_set_cache_dir(const char *folder);

#endif
