/* What is chosen by measurement: tile widths, streams of memory, and CLBlast's parameters. No other file knows
 * a model of processor. */
#ifndef TILEFIRE_OPENCL_LAUNCH_TUNING_H
#define TILEFIRE_OPENCL_LAUNCH_TUNING_H

#include "backend/opencl/runtime/devices.h"
#include "core/dtype.h"

/* The forced width, or else the tuned one, or else the table's; never more than a group has items. */
int tile_width(const device_traits *traits, tuned_kernel kernel, int64_t extent);

/* The value of the trait of that name. */
int core_streams(const device *target);

enum { GEMM_PARAMETERS = 16 };
extern const char *const GEMM_PARAMETER_NAMES[GEMM_PARAMETERS];

/* Values that fit any device, for use where CLBlast's own give wrong results. */
extern const size_t SOUND_GEMM_PARAMETERS[GEMM_PARAMETERS];

/* Values for CLBlast's Xgemm kernel, or NULL where it should keep its own. */
const size_t *gemm_parameters(const device *target, tlf_dtype dtype);

#endif
