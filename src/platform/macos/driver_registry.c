#include "platform/driver_registry.h"

/* The system's framework is the only driver, and is not registered anywhere. */
void driver_registry_visit(driver_visitor *visit)
{
    (void)visit;
}
