#include <tilefire/event.h>

#include "backend/runtime.h"
#include "core/error.h"

tlf_event *tlf_event_record(tlf_context *context)
{
    if (!context) {
        conclude_null("event_record", "context");
        return NULL;
    }
    tlf_event *event = event_new(context);
    conclude("event_record", event);
    return event;
}

tlf_status tlf_event_wait(const tlf_event *event)
{
    return event ? conclude("event_wait", event_wait(event)) : conclude_null("event_wait", "event");
}

tlf_status tlf_event_precede(const tlf_event *event, tlf_context *context)
{
    return event && context ? conclude("event_precede", event_precede(event, context))
                            : conclude_null("event_precede", event ? "context" : "event");
}

void tlf_event_release(tlf_event *event)
{
    event_release(event);
}
