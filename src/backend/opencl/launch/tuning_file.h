/* A device's tuned widths on disk. */
#ifndef TILEFIRE_OPENCL_LAUNCH_TUNING_FILE_H
#define TILEFIRE_OPENCL_LAUNCH_TUNING_FILE_H

#include <tilefire/tune.h>

#include "backend/opencl/runtime/settings.h"

/* Fills the traits' widths from a file that is whole, and otherwise leaves them. */
tlf_tuning_state tuning_file_load(settings *chosen);

#endif
