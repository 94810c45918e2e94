/* From a variant to a program that the device can run, by way of the disk cache. */
#ifndef TILEFIRE_BACKEND_COMPILE_H
#define TILEFIRE_BACKEND_COMPILE_H

#include "backend/opencl/settings.h"
#include "backend/opencl/variant.h"

cl_program compile(cl_context cl, const settings *chosen, const variant *wanted, bool *from_disk);

#endif
