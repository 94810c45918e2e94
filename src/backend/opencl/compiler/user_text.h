/* Writes users' functions and combiners as OpenCL C. They come first in a program, what they declare is renamed, and
 * their macros end with them. So they meet none of the library's names, nor each other's, whatever they are fused with.
 *
 * Call n of a load becomes tlf_call_n, which gives a tlf_Outputs_n: its only output, or a struct of them. A combiner
 * also gives what kernels/common/user_state.cl needs. */
#ifndef TILEFIRE_OPENCL_COMPILER_USER_TEXT_H
#define TILEFIRE_OPENCL_COMPILER_USER_TEXT_H

#include "backend/opencl/compiler/variant.h"

void write_user_calls(FILE *out, const variant *wanted);

/* Whether they use any of OpenCL's math functions for which a CPU gets the library's own. If so, the second must follow
 * the files that have those. */
bool calls_use_math(const variant *wanted);
void write_user_math(FILE *out, const variant *wanted);

#endif
