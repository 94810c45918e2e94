#include "platform/process.h"

#include <stdlib.h>

#include "platform/posix/dialect.h"

const char *environment_get(const char *name)
{
    const char *value = process_is_privileged() ? NULL : getenv(name);
    return value && *value ? value : NULL;
}

void environment_set(const char *name, const char *value)
{
    if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
}
