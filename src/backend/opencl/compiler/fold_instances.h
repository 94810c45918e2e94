/* Several combiners in one program. Their file is written for one, and OpenCL C has no namespaces. */
#ifndef TILEFIRE_OPENCL_COMPILER_FOLD_INSTANCES_H
#define TILEFIRE_OPENCL_COMPILER_FOLD_INSTANCES_H

#include <stdio.h>

#include "backend/opencl/compiler/variant.h"

/* Writes the files `for_each_fold` once for each fold of the load, with the defines that combiners.cl asks for, DDOF,
 * and TAP, which is the field of a pack that the fold reads. Every macro, type and inline function that they declare
 * gets the number of the fold's node, so that for node 7, State is State_7. */
void write_fold_instances(FILE *out, const variant *wanted);

#endif
