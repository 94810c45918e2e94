/* Having a context time its work. */
#ifndef TILEFIRE_BACKEND_PROFILING_H
#define TILEFIRE_BACKEND_PROFILING_H

#include "backend/runtime.h"
#include "core/timeline.h"

/* Both wait for the device. Between them, the context adds its work to `record`. */
bool profiling_begin(tlf_context *context, timeline *record);
bool profiling_end(tlf_context *context, timeline *record);

/* Ends it with the work that is known to have finished, and does not call the driver. */
void profiling_abandon(tlf_context *context, timeline *record);

/* The API's to keep: the bytes that a copy moves in a second, 0 until it is timed, or -1 if it could not be. */
_Atomic double *context_copy_speed(tlf_context *context);

/* From the settings: an absolute path, or "". */
const char *context_profile_path(const tlf_context *context);

#endif
