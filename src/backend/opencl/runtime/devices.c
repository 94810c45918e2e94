#include "backend/opencl/runtime/devices.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "backend/opencl/runtime/drivers.h"
#include "backend/opencl/runtime/status.h"
#include "core/integers.h"
#include "platform/fork.h"
#include "platform/opencl_extensions.h"
#include "platform/process.h"

enum { MAX_DEVICES = 64, NVIDIA_VENDOR_ID = 0x10de };
enum {
    DRIVER_LOCAL_BYTES = 256
}; /* left for what a driver adds to a kernel's own; NVIDIA's has room beyond what it reports */

/* The list only grows, so it is read without the lock. */
static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;
static device devices[MAX_DEVICES];
static atomic_int device_count;
static bool is_complete, forked;
static char idle_platform[256]; /* the name of one that has no device */

#define QUERY(id, what, place) cl_note(&status, clGetDeviceInfo(id, what, sizeof(place), &(place), NULL))

static const char *why_unusable(cl_device_id id, cl_int *first_failure)
{
    cl_bool is_available = CL_FALSE, has_compiler = CL_FALSE;
    char version[256] = "";
    cl_int status = *first_failure;
    QUERY(id, CL_DEVICE_AVAILABLE, is_available);
    QUERY(id, CL_DEVICE_COMPILER_AVAILABLE, has_compiler);
    QUERY(id, CL_DEVICE_VERSION, version);
    *first_failure = status;
    bool is_old = strncmp(version, "OpenCL 1.0", 10) == 0 || strncmp(version, "OpenCL 1.1", 10) == 0;
    return !is_available   ? "is not available"
           : !has_compiler ? "has no compiler"
           : is_old        ? "is older than OpenCL 1.2"
                           : NULL;
}

static cl_int describe(device *found, cl_platform_id platform, cl_device_id id)
{
    cl_device_type type = 0;
    cl_device_fp_config single_precision = 0, double_precision = 0;
    cl_ulong memory = 0, largest_buffer = 0, local_memory = 0;
    cl_uint units = 0, vendor = 0;
    cl_bool shares_memory = CL_TRUE;
    size_t group = 0;
    cl_int status = clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof found->platform, found->platform, NULL);
    const char *unusable = why_unusable(id, &status);
    QUERY(id, CL_DEVICE_TYPE, type);
    QUERY(id, CL_DEVICE_SINGLE_FP_CONFIG, single_precision);
    if (!unusable) /* an old driver may refuse the question */
        QUERY(id, CL_DEVICE_DOUBLE_FP_CONFIG, double_precision);
    if (!unusable && type & CL_DEVICE_TYPE_GPU)
        QUERY(id, CL_DEVICE_HOST_UNIFIED_MEMORY, shares_memory);
    QUERY(id, CL_DEVICE_GLOBAL_MEM_SIZE, memory);
    QUERY(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, largest_buffer);
    QUERY(id, CL_DEVICE_LOCAL_MEM_SIZE, local_memory);
    QUERY(id, CL_DEVICE_MAX_COMPUTE_UNITS, units);
    QUERY(id, CL_DEVICE_VENDOR_ID, vendor);
    QUERY(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, group);
    QUERY(id, CL_DEVICE_NAME, found->name);
    QUERY(id, CL_DRIVER_VERSION, found->driver);

    found->id = id;
    found->info = (tlf_device_info){
        .name = found->name,
        .platform = found->platform,
        .driver = found->driver,
        .memory_bytes = memory,
        .max_array_bytes = largest_buffer,
        .index = (int)(found - devices),
        .compute_units = (int)units,
        .is_gpu = type & CL_DEVICE_TYPE_GPU,
        .is_cpu = type & CL_DEVICE_TYPE_CPU,
        .has_f64 = double_precision != 0,
        .is_discrete = !shares_memory,
        .unusable = unusable,
    };
    bool is_cpu = found->info.is_cpu && !found->info.is_gpu;
    bool is_nvidia = vendor == NVIDIA_VENDOR_ID && strstr(found->platform, "NVIDIA");
    found->traits = (device_traits){
        .gpu_shape = !is_cpu && group >= NARROWEST_GROUP,
        .is_cpu = is_cpu,
        .is_simulator = strstr(found->platform, "Oclgrind") != NULL,
        .has_f64 = found->info.has_f64,
        .has_ptx = is_nvidia,
        .reports_failures = is_nvidia,
        .exact_divide = single_precision & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
        .group_size = (int)floor_pow2(min64((int64_t)group, 256)),
        .compute_units = (int)max64(units, 1),
        .most_programs = 512,
        .large_size = 1 << 17,
        .local_bytes = min64((int64_t)local_memory - (is_nvidia ? 0 : DRIVER_LOCAL_BYTES), 48 << 10),
        .private_bytes = is_cpu ? 256 << 10 : 16 << 10,
        .stream_bytes = 8 << 20,
        .staged_bytes = found->info.is_cpu ? 0 : 4 << 20,
        .blas_reach = INT32_MAX - (1 << 24),
        .cache_bytes = 512 << 20,
    };
    if (found->traits.has_ptx)
        QUERY(id, DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, found->traits.ptx_generation);
    return status;
}

static void note_fork(void)
{
    forked = true;
}

/* PoCL compiles a kernel once for its binary, and again at launches, for the group's size and the grid's. Told not to,
 * it runs what the binary holds, which is as fast. It has only this way to be told. */
static void prepare_process(void)
{
    if (!environment_get("POCL_WORK_GROUP_SPECIALIZATION"))
        environment_set("POCL_WORK_GROUP_SPECIALIZATION", "0");
    around_fork(NULL, NULL, note_fork);
}

static const device *find(cl_device_id id)
{
    for (int i = 0; i < device_count; i++)
        if (devices[i].id == id)
            return &devices[i];
    return NULL;
}

/* Adds the devices that are not yet listed. One that cannot be described is left for the next time. */
static cl_int list_devices(void)
{
    platform_list platforms;
    cl_int status = drivers_list_platforms(&platforms);
    for (int p = 0; p < platforms.count; p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint count = 0;
        cl_int found = clGetDeviceIDs(platforms.ids[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count);
        cl_note(&status, found == CL_DEVICE_NOT_FOUND ? CL_SUCCESS : found);
        if (found != CL_SUCCESS)
            clGetPlatformInfo(platforms.ids[p], CL_PLATFORM_NAME, sizeof idle_platform, idle_platform, NULL);
        for (int i = 0; found == CL_SUCCESS && i < min64(count, MAX_DEVICES) && device_count < MAX_DEVICES; i++) {
            if (find(ids[i]))
                continue;
            cl_int described = describe(&devices[device_count], platforms.ids[p], ids[i]);
            device_count += described == CL_SUCCESS;
            cl_note(&status, described);
        }
    }
    return status;
}

bool process_is_forked(void)
{
    return forked;
}

bool backend_usable(void)
{
    return !forked || FAIL(TLF_ERROR_DEVICE, "OpenCL does not work in the child of a fork; start a new program, "
                                             "or fork before the first call");
}

/* Adds each driver that did not load, and why, or that found nothing to drive. */
static void refuse_with_failures(const char *problem)
{
    char failures[3072] = "";
    for (int i = 0; i < drivers_tried(); i++) {
        const tlf_driver_info *driver = drivers_tried_at(i);
        size_t used = strlen(failures);
        if (driver->failure)
            snprintf(failures + used, sizeof failures - used, "; the driver \"%s\", named by %s, did not load: %s",
                     driver->library, driver->source, driver->failure);
        else if (driver->platforms == 0)
            snprintf(failures + used, sizeof failures - used,
                     "; the driver \"%s\" is installed but finds no GPU; check that you may use it, and in a container "
                     "that it was passed in",
                     driver->library);
    }
    error_set(TLF_ERROR_DEVICE, "%s%s", problem, failures);
}

#define CPU_DRIVERS "(Debian and Ubuntu: apt install pocl-opencl-icd; Python on x86-64: the extra tilefire[cpu])"

static void explain_absence(cl_int status)
{
    char action[sizeof idle_platform + 32];
    snprintf(action, sizeof action, "list the devices of %s", *idle_platform ? idle_platform : "a driver");
    if (!cl_succeeded(status, action))
        return;
    char problem[512] = "there is no OpenCL device; install your GPU's OpenCL driver, or one for the CPU " CPU_DRIVERS;
    if (strstr(idle_platform, "Portable Computing"))
        snprintf(problem, sizeof problem,
                 "PoCL is installed but offers no device, as happens when it cannot write its cache "
                 "under the home folder; set POCL_CACHE_DIR to a folder that you can write to");
    else if (*idle_platform)
        snprintf(problem, sizeof problem,
                 "the OpenCL driver \"%s\" is installed but finds no device; check that you may use "
                 "the GPU, or install a driver for the CPU " CPU_DRIVERS,
                 idle_platform);
    refuse_with_failures(problem);
}

static cl_int complete_list(void)
{
    static pthread_once_t preparing = PTHREAD_ONCE_INIT;
    pthread_once(&preparing, prepare_process);
    pthread_mutex_lock(&listing);
    cl_int status = is_complete ? CL_SUCCESS : list_devices();
    is_complete = status == CL_SUCCESS;
    pthread_mutex_unlock(&listing);
    return status;
}

int devices_count(void)
{
    if (forked)
        return device_count || backend_usable() ? device_count : 0;
    cl_int status = complete_list();
    if (device_count == 0)
        explain_absence(status);
    return device_count;
}

/* The drivers are still worth listing if a device could not be. */
bool devices_count_drivers(int *count)
{
    cl_int status = forked ? CL_SUCCESS : complete_list();
    *count = drivers_tried();
    return *count > 0 || cl_succeeded(status, "list the drivers");
}

const tlf_driver_info *devices_driver_at(int index)
{
    int count;
    if (!devices_count_drivers(&count))
        return NULL;
    if (index < 0 || index >= count)
        return FAIL_NULL(TLF_ERROR_INDEX, "there is no driver %d among %d", index, count);
    return drivers_tried_at(index);
}

bool devices_add_driver(const char *library)
{
    if (!backend_usable())
        return false;
    pthread_mutex_lock(&listing);
    bool is_added = drivers_add(library);
    is_complete = false;
    pthread_mutex_unlock(&listing);
    return is_added;
}

const tlf_device_info *devices_at(int index)
{
    if (devices_count() == 0)
        return NULL;
    if (index < 0 || index >= device_count)
        return FAIL_NULL(TLF_ERROR_INDEX, "device %d is outside 0 to %d", index, device_count - 1);
    return &devices[index].info;
}

static const device *device_with_id(cl_device_id id)
{
    const device *found = devices_count() ? find(id) : NULL;
    if (found && found->info.unusable)
        return FAIL_NULL(TLF_ERROR_DEVICE, "the queue's device, %s, %s", found->name, found->info.unusable);
    if (found || device_count == 0)
        return found;
    return FAIL_NULL(TLF_ERROR_VALUE, "the queue's device is not one that a platform lists; a sub-device will not do");
}

const device *device_of_queue(cl_command_queue queue)
{
    cl_device_id id = NULL;
    cl_command_queue_properties properties = 0;
    if (!queue)
        return FAIL_NULL(TLF_ERROR_VALUE, "the queue is NULL");
    if (!backend_usable())
        return NULL;
    cl_int status = clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, NULL);
    cl_note(&status, clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    if (!cl_succeeded(status, "query the queue"))
        return NULL;
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return FAIL_NULL(TLF_ERROR_VALUE, "the queue runs out of order, and must run in order");
    return device_with_id(id);
}

static bool matches(const tlf_device_info *info, const char *wanted)
{
    if (!wanted)
        return true;
    if (wanted[strspn(wanted, "0123456789")] == '\0' && strtol(wanted, NULL, 10) < MAX_DEVICES)
        return strtol(wanted, NULL, 10) == info->index; /* a larger number is a model's, as in "4090" */
    if (strcasecmp(wanted, "gpu") == 0)
        return info->is_gpu;
    if (strcasecmp(wanted, "cpu") == 0)
        return info->is_cpu;
    for (const char *part = info->name; *part; part++)
        if (strncasecmp(part, wanted, strlen(wanted)) == 0)
            return true;
    return false;
}

/* Compute units compare only devices of one kind: an integrated GPU may count more than a card does. */
static bool is_better(const tlf_device_info *a, const tlf_device_info *b)
{
    int lead = (a->is_gpu + a->is_discrete) - (b->is_gpu + b->is_discrete);
    return lead ? lead > 0 : a->compute_units > b->compute_units;
}

static const device *refuse_choice(const char *wanted, const char *setting, bool has_match)
{
    char list[1024] = "";
    for (int i = 0; i < device_count; i++) {
        size_t used = strlen(list);
        const char *unusable = devices[i].info.unusable;
        snprintf(list + used, sizeof list - used, "%s%d (%.200s%s%s)", i ? ", " : "", i, devices[i].name,
                 unusable ? ", which " : "", unusable ? unusable : "");
    }
    if (!wanted)
        return FAIL_NULL(TLF_ERROR_DEVICE, "no OpenCL device can be used; there are: %s", list);
    return FAIL_NULL(has_match ? TLF_ERROR_DEVICE : TLF_ERROR_VALUE, "%s \"%.200s\" matches no device%s; there are: %s",
                     setting, wanted, has_match ? " that can be used" : "", list);
}

const device *device_choose(const char *wanted, const char *setting)
{
    if (!backend_usable() || devices_count() == 0)
        return NULL;
    const device *best = NULL;
    bool has_match = false;
    for (const device *next = devices; next < devices + device_count; next++) {
        if (!matches(&next->info, wanted))
            continue;
        has_match = true;
        if (!next->info.unusable && (!best || is_better(&next->info, &best->info)))
            best = next;
    }
    return best ? best : refuse_choice(wanted, setting, has_match);
}
