/* Places in a context's queue, to wait for some of its work and not all. */
#ifndef TILEFIRE_EVENT_H
#define TILEFIRE_EVENT_H

#include <tilefire/error.h>

/* It keeps its context alive, belongs to no scope, and any thread may wait for it. */
typedef struct tlf_event tlf_event;

/* Marks the work that has been launched so far. Lazy arrays are not among it: see tlf_eval. */
TLF_API tlf_event *tlf_event_record(tlf_context *context);

/* Returns when that work has finished. */
TLF_API tlf_status tlf_event_wait(const tlf_event *event);

/* Work that is launched on `context` after this call starts after that work has finished. The call itself waits only if
 * the two are in different OpenCL contexts. */
TLF_API tlf_status tlf_event_precede(const tlf_event *event, tlf_context *context);

/* Accepts NULL. */
TLF_API void tlf_event_release(tlf_event *event);

#endif
