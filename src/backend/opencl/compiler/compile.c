#include "backend/opencl/compiler/compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/opencl/compiler/disk_cache.h"
#include "backend/opencl/compiler/retarget.h"
#include "backend/opencl/runtime/status.h"
#include "core/source_text.h"

enum { MAX_OPTIONS = 128 };
#define MIXED_TYPES " (OpenCL's functions need arguments of one type, as in max(x, (T)0), and abs is for integers)"

/* Without -w, some drivers print their count of warnings. Oclgrind cannot run all that LLVM's optimizer writes. */
static void write_options(char *options, const device_traits *traits, const variant *wanted)
{
    snprintf(options, MAX_OPTIONS, "-cl-std=CL1.2 -w%s%s",
             traits->is_simulator   ? " -cl-opt-disable"
             : traits->exact_divide ? " -cl-fp32-correctly-rounded-divide-sqrt"
                                    : "",
             wanted->is_described ? " -cl-kernel-arg-info" : "");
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

/* A zero byte follows it. NULL, with no error, if the driver gives none. */
static unsigned char *binary_of(cl_program program, size_t *size)
{
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL) != CL_SUCCESS || !*size)
        return NULL;
    unsigned char *binary = calloc(*size + 1, 1);
    if (binary && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        return binary;
    free(binary);
    return NULL;
}

static void save_binary(cl_program program, const cache_entry *entry)
{
    size_t size = 0;
    unsigned char *binary = *entry->path ? binary_of(program, &size) : NULL;
    if (binary)
        cache_entry_write(entry, binary, size);
    free(binary);
}

static void report_log(cl_program program, cl_device_id id, const variant *wanted, const char *source, cl_int status)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    const char *name = wanted->files->name;
    bool is_users_fault = (wanted->closing || wanted->files->is_users) && status == CL_BUILD_PROGRAM_FAILURE;
    char *users_log = log && is_users_fault ? source_text_renumber(log, source) : NULL;
    if (users_log)
        error_set(TLF_ERROR_VALUE, "the %s does not compile%s:\n%s", name,
                  strstr(users_log, "ambiguous") ? MIXED_TYPES : "", users_log);
    else
        error_set(cl_out_of_memory(status) ? TLF_ERROR_MEMORY : TLF_ERROR_DEVICE,
                  "could not build the %s kernel: OpenCL error %d\n%s", name, status, log ? log : "");
    free(users_log);
    free(log);
}

/* Builds a program that has just been created with that `status`, or releases it. */
static cl_program build(cl_program program, cl_int status, cl_device_id id, const variant *wanted, const char *source,
                        const char *options)
{
    if (!cl_succeeded(status, "create a program"))
        return NULL;
    status = clBuildProgram(program, 1, &id, options, NULL, NULL);
    if (status == CL_SUCCESS)
        return program;
    report_log(program, id, wanted, source, status);
    clReleaseProgram(program);
    return NULL;
}

/* Takes over the program. */
static cl_program retarget(cl_context cl, cl_device_id id, cl_program first, const variant *wanted, const char *options)
{
    size_t size;
    char *ptx = (char *)binary_of(first, &size), *text = retarget_for_hopper(ptx ? ptx : "");
    free(ptx);
    clReleaseProgram(first);
    if (!text)
        return NULL;
    cl_int status;
    size = strlen(text) + 1;
    cl_program second = clCreateProgramWithBinary(cl, 1, &id, &size, (const unsigned char **)&text, NULL, &status);
    second = build(second, status, id, wanted, text, options);
    free(text);
    return second;
}

static cl_program build_source(cl_context cl, cl_device_id id, const variant *wanted, const char *source,
                               const char *options)
{
    cl_int status;
    cl_program program = clCreateProgramWithSource(cl, 1, &source, NULL, &status);
    program = build(program, status, id, wanted, source, options);
    return program && wanted->files->needs_retargeting ? retarget(cl, id, program, wanted, options) : program;
}

/* Describes a program that has just been built, or releases it. */
static void describe(compiled *result, const cache_entry *entry)
{
    size_t bytes;
    result->signatures = signatures_query(result->handle, &bytes);
    if (!result->signatures) {
        clReleaseProgram(result->handle);
        result->handle = NULL;
    } else if (*entry->path) {
        cache_entry_write(entry, (const unsigned char *)result->signatures, bytes);
    }
}

compiled compile(cl_context cl, const settings *chosen, const variant *wanted)
{
    compiled result = {0};
    char *source = variant_source(wanted), options[MAX_OPTIONS];
    if (!source)
        return result;
    write_options(options, &chosen->traits, wanted);
    bool is_described = wanted->is_described;
    cache_entry binary, description;
    cache_entry_locate(&binary, chosen, "kernels", options, source);
    if (is_described) {
        cache_entry_locate(&description, chosen, "kernels", "signatures, version 1", source);
        result.signatures = (kernel_parameter *)cache_entry_read(&description, &(size_t){0});
    }

    if (result.signatures || !is_described)
        result.handle = load_binary(cl, chosen->device->id, &binary, options);
    result.from_disk = result.handle != NULL;
    if (!result.from_disk) {
        free(result.signatures);
        result = (compiled){build_source(cl, chosen->device->id, wanted, source, options), NULL, false};
        if (result.handle && is_described)
            describe(&result, &description);
        if (result.handle)
            save_binary(result.handle, &binary);
    }
    free(source);
    return result;
}
