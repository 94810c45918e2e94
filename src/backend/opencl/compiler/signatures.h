/* The parameters of a program's kernels. Drivers describe them only for a program built from source, so the
 * description is cached beside the binary. */
#ifndef TILEFIRE_OPENCL_COMPILER_SIGNATURES_H
#define TILEFIRE_OPENCL_COMPILER_SIGNATURES_H

#include <CL/cl.h>

#include "backend/user_kernel.h"

/* PoCL puts this before whatever is called like a built-in function, such as `length` or `step`. */
#define RENAMED "_cl_"

/* Each kernel's, in order, and then one of zeros. The caller frees them. */
kernel_parameter *signatures_query(cl_program program, size_t *bytes);

/* Those of one kernel. */
const kernel_parameter *signatures_find(const kernel_parameter *all, const char *kernel, int *count);

#endif
