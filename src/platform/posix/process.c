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

void *huge_pages_new(size_t bytes)
{
    void *pages;
    if (posix_memalign(&pages, HUGE_PAGE, bytes) != 0)
        return NULL;
    ask_for_huge_pages(pages, bytes);
    return pages;
}

void huge_pages_free(void *pages)
{
    free(pages);
}
