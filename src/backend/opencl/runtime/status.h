/* OpenCL's error codes as the library's errors. */
#ifndef TILEFIRE_OPENCL_RUNTIME_STATUS_H
#define TILEFIRE_OPENCL_RUNTIME_STATUS_H

#include <CL/cl.h>

#include "core/error.h"

static inline bool cl_out_of_memory(cl_int status)
{
    return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
}

/* Some drivers say this of memory too, though it has other meanings. */
static inline bool cl_may_be_out_of_memory(cl_int status)
{
    return cl_out_of_memory(status) || status == CL_OUT_OF_RESOURCES;
}

/* `action` completes "could not ...". */
static inline bool cl_succeeded(cl_int status, const char *action)
{
    if (cl_out_of_memory(status))
        return FAIL(TLF_ERROR_MEMORY, "could not %s: out of memory (OpenCL error %d)", action, status);
    return status == CL_SUCCESS || FAIL(TLF_ERROR_DEVICE, "could not %s: OpenCL error %d", action, status);
}

/* Keeps the first failure of several calls whose order does not matter. */
static inline void cl_note(cl_int *first, cl_int status)
{
    *first = *first == CL_SUCCESS ? status : *first;
}

#endif
