/* Preloaded to make a device one without f64, as Apple's and many of Intel's GPUs are. It says that it has none, a
 * program that names the type does not compile, and a literal such as 0.1 is a float. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <CL/cl.h>

#include "next.h"

enum { MOST_STRINGS = 16 };

static const char PREAMBLE[] = "#undef cl_khr_fp64\n"
                               "#undef __opencl_c_fp64\n"
                               "#define double this_device_has_no_f64\n"
                               "#define double2 double\n"
                               "#define double3 double\n"
                               "#define double4 double\n"
                               "#define double8 double\n"
                               "#define double16 double\n"
                               "#line 1\n";

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret)
{
    cl_int status = NEXT(clGetDeviceInfo)(device, param_name, param_value_size, param_value, param_value_size_ret);
    if (status != CL_SUCCESS || !param_value)
        return status;
    if (param_name == CL_DEVICE_DOUBLE_FP_CONFIG)
        *(cl_device_fp_config *)param_value = 0;
    char *extension = param_name == CL_DEVICE_EXTENSIONS ? strstr(param_value, "cl_khr_fp64") : NULL;
    if (extension)
        memset(extension, ' ', strlen("cl_khr_fp64"));
    return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *errcode_ret)
{
    const char *texts[MOST_STRINGS + 1] = {PREAMBLE};
    size_t sizes[MOST_STRINGS + 1] = {0};
    if (count > MOST_STRINGS)
        abort();
    for (cl_uint i = 0; i < count; i++) {
        texts[i + 1] = strings[i];
        sizes[i + 1] = lengths ? lengths[i] : 0;
    }
    return NEXT(clCreateProgramWithSource)(context, count + 1, texts, sizes, errcode_ret);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list, const char *options,
                      void (*pfn_notify)(cl_program, void *), void *user_data)
{
    char *all;
    if (asprintf(&all, "%s -cl-single-precision-constant", options ? options : "") < 0)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int status = NEXT(clBuildProgram)(program, num_devices, device_list, all, pfn_notify, user_data);
    free(all);
    return status;
}
