/* Preloaded to make a device seem to be one of AMD's GPUs. It saves the text of each program in the folder that
 * TILEFIRE_TEST_SOURCES names, as 0.cl, 1.cl and so on. From the time that TILEFIRE_TEST_IDLE is set, it builds and
 * launches nothing, and every read gives zeros. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <CL/cl.h>

#include "next.h"

enum { GROUP = 256, LOCAL_BYTES = 64 << 10, COMPUTE_UNITS = 104, AMD_VENDOR_ID = 0x1002 };

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret)
{
    cl_int status = NEXT(clGetDeviceInfo)(device, param_name, param_value_size, param_value, param_value_size_ret);
    if (status != CL_SUCCESS || !param_value)
        return status;
    if (param_name == CL_DEVICE_TYPE)
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    else if (param_name == CL_DEVICE_VENDOR_ID)
        *(cl_uint *)param_value = AMD_VENDOR_ID;
    else if (param_name == CL_DEVICE_MAX_COMPUTE_UNITS)
        *(cl_uint *)param_value = COMPUTE_UNITS;
    else if (param_name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        *(size_t *)param_value = GROUP;
    else if (param_name == CL_DEVICE_LOCAL_MEM_SIZE)
        *(cl_ulong *)param_value = LOCAL_BYTES;
    return status;
}

static bool is_idle(void)
{
    return getenv("TILEFIRE_TEST_IDLE") != NULL;
}

static void *some_object(cl_int *status)
{
    static char object;
    if (status)
        *status = CL_SUCCESS;
    return &object;
}

/* The library gives one string, which ends in a zero. */
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *errcode_ret)
{
    static int saved;
    const char *folder = getenv("TILEFIRE_TEST_SOURCES");
    char path[4096];
    if (!folder || count != 1 || lengths)
        abort();
    snprintf(path, sizeof path, "%s/%d.cl", folder, saved++);
    FILE *file = fopen(path, "we");
    if (!file || fputs(strings[0], file) < 0 || fclose(file) != 0)
        abort();
    return is_idle() ? some_object(errcode_ret)
                     : NEXT(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list, const char *options,
                      void (*pfn_notify)(cl_program, void *), void *user_data)
{
    return is_idle() ? CL_SUCCESS
                     : NEXT(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
    return is_idle() ? some_object(errcode_ret) : NEXT(clCreateKernel)(program, kernel_name, errcode_ret);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name,
                                size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
    (void)kernel, (void)device, (void)param_value_size, (void)param_value_size_ret;
    if (param_name != CL_KERNEL_WORK_GROUP_SIZE)
        return CL_INVALID_VALUE;
    *(size_t *)param_value = GROUP;
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    return is_idle() ? CL_SUCCESS : NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    if (is_idle())
        return NEXT(clEnqueueMarkerWithWaitList)(command_queue, num_events_in_wait_list, event_wait_list, event);
    return NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                                        local_work_size, num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read, size_t offset,
                           size_t size, void *ptr, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    if (!is_idle())
        return NEXT(clEnqueueReadBuffer)(command_queue, buffer, blocking_read, offset, size, ptr,
                                         num_events_in_wait_list, event_wait_list, event);
    memset(ptr, 0, size);
    return NEXT(clEnqueueMarkerWithWaitList)(command_queue, num_events_in_wait_list, event_wait_list, event);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    return is_idle() ? CL_SUCCESS : NEXT(clReleaseKernel)(kernel);
}

cl_int clReleaseProgram(cl_program program)
{
    return is_idle() ? CL_SUCCESS : NEXT(clReleaseProgram)(program);
}
