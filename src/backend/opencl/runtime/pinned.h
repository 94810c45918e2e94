/* Host memory that the driver has pinned: a buffer of its own allocating, mapped for as long as it lives. */
#ifndef TILEFIRE_OPENCL_RUNTIME_PINNED_H
#define TILEFIRE_OPENCL_RUNTIME_PINNED_H

#include "backend/foreign.h"

typedef struct mapping {
    cl_mem handle;
    char *start; /* NULL until it is open */
} mapping;

cl_int mapping_open(mapping *out, const tlf_context *context, size_t bytes);
void mapping_close(const mapping *open, const tlf_context *context);

/* Whether the address is in memory from pinned_new for this context. */
bool is_pinned(const tlf_context *context, const void *address);

#endif
