#include "backend/opencl/compile.h"

#include <stdlib.h>

#include "backend/opencl/disk_cache.h"
#include "backend/opencl/status.h"

/* Without -w, some drivers print their count of warnings. Oclgrind cannot run all that LLVM's optimizer writes. */
static const char *build_options(const device_traits *traits)
{
    return traits->is_simulator   ? "-cl-std=CL1.2 -w -cl-opt-disable"
           : traits->exact_divide ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                                  : "-cl-std=CL1.2 -w";
}

static cl_program load_binary(cl_context cl, cl_device_id id, const cache_entry *entry, const char *options)
{
    size_t size;
    unsigned char *binary = cache_entry_read(entry, &size);
    if (!binary)
        return NULL;
    cl_program program = clCreateProgramWithBinary(cl, 1, &id, &size, (const unsigned char **)&binary, NULL, NULL);
    free(binary);
    if (!program || clBuildProgram(program, 1, &id, options, NULL, NULL) == CL_SUCCESS)
        return program;
    clReleaseProgram(program);
    return NULL;
}

static void save_binary(cl_program program, const cache_entry *entry)
{
    size_t size = 0;
    if (!*entry->path || clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) || !size)
        return;
    unsigned char *binary = malloc(size);
    if (binary && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        cache_entry_write(entry, binary, size);
    free(binary);
}

static void report_log(cl_program program, cl_device_id id, const char *name, cl_int status)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_set(TLF_ERROR_DEVICE, "could not build the %s kernel: OpenCL error %d\n%s", name, status, log ? log : "");
    free(log);
}

static cl_program build_source(cl_context cl, cl_device_id id, const char *name, const char *source,
                               const char *options)
{
    cl_int status;
    cl_program program = clCreateProgramWithSource(cl, 1, &source, NULL, &status);
    if (!cl_succeeded(status, "create a program"))
        return NULL;
    status = clBuildProgram(program, 1, &id, options, NULL, NULL);
    if (status == CL_SUCCESS)
        return program;
    report_log(program, id, name, status);
    clReleaseProgram(program);
    return NULL;
}

cl_program compile(cl_context cl, const settings *chosen, const variant *wanted, bool *from_disk)
{
    char *source = variant_source(wanted);
    if (!source)
        return NULL;
    const char *options = build_options(&chosen->traits);
    cache_entry entry;
    cache_entry_locate(&entry, chosen, options, source);

    cl_program program = load_binary(cl, chosen->device->id, &entry, options);
    *from_disk = program != NULL;
    if (!program)
        program = build_source(cl, chosen->device->id, wanted->files->name, source, options);
    if (program && !*from_disk)
        save_binary(program, &entry);
    free(source);
    return program;
}
