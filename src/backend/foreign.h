/* What tilefire/opencl.h asks of the backend: the one part of it that shows OpenCL's types. */
#ifndef TILEFIRE_BACKEND_FOREIGN_H
#define TILEFIRE_BACKEND_FOREIGN_H

#include <tilefire/opencl.h>

#include "backend/runtime.h"

tlf_context *context_of_queue(cl_command_queue queue, const tlf_open_opts *opts);

/* An exposed buffer, which retains the handle. */
buffer *buffer_of_handle(tlf_context *context, cl_mem handle);

/* NULL for NULL. */
cl_mem buffer_handle(const buffer *memory);

#endif
