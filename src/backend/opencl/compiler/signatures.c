#include "backend/opencl/compiler/signatures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "backend/opencl/runtime/status.h"
#include "core/source_text.h"

enum { LONGEST_TEXT = 1024 };

static uint64_t name_hash(const char *name)
{
    return XXH3_64bits(name, strlen(name)) | 1;
}

static const char *as_written(const char *name)
{
    return strncmp(name, RENAMED, strlen(RENAMED)) == 0 ? name + strlen(RENAMED) : name;
}

static cl_int describe(kernel_parameter *out, cl_kernel kernel, cl_uint i)
{
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    char type[LONGEST_TEXT] = "", name[LONGEST_TEXT] = "";
    cl_int status = clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    cl_note(&status, clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers, NULL));
    cl_note(&status, clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL));
    cl_note(&status, clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL));
    cl_note(&status, clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_NAME, sizeof name, name, NULL));

    type[strcspn(type, "*")] = '\0';
    snprintf(out->type, sizeof out->type, "%.63s", type);
    snprintf(out->name, sizeof out->name, "%.63s", as_written(name));
    bool has_access = access >= CL_KERNEL_ARG_ACCESS_READ_ONLY && access <= CL_KERNEL_ARG_ACCESS_READ_WRITE;
    if (has_access || strcmp(type, "sampler_t") == 0)
        out->kind = TAKES_IMAGE;
    else if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        out->kind = strcmp(type, "KParam") == 0 || strcmp(type, "struct KParam") == 0 ? TAKES_LAYOUT : TAKES_VALUE;
    else if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        out->kind = TAKES_LOCAL;
    else
        out->kind = space == CL_KERNEL_ARG_ADDRESS_CONSTANT || qualifiers & CL_KERNEL_ARG_TYPE_CONST ? TAKES_INPUT
                                                                                                     : TAKES_OUTPUT;
    return status;
}

static cl_int write_kernel(FILE *out, cl_kernel kernel)
{
    char name[LONGEST_TEXT] = "";
    cl_uint count = 0;
    cl_int status = clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    cl_note(&status, clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
    for (cl_uint i = 0; i < count && status == CL_SUCCESS; i++) {
        kernel_parameter parameter;
        memset(&parameter, 0, sizeof parameter);
        parameter.kernel = name_hash(as_written(name));
        status = describe(&parameter, kernel, i);
        fwrite(&parameter, sizeof parameter, 1, out);
    }
    return status;
}

static cl_int write_program(FILE *out, cl_program program)
{
    static const kernel_parameter END;
    cl_uint count = 0;
    cl_int status = clCreateKernelsInProgram(program, 0, NULL, &count);
    cl_kernel *kernels = calloc(count + 1, sizeof(cl_kernel));
    if (!kernels || count)
        cl_note(&status, kernels ? clCreateKernelsInProgram(program, count, kernels, NULL) : CL_OUT_OF_HOST_MEMORY);
    for (cl_uint i = 0; kernels && kernels[i]; i++) {
        status = status == CL_SUCCESS ? write_kernel(out, kernels[i]) : status;
        clReleaseKernel(kernels[i]);
    }
    free(kernels);
    fwrite(&END, sizeof END, 1, out);
    return status;
}

kernel_parameter *signatures_query(cl_program program, size_t *bytes)
{
    text_stream stream;
    cl_int status = text_open(&stream) ? write_program(stream.out, program) : CL_SUCCESS;
    void *all = text_close(&stream);
    if (all && cl_succeeded(status, "read a kernel's parameters")) {
        *bytes = stream.size;
        return all;
    }
    free(all);
    return NULL;
}

const kernel_parameter *signatures_find(const kernel_parameter *all, const char *kernel, int *count)
{
    uint64_t wanted = name_hash(kernel);
    while (all->kernel && all->kernel != wanted)
        all++;
    for (*count = 0; all[*count].kernel == wanted;)
        ++*count;
    return all;
}
