/* The OpenCL objects behind the devices, and devices made from the program's own. */
#include <string.h>

#include <tilefire/opencl.h>

#include <af/opencl.h>

#include "common/devices.h"

static cl_device_id active_id(void)
{
    return tlf_opencl_device(call_context());
}

af_err afcl_get_context(cl_context *context, bool retain)
{
    return CALL(PUT(context, tlf_opencl_context(call_context())) &&
                (!retain || clRetainContext(*context) == CL_SUCCESS));
}

af_err afcl_get_queue(cl_command_queue *queue, bool retain)
{
    return CALL(PUT(queue, tlf_opencl_queue(call_context())) &&
                (!retain || clRetainCommandQueue(*queue) == CL_SUCCESS));
}

af_err afcl_get_device_id(cl_device_id *id)
{
    return ANSWER(id, active_id());
}

/* The first device with this id, and with this context unless that is NULL; -1 if there is none. */
static int find(cl_device_id id, cl_context context)
{
    for (int number = 0; number < device_count() && all_well(); number++) {
        const tlf_context *each = context ? device_if_open(number) : device_context(number);
        if (each && tlf_opencl_device(each) == id && (!context || tlf_opencl_context(each) == context))
            return number;
    }
    return -1;
}

static bool check_pair(cl_device_id id, cl_context context)
{
    return CHECK_GIVEN(id && context, "the device or the context");
}

static bool act_on(bool (*action)(int number), cl_device_id id, cl_context context)
{
    int number = find(id, context);
    return CHECK(number >= 0, AF_ERR_DEVICE, "no device has that id%s", context ? " and context" : "") &&
           action(number);
}

af_err afcl_set_device_id(cl_device_id id)
{
    return CALL(CHECK_GIVEN(id, "the device") && act_on(device_activate, id, NULL));
}

af_err afcl_set_device_context(cl_device_id id, cl_context context)
{
    return CALL(check_pair(id, context) && act_on(device_activate, id, context));
}

af_err afcl_delete_device_context(cl_device_id id, cl_context context)
{
    return CALL(check_pair(id, context) && act_on(device_remove, id, context));
}

static tlf_context *open_on(cl_device_id id, cl_context context, cl_command_queue given)
{
    cl_int status = CL_SUCCESS;
    cl_command_queue queue = given ? given : clCreateCommandQueue(context, id, 0, &status);
    if (!CHECK(queue, AF_ERR_RUNTIME, "could not make a queue: OpenCL error %d", status))
        return NULL;
    tlf_context *opened = tlf_opencl_open(queue, NULL);
    if (!given)
        clReleaseCommandQueue(queue);
    if (CHECK(tlf_opencl_device(opened) == id && tlf_opencl_context(opened) == context, AF_ERR_ARG,
              "the queue belongs to another device or context"))
        return opened;
    tlf_close(opened);
    return NULL;
}

af_err afcl_add_device_context(cl_device_id id, cl_context context, cl_command_queue queue)
{
    return CALL(check_pair(id, context) && (find(id, context) >= 0 || device_add(open_on(id, context, queue))));
}

static afcl_device_type type_of_device(const tlf_device_info *info)
{
    return !info          ? AFCL_DEVICE_TYPE_UNKNOWN
           : info->is_gpu ? AFCL_DEVICE_TYPE_GPU
           : info->is_cpu ? AFCL_DEVICE_TYPE_CPU
                          : AFCL_DEVICE_TYPE_ACC;
}

af_err afcl_get_device_type(afcl_device_type *type)
{
    return ANSWER(type, type_of_device(device_info(ACTIVE_DEVICE)));
}

static afcl_platform platform_of(const tlf_device_info *info)
{
    static const char *const NAMES[] = {
        [AFCL_PLATFORM_AMD] = "AMD",         [AFCL_PLATFORM_APPLE] = "Apple",
        [AFCL_PLATFORM_INTEL] = "Intel",     [AFCL_PLATFORM_NVIDIA] = "NVIDIA",
        [AFCL_PLATFORM_BEIGNET] = "Beignet", [AFCL_PLATFORM_POCL] = "Portable Computing"};
    for (int platform = 0; info && platform < COUNT_OF(NAMES); platform++)
        if (strcasestr(info->platform, NAMES[platform]))
            return platform;
    return AFCL_PLATFORM_UNKNOWN;
}

af_err afcl_get_platform(afcl_platform *platform)
{
    return ANSWER(platform, platform_of(device_info(ACTIVE_DEVICE)));
}

/* "OpenCL 3.0 ..." has its version second. The sizes are those that ArrayFire asks its callers for. */
static bool describe(char *name, char *backend, char *platform, char *version)
{
    const tlf_device_info *info =
        CHECK_PLACE(name && backend && platform && version) ? device_info(ACTIVE_DEVICE) : NULL;
    char text[1024] = "";
    if (!info || !CHECK(clGetDeviceInfo(active_id(), CL_DEVICE_VERSION, sizeof text, text, NULL) == CL_SUCCESS,
                        AF_ERR_RUNTIME, "could not read the device's version"))
        return false;
    snprintf(name, 64, "%s", info->name);
    snprintf(backend, 10, "OpenCL");
    snprintf(platform, 64, "%s", info->platform);
    return sscanf(text, "%*s %9s", version) == 1;
}

af_err af_device_info(char *name, char *backend, char *platform, char *version)
{
    return CALL(describe(name, backend, platform, version));
}
