#include "platform/shared_library.h"

#include <dlfcn.h>
#include <stdio.h>

void *shared_library_open(const char *name, char *why, size_t room)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        snprintf(why, room, "%s", dlerror());
    return library;
}

bool shared_library_is_loaded(const char *name)
{
    return dlopen(name, RTLD_LAZY | RTLD_NOLOAD) != NULL;
}

void *shared_library_find(void *library, const char *symbol)
{
    return dlsym(library, symbol);
}
