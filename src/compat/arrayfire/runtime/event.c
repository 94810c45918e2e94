#include <stdlib.h>

#include "common/call.h"

/* An af_event, which can be marked again and again. */
typedef struct marker {
    tlf_event *latest; /* NULL until it is marked, when there is nothing to wait for */
} marker;

static marker *new_marker(void)
{
    marker *fresh = allocate(sizeof *fresh);
    if (fresh)
        fresh->latest = NULL;
    return fresh;
}

af_err af_create_event(af_event *event)
{
    return CALL(CHECK_PLACE(event) && (*event = new_marker()));
}

af_err af_delete_event(af_event event)
{
    if (event)
        tlf_event_release(((marker *)event)->latest);
    free(event);
    return AF_SUCCESS;
}

static bool mark(marker *event)
{
    tlf_event *now = tlf_event_record(call_context());
    if (now) {
        tlf_event_release(event->latest);
        event->latest = now;
    }
    return now != NULL;
}

af_err af_mark_event(af_event event)
{
    return CALL(CHECK_GIVEN(event, "the event") && mark(event));
}

af_err af_block_event(af_event event)
{
    const marker *place = event;
    return CALL(CHECK_GIVEN(place, "the event") && (!place->latest || tlf_event_wait(place->latest) == TLF_OK));
}

af_err af_enqueue_wait_event(af_event event)
{
    const marker *place = event;
    return CALL(CHECK_GIVEN(place, "the event") &&
                (!place->latest || tlf_event_precede(place->latest, call_context()) == TLF_OK));
}
