/* From a variant to a program that the device can run, by way of the disk cache. */
#ifndef TILEFIRE_OPENCL_COMPILER_COMPILE_H
#define TILEFIRE_OPENCL_COMPILER_COMPILE_H

#include "backend/opencl/compiler/signatures.h"
#include "backend/opencl/compiler/variant.h"
#include "backend/opencl/runtime/settings.h"

typedef struct compiled {
    cl_program handle;            /* NULL if the build failed */
    kernel_parameter *signatures; /* if the variant is described; the caller frees them */
    bool from_disk;
} compiled;

compiled compile(cl_context cl, const settings *chosen, const variant *wanted);

#endif
