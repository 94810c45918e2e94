#include "backend/user_kernel.h"

#include <inttypes.h>
#include <stdlib.h>

#include "backend/opencl/compiler/signatures.h"
#include "backend/opencl/launch/launch.h"
#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "core/source_text.h"

#define KPARAM_AXES USER_AXES /* with all 16, three arrays would fill the arguments that some devices have */
#include "backend/opencl/compiler/program.h"
#include "kernels/common/kparam.h"

static const kernel_files PLAIN = {"source", .texts = {embedded_kparam_h, embedded_user_kparam_cl}};
static const kernel_files WITH_COLLECTIVES = {"source",
                                              .texts = {embedded_kparam_h, embedded_user_kparam_cl, embedded_types_cl,
                                                        embedded_collectives_cl, embedded_collectives_builtin_cl}};

struct tlf_kernel {
    tlf_context *context;
    char name[256];
    program *built;
    const kernel_parameter *parameters; /* the program's */
    int parameter_count;
    size_t required[GRID_AXES]; /* zeros if any group will do */
    cl_ulong own_local_bytes;

    pthread_mutex_t lock; /* over the rest */
    cl_kernel handle;
    kernel_grid last_grid;
};

static cl_device_id device_of(const tlf_kernel *kernel)
{
    return kernel->context->settings.device->id;
}

static program *build_program(tlf_context *context, const char *source, bool wants_collectives, int define_count,
                              const tlf_define *defines)
{
    text_stream stream;
    if (text_open(&stream)) {
        fputs("#pragma OPENCL FP_CONTRACT DEFAULT\n#line 1 \"defines\"\n", stream.out);
        for (const tlf_define *d = defines; d < defines + define_count; d++)
            fprintf(stream.out, "#define %s %s\n", d->name, d->value ? d->value : "1");
        source_text_write(stream.out, "source", source);
    }
    char *text = text_close(&stream);
    if (!text)
        return NULL;

    launch call;
    launch_begin(&call, context, wants_collectives ? &WITH_COLLECTIVES : &PLAIN, 0, 0);
    launch_define(&call, "KPARAM_AXES", USER_AXES);
    call.variant.has_no_base = !wants_collectives; /* its names would only get in the way */
    call.variant.is_described = true;
    variant_set_texts(&call.variant, "", text);
    program *built = backend_usable() ? program_require(context->programs, &call.variant) : NULL;
    free(text);
    return built;
}

static bool create_handle(tlf_kernel *kernel, cl_program built)
{
    cl_int status;
    kernel->handle = clCreateKernel(built, kernel->name, &status);
    if (status == CL_INVALID_KERNEL_NAME) {
        char renamed[sizeof RENAMED + sizeof kernel->name];
        snprintf(renamed, sizeof renamed, RENAMED "%s", kernel->name);
        kernel->handle = clCreateKernel(built, renamed, &status);
    }
    if (status == CL_INVALID_KERNEL_NAME) {
        char names[1024] = "";
        cl_uint count = 0;
        clCreateKernelsInProgram(built, 0, NULL, &count);
        if (count > 0) /* NVIDIA's driver crashes on an empty list */
            clGetProgramInfo(built, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL);
        return FAIL(TLF_ERROR_VALUE, "the source has no kernel \"%s\"%s%s", kernel->name, *names ? ", only " : "",
                    names);
    }
    if (!cl_succeeded(status, "create a kernel"))
        return false;
    cl_note(&status, clGetKernelWorkGroupInfo(kernel->handle, device_of(kernel), CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                              sizeof kernel->required, kernel->required, NULL));
    cl_note(&status, clGetKernelWorkGroupInfo(kernel->handle, device_of(kernel), CL_KERNEL_LOCAL_MEM_SIZE,
                                              sizeof kernel->own_local_bytes, &kernel->own_local_bytes, NULL));
    return cl_succeeded(status, "query a kernel");
}

tlf_kernel *kernel_build(tlf_context *context, const char *source, bool wants_collectives, const char *name,
                         int define_count, const tlf_define *defines)
{
    program *built = build_program(context, source, wants_collectives, define_count, defines);
    tlf_kernel *kernel = built ? host_alloc(sizeof *kernel) : NULL;
    if (!kernel) {
        if (built)
            program_release(context->programs, built);
        return NULL;
    }
    *kernel = (tlf_kernel){.context = context_retain(context), .built = built, .lock = PTHREAD_MUTEX_INITIALIZER};
    snprintf(kernel->name, sizeof kernel->name, "%s", name);
    kernel->parameters = signatures_find(built->signatures, name, &kernel->parameter_count);
    if (create_handle(kernel, built->handle) && kernel_check_local(kernel, 0))
        return kernel;
    kernel_free(kernel);
    return NULL;
}

void kernel_free(tlf_kernel *kernel)
{
    if (kernel->handle && !process_is_forked())
        clReleaseKernel(kernel->handle);
    if (!process_is_forked())
        program_release(kernel->context->programs, kernel->built);
    pthread_mutex_destroy(&kernel->lock);
    context_release(kernel->context);
    free(kernel);
}

tlf_context *kernel_context(const tlf_kernel *kernel)
{
    return kernel->context;
}

const char *kernel_name(const tlf_kernel *kernel)
{
    return kernel->name;
}

const kernel_parameter *kernel_parameters(const tlf_kernel *kernel, int *count)
{
    *count = kernel->parameter_count;
    return kernel->parameters;
}

/* NVIDIA understates what a kernel can take, so the limits are the device's; a launch reports the kernel's own. */
static bool check_group(const tlf_kernel *kernel, const kernel_grid *grid)
{
    size_t most = 0, sides[16] = {0}, items = 1;
    cl_int status = clGetDeviceInfo(device_of(kernel), CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof most, &most, NULL);
    cl_note(&status, clGetDeviceInfo(device_of(kernel), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    if (!cl_succeeded(status, "query the device"))
        return false;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        size_t side = grid->group[axis];
        if (side > sides[axis])
            return FAIL(TLF_ERROR_VALUE, "a group of %zu in dimension %d is more than the device's %zu", side, axis,
                        sides[axis]);
        if (kernel->required[0] && side != kernel->required[axis])
            return FAIL(TLF_ERROR_VALUE, "the group has %zu in dimension %d, and %s requires %zu", side, axis,
                        kernel->name, kernel->required[axis]);
        items *= side;
    }
    if (items > most)
        return FAIL(TLF_ERROR_VALUE, "a group of %zu items is more than the device's %zu", items, most);
    for (int axis = 0; axis < GRID_AXES; axis++)
        if (grid->items[axis] % grid->group[axis])
            return FAIL(TLF_ERROR_VALUE, "the grid's %zu in dimension %d is not a multiple of the group's %zu",
                        grid->items[axis], axis, grid->group[axis]);
    return true;
}

bool kernel_plan_grid(kernel_grid *out, const tlf_kernel *kernel, int rank, const int64_t *grid, const int64_t *group)
{
    shape dims;
    if (rank < 1 || rank > GRID_AXES)
        return FAIL(TLF_ERROR_VALUE, "the grid has %d dimensions, and 1 to %d are taken", rank, GRID_AXES);
    if (!backend_usable() || !shape_read(&dims, rank, grid) || !shape_check(&dims))
        return false;
    out->rank = (size_t)rank;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        if (group && axis < rank && group[axis] < 1)
            return FAIL(TLF_ERROR_VALUE, "the group's %" PRId64 " in dimension %d is below 1", group[axis], axis);
        out->items[axis] = axis < rank ? (size_t)grid[axis] : 1;
        out->group[axis] = !group ? kernel->required[axis] : axis < rank ? (size_t)group[axis] : 1;
    }
    return !out->group[0] || check_group(kernel, out);
}

bool kernel_check_local(const tlf_kernel *kernel, int64_t bytes)
{
    cl_ulong most = 0, wanted = kernel->own_local_bytes + (cl_ulong)bytes;
    if (!cl_succeeded(clGetDeviceInfo(device_of(kernel), CL_DEVICE_LOCAL_MEM_SIZE, sizeof most, &most, NULL),
                      "query the device"))
        return false;
    return wanted <= most ||
           FAIL(TLF_ERROR_VALUE, "%s needs %" PRIu64 " bytes of local memory, and the device has %" PRIu64,
                kernel->name, (uint64_t)wanted, (uint64_t)most);
}

static KParam kparam_of(const view *elements)
{
    KParam placed = {.offset = elements->layout.offset, .rank = elements->shape.rank};
    for (int axis = 0; axis < KPARAM_AXES; axis++) {
        placed.dims[axis] = axis < placed.rank ? elements->shape.dims[axis] : 1;
        placed.strides[axis] = axis < placed.rank ? elements->layout.strides[axis] : 0;
    }
    return placed;
}

static bool set_argument(tlf_kernel *kernel, int i, const kernel_argument *given)
{
    const kernel_parameter *parameter = &kernel->parameters[i];
    cl_int status;
    if (parameter->kind == TAKES_LAYOUT) {
        KParam placed = kparam_of(&given->elements);
        status = clSetKernelArg(kernel->handle, (cl_uint)i, sizeof placed, &placed);
    } else if (parameter->kind == TAKES_VALUE || parameter->kind == TAKES_LOCAL) {
        status = clSetKernelArg(kernel->handle, (cl_uint)i, (size_t)given->size,
                                parameter->kind == TAKES_VALUE ? given->value : NULL);
    } else {
        status = clSetKernelArg(kernel->handle, (cl_uint)i, sizeof(cl_mem),
                                &(cl_mem){buffer_handle(given->elements.buffer)});
    }
    if (status == CL_INVALID_ARG_SIZE && parameter->kind == TAKES_VALUE)
        return FAIL(TLF_ERROR_TYPE, "a value of %" PRId64 " bytes is not the size of parameter %s %s", given->size,
                    parameter->type, parameter->name);
    return cl_succeeded(status, "set a kernel's argument");
}

static bool enqueue(tlf_kernel *kernel, const kernel_grid *grid, const kernel_argument *arguments)
{
    /* PoCL compiles again for a new group size, and launch.c says why that is waited for. */
    bool touches_exposed = false;
    bool is_first = !kernel->last_grid.rank ||
                    (context_traits(kernel->context)->is_cpu && memcmp(grid, &kernel->last_grid, sizeof *grid) != 0);
    for (int i = 0; i < kernel->parameter_count; i++) {
        if (!set_argument(kernel, i, &arguments[i]))
            return false;
        touches_exposed |= arguments[i].elements.buffer && arguments[i].elements.buffer->exposed;
    }
    if (!launch_prepare(kernel->context, touches_exposed))
        return false;

    timed_work work = {TLF_ACTIVITY_KERNEL, .is_first = is_first};
    bool is_timed = kernel->context->profiler.is_on;
    if (is_timed)
        snprintf(work.name, sizeof work.name, "%.100s", kernel->name);
    cl_int status = launch_enqueue(kernel->context, kernel->handle, (int)grid->rank, grid->items,
                                   grid->group[0] ? grid->group : NULL, 0, is_timed ? &work : NULL);
    size_t most = 0, items = grid->group[0] * grid->group[1] * grid->group[2];
    if (status != CL_SUCCESS &&
        !clGetKernelWorkGroupInfo(kernel->handle, device_of(kernel), CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most,
                                  NULL) &&
        items > most)
        return FAIL(TLF_ERROR_VALUE, "a group of %zu items is more than the %zu that %s can have on this device", items,
                    most, kernel->name);
    if (!cl_succeeded(status, "launch a kernel") || !launch_settle(kernel->context, touches_exposed, is_first))
        return false;
    memcpy(&kernel->last_grid, grid, sizeof *grid);
    return true;
}

bool kernel_launch(tlf_kernel *kernel, const kernel_grid *grid, const kernel_argument *arguments)
{
    if (!grid->items[0] || !grid->items[1] || !grid->items[2])
        return true;
    pthread_mutex_lock(&kernel->lock);
    bool queued = enqueue(kernel, grid, arguments);
    pthread_mutex_unlock(&kernel->lock);
    return queued;
}
