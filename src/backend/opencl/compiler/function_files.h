/* The texts that a program needs only if it applies an operator of COST_FUNCTION to floats. Others are spared the time
 * that parsing them takes. */
#ifndef TILEFIRE_OPENCL_COMPILER_FUNCTION_FILES_H
#define TILEFIRE_OPENCL_COMPILER_FUNCTION_FILES_H

#include "kernels/common/embedded.h"

/* Written once, after types.cl. */
#define FUNCTION_FILES embedded_elementary_cl

/* Then written for each float type, with its name in place of $, after float_operators.cl. */
#define FUNCTION_TEMPLATES ""

#endif
