/* Writes the operator table as OpenCL C: for one expression, or for the general kernel. Both take each operator's text
 * from one place, and so give the same bits. */
#ifndef TILEFIRE_OPENCL_COMPILER_EXPRESSION_TEXT_H
#define TILEFIRE_OPENCL_COMPILER_EXPRESSION_TEXT_H

#include <stdio.h>

#include "backend/opencl/compiler/variant.h"

/* kernels/common/load.cl, and before it all that it needs. */
void write_load(FILE *out, const variant *wanted);

/* All that kernels/elementwise/general.cl needs. */
void write_repertoire(FILE *out, repertoire known);

/* The type in which the general kernel holds a value. */
tlf_dtype held_type(tlf_dtype dtype);

/* The least that a program needs for these nodes. */
repertoire repertoire_of(const node *nodes, int count);

#endif
