/* What is chosen by measurement: tile widths and streams of memory. The products' tiles are in linalg/tiles.c. */
#ifndef TILEFIRE_OPENCL_LAUNCH_TUNING_H
#define TILEFIRE_OPENCL_LAUNCH_TUNING_H

#include "backend/opencl/runtime/devices.h"
#include "core/dtype.h"

/* The forced width, or else the tuned one, or else the table's; never more than a group has items. */
int tile_width(const device_traits *traits, tuned_kernel kernel, int64_t extent);

/* The value of the trait of that name. */
int core_streams(const device *target);

#endif
