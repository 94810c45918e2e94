/* The devices of all platforms, listed for the whole process. */
#ifndef TILEFIRE_OPENCL_RUNTIME_DEVICES_H
#define TILEFIRE_OPENCL_RUNTIME_DEVICES_H

#include <CL/cl.h>

#include "backend/runtime.h"

typedef struct device {
    tlf_device_info info;
    device_traits traits;
    cl_device_id id;
    char name[256], platform[256], driver[256];
} device;

/* `wanted` is an index, "gpu", "cpu", part of a name, or NULL for the best. `setting` names it in an error. */
const device *device_choose(const char *wanted, const char *setting);

/* Fails unless the library can work on the queue. */
const device *device_of_queue(cl_command_queue queue);

#endif
