/* Waiting for an event in a way that the caller's interrupt check can end. */
#ifndef TILEFIRE_OPENCL_RUNTIME_WAIT_H
#define TILEFIRE_OPENCL_RUNTIME_WAIT_H

#include <CL/cl.h>

#include "backend/traits.h"

bool waits_can_be_interrupted(void);

/* Returns once the event has ended, well or badly. False, with the error set, if the wait itself failed or was
 * interrupted. The event's queue has been flushed. */
bool wait_for(cl_event event, const device_traits *traits);

/* CL_COMPLETE, below 0 if its command failed, or above 0 if that has not ended. */
bool event_state(cl_event event, cl_int *state);

#endif
