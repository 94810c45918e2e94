/* The caller's own OpenCL objects and host memory. */
#include "backend/foreign.h"

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"

enum {
    PACK_ALIGNMENT = 16,  /* kernels load this much at once from an aligned place */
    HOST_ALIGNMENT = 128, /* what CPU drivers ask of memory that they are to use in place */
};

buffer *buffer_of_handle(tlf_context *context, cl_mem handle)
{
    cl_mem_object_type type = 0;
    cl_context owner = NULL;
    cl_mem_flags flags = 0;
    size_t bytes = 0;
    void *host = NULL;
    if (!handle)
        return FAIL_NULL(TLF_ERROR_VALUE, "the buffer is NULL");
    if (!backend_usable())
        return NULL;
    cl_int status = clGetMemObjectInfo(handle, CL_MEM_TYPE, sizeof type, &type, NULL);
    cl_note(&status, clGetMemObjectInfo(handle, CL_MEM_CONTEXT, sizeof(cl_context), &owner, NULL));
    cl_note(&status, clGetMemObjectInfo(handle, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    cl_note(&status, clGetMemObjectInfo(handle, CL_MEM_SIZE, sizeof bytes, &bytes, NULL));
    cl_note(&status, clGetMemObjectInfo(handle, CL_MEM_HOST_PTR, sizeof host, &host, NULL));
    if (!cl_succeeded(status, "query the buffer"))
        return NULL;

    if (owner != context->cl)
        return FAIL_NULL(ERROR_OTHER_CONTEXT, "the buffer belongs to another OpenCL context");
    const char *fault = type != CL_MEM_OBJECT_BUFFER       ? "is an image"
                        : flags & CL_MEM_WRITE_ONLY        ? "is write-only"
                        : (uintptr_t)host % PACK_ALIGNMENT ? "uses host memory that is not aligned to 16 bytes"
                                                           : NULL;
    if (fault)
        return FAIL_NULL(TLF_ERROR_VALUE, "the buffer %s", fault);
    clRetainMemObject(handle);
    buffer *memory = pool_adopt(handle, (int64_t)bytes);
    if (memory) {
        memory->read_only = flags & CL_MEM_READ_ONLY;
        memory->is_loosely_aligned = (uintptr_t)host % HOST_ALIGNMENT != 0;
    }
    return memory;
}

buffer *buffer_of_host(tlf_context *context, void *data, int64_t bytes, int64_t *lead)
{
    if (!context_traits(context)->is_cpu)
        return FAIL_NULL(TLF_ERROR_DEVICE, "%s is not a CPU, and cannot use host memory in place; copy it instead",
                         context_device(context)->name);
    if (!backend_usable())
        return NULL;
    cl_int status;
    *lead = (int64_t)((uintptr_t)data % HOST_ALIGNMENT);
    cl_mem handle =
        clCreateBuffer(context->cl, CL_MEM_USE_HOST_PTR, (size_t)(*lead + bytes), (char *)data - *lead, &status);
    buffer *memory = cl_succeeded(status, "share the host's memory") ? pool_adopt(handle, *lead + bytes) : NULL;
    if (memory)
        memory->of_host = true;
    return memory;
}

cl_device_id tlf_opencl_device(const tlf_context *context)
{
    return context ? context->settings.device->id : NULL;
}

cl_context tlf_opencl_context(const tlf_context *context)
{
    return context ? context->cl : NULL;
}

cl_command_queue tlf_opencl_queue(const tlf_context *context)
{
    return context ? context->queue : NULL;
}
