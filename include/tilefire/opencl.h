/* For programs that call OpenCL themselves. The only header with OpenCL types; tilefire.h leaves it out. */
#ifndef TILEFIRE_OPENCL_H
#define TILEFIRE_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <tilefire/base.h>

/* Borrowed from the context, and valid as long as it is. All its work goes through this one in-order queue. */
TLF_API cl_device_id tlf_opencl_device(const tlf_context *context);
TLF_API cl_context tlf_opencl_context(const tlf_context *context);
TLF_API cl_command_queue tlf_opencl_queue(const tlf_context *context);

#endif
