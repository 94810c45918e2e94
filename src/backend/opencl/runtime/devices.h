/* The devices of all platforms, listed for the whole process. */
#ifndef TILEFIRE_OPENCL_RUNTIME_DEVICES_H
#define TILEFIRE_OPENCL_RUNTIME_DEVICES_H

#include <CL/cl.h>

#include "backend/backend.h"

typedef struct device {
    tlf_device_info info;
    device_traits traits;
    cl_device_id id;
    char name[256], platform[256], driver[256];
} device;

/* `wanted` is an index, "gpu", "cpu", part of a name, or NULL for the best. `setting` names it in an error. */
const device *device_choose(const char *wanted, const char *setting);

const device *device_with_id(cl_device_id id);

#endif
