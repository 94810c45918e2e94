/* The launcher of the general kernel, which does what a map does with no build of its own. */
#ifndef TILEFIRE_OPENCL_ELEMENTWISE_GENERAL_H
#define TILEFIRE_OPENCL_ELEMENTWISE_GENERAL_H

#include "backend/elementwise.h"
#include "backend/opencl/elementwise/statement.h"

bool general_can_take(const device_traits *traits, const expression *flat, int64_t reach);

/* Whether it can, and should, since a kernel of its own would not pay. Asking counts as a use, towards that kernel's
 * price. */
bool general_suits(tlf_context *context, const map_job *job);

bool launch_general(tlf_context *context, const map_job *job);

#endif
