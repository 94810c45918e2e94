/* Loaders differ in where they look for drivers, and the one that is linked may be a copy that came in a package. But
 * every OpenCL object starts with its driver's table of functions, so that loader can call a platform whoever found it.
 * The platforms are therefore those of the system's loader, in its order, then any others of the linked loader, and
 * then any others of the drivers that are registered or were added. */
#include "backend/opencl/runtime/drivers.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "backend/opencl/runtime/status.h"
#include "core/integers.h"
#include "platform/driver_registry.h"
#include "platform/library_names.h"
#include "platform/opencl_extensions.h"
#include "platform/shared_library.h"

enum { MAX_DRIVERS = 48, MAX_ADDED = 8 };

typedef cl_int CL_API_CALL platform_lister(cl_uint room, cl_platform_id *ids, cl_uint *count);
typedef void *CL_API_CALL extension_finder(const char *name);
typedef cl_int CL_API_CALL table_setter(cl_platform_id platform, void *table);

typedef struct driver {
    tlf_driver_info info;
    char library[DRIVER_PATH_BYTES], source[DRIVER_PATH_BYTES], failure[1024];
} driver;

static driver drivers[MAX_DRIVERS + MAX_ADDED];
static atomic_int driver_count;
static char added[MAX_ADDED][DRIVER_PATH_BYTES];
static int added_count, added_tried;
static platform_list known;
static bool has_searched, is_simulated;

static cl_int ask(platform_lister *list, platform_list *found)
{
    cl_uint count = 0;
    cl_int status = list(MAX_PLATFORMS, found->ids, &count);
    found->count = status == CL_SUCCESS ? (int)min64(count, MAX_PLATFORMS) : 0;
    return status == PLATFORM_NOT_FOUND_KHR ? CL_SUCCESS : status;
}

static cl_int ask_loader(platform_lister *list, platform_list *found)
{
    lent_variable names;
    if (!driver_registry_lend_variable(&names))
        return CL_OUT_OF_HOST_MEMORY;
    cl_int status = ask(list, found);
    driver_registry_take_back(&names);
    return status;
}

static void keep(cl_platform_id platform)
{
    for (int i = 0; i < known.count; i++)
        if (known.ids[i] == platform)
            return;
    if (known.count < MAX_PLATFORMS)
        known.ids[known.count++] = platform;
}

/* Gives the number of its platforms, or fills in its failure. */
static int load(driver *entry)
{
    void *library = shared_library_open(entry->library, entry->failure, sizeof entry->failure);
    if (!library)
        return 0;
    extension_finder *find = (extension_finder *)shared_library_find(library, "clGetExtensionFunctionAddress");
    platform_lister *list = find ? (platform_lister *)find("clIcdGetPlatformIDsKHR") : NULL;
    platform_list found = {0};
    cl_int status = list ? ask(list, &found) : CL_SUCCESS;
    if (!list)
        snprintf(entry->failure, sizeof entry->failure, "the library is not an OpenCL driver");
    else if (status != CL_SUCCESS)
        snprintf(entry->failure, sizeof entry->failure, "it could not list its platforms: OpenCL error %d", status);

    /* With version 2 of cl_khr_icd, a loader calls through a second table, which follows the first in every object. An
     * older loader does not set it, and then a newer one, such as PyOpenCL's, would crash on our objects. */
    table_setter *set_table = found.count ? (table_setter *)find("clIcdSetPlatformDispatchDataKHR") : NULL;
    for (int i = 0; i < found.count; i++) {
        void *const *tables = (void *const *)found.ids[i];
        keep(found.ids[i]);
        if (set_table && !tables[1])
            set_table(found.ids[i], tables[0]);
    }
    return found.count;
}

static void try_driver(const char *library, const char *source)
{
    driver *entry = &drivers[driver_count];
    int platforms = 0;
    snprintf(entry->library, sizeof entry->library, "%.*s", DRIVER_PATH_BYTES - 1, library);
    snprintf(entry->source, sizeof entry->source, "%s", source);
    if (is_simulated)
        snprintf(entry->failure, sizeof entry->failure, "Oclgrind stands in for every driver");
    else if (!*library)
        snprintf(entry->failure, sizeof entry->failure, "the registration is empty, or cannot be read");
    else if (strstr(library, "libintelocl") && strchr(library, ' ')) /* it cuts its own path there, to find its parts */
        snprintf(entry->failure, sizeof entry->failure, "Intel's driver cannot start from a path with a space in it");
    else
        platforms = load(entry);
    entry->info = (tlf_driver_info){entry->library, entry->source, *entry->failure ? entry->failure : NULL, platforms};
    driver_count++;
}

static void try_registered(const char *library, const char *source)
{
    if (driver_count < MAX_DRIVERS)
        try_driver(library, source);
}

/* Oclgrind takes the linked loader's place, and can call no platform but its own. */
static cl_int note_simulator(const platform_list *linked)
{
    char name[256] = "";
    cl_int status =
        linked->count == 1 ? clGetPlatformInfo(linked->ids[0], CL_PLATFORM_NAME, sizeof name, name, NULL) : CL_SUCCESS;
    is_simulated = strcmp(name, "Oclgrind") == 0;
    return status;
}

static cl_int ask_system_loader(platform_list *found)
{
    char why[256];
    void *loader = shared_library_open(SYSTEM_LOADER_NAME, why, sizeof why);
    platform_lister *list = loader ? (platform_lister *)shared_library_find(loader, "clGetPlatformIDs") : NULL;
    cl_int status = list ? ask_loader(list, found) : CL_SUCCESS;
    return cl_out_of_memory(status) ? status : CL_SUCCESS; /* the other ways may still find its drivers */
}

static cl_int search(void)
{
    platform_list linked = {0}, of_system = {0};
    cl_int status = ask_loader(clGetPlatformIDs, &linked);
    cl_note(&status, note_simulator(&linked));
    if (status == CL_SUCCESS && !is_simulated)
        status = ask_system_loader(&of_system);
    if (status != CL_SUCCESS)
        return status;
    for (int i = 0; i < of_system.count; i++)
        keep(of_system.ids[i]);
    for (int i = 0; i < linked.count; i++)
        keep(linked.ids[i]);
    driver_registry_visit(try_registered);
    return CL_SUCCESS;
}

cl_int drivers_list_platforms(platform_list *platforms)
{
    cl_int status = has_searched ? CL_SUCCESS : search();
    has_searched = status == CL_SUCCESS;
    while (has_searched && added_tried < added_count)
        try_driver(added[added_tried++], "tlf_add_driver");
    *platforms = known;
    return status;
}

bool drivers_add(const char *library)
{
    if (!*library || strlen(library) >= DRIVER_PATH_BYTES)
        return FAIL(TLF_ERROR_VALUE, "the library's name must have 1 to %d bytes", DRIVER_PATH_BYTES - 1);
    for (int i = 0; i < added_count; i++)
        if (strcmp(added[i], library) == 0)
            return true;
    if (added_count == MAX_ADDED)
        return FAIL(TLF_ERROR_VALUE, "no more than %d drivers can be added", MAX_ADDED);
    snprintf(added[added_count++], DRIVER_PATH_BYTES, "%s", library);
    return true;
}

int drivers_tried(void)
{
    return driver_count;
}

const tlf_driver_info *drivers_tried_at(int index)
{
    return &drivers[index].info;
}
