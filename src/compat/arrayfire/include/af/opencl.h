/* For programs that call OpenCL themselves. Each function acts on the thread's active device. */
#ifndef TILEFIRE_AF_OPENCL_H
#define TILEFIRE_AF_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <arrayfire.h>

typedef enum afcl_device_type {
    AFCL_DEVICE_TYPE_UNKNOWN = -1,
    AFCL_DEVICE_TYPE_CPU = 2,
    AFCL_DEVICE_TYPE_GPU = 4,
    AFCL_DEVICE_TYPE_ACC = 8,
} afcl_device_type;

typedef enum afcl_platform {
    AFCL_PLATFORM_UNKNOWN = -1,
    AFCL_PLATFORM_AMD = 0,
    AFCL_PLATFORM_APPLE = 1,
    AFCL_PLATFORM_INTEL = 2,
    AFCL_PLATFORM_NVIDIA = 3,
    AFCL_PLATFORM_BEIGNET = 4,
    AFCL_PLATFORM_POCL = 5,
} afcl_platform;

/* With `retain`, the caller releases the object. */
AFAPI af_err afcl_get_context(cl_context *context, bool retain);
AFAPI af_err afcl_get_queue(cl_command_queue *queue, bool retain);

AFAPI af_err afcl_get_device_id(cl_device_id *id);
AFAPI af_err afcl_get_device_type(afcl_device_type *type);
AFAPI af_err afcl_get_platform(afcl_platform *platform);

/* These make a device the active one. */
AFAPI af_err afcl_set_device_id(cl_device_id id);
AFAPI af_err afcl_set_device_context(cl_device_id id, cl_context context);

/* A new device, with the next number, on the program's objects, which it retains. The queue runs in order, or is NULL
 * to have one made. Arrays outlive the deletion of their device; no other thread may be using it then. */
AFAPI af_err afcl_add_device_context(cl_device_id id, cl_context context, cl_command_queue queue);
AFAPI af_err afcl_delete_device_context(cl_device_id id, cl_context context);

#endif
