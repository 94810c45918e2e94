#include "platform/driver_registry.h"

#include <stdio.h>
#include <stdlib.h>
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

/* The value is changed where it lies, and only if need be, since setenv is not safe beside other threads. */
bool driver_registry_lend_variable(lent_variable *lent)
{
    char *value = getenv(VARIABLE);
    *lent = (lent_variable){value, value ? strdup(value) : NULL};
    if (!value || !lent->original)
        return !value;
    for (char *at = value; *at;) {
        if (*at == ':' && (at == value || at[-1] == ':'))
            memmove(at, at + 1, strlen(at));
        else
            at++;
    }
    return true;
}

void driver_registry_take_back(lent_variable *lent)
{
    if (lent->original && strcmp(lent->value, lent->original) != 0)
        memcpy(lent->value, lent->original, strlen(lent->original) + 1);
    free(lent->original);
}
