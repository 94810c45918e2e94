#include "platform/driver_registry.h"

#include <stdio.h>
#include <string.h>

#include "platform/process.h"

#define VARIABLE "OCL_ICD_FILENAMES"

/* The list is copied, since a driver may change the environment as it loads. */
void driver_registry_visit_variable(driver_visitor *visit, const char *separator)
{
    char list[DRIVER_PATH_BYTES];
    const char *value = environment_get(VARIABLE);
    snprintf(list, sizeof list, "%s", value ? value : "");
    for (const char *next = list; *(next += strspn(next, separator)); next += strcspn(next, separator)) {
        char library[DRIVER_PATH_BYTES];
        snprintf(library, sizeof library, "%.*s", (int)strcspn(next, separator), next);
        visit(library, VARIABLE);
    }
}
