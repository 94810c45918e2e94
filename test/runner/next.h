/* For a preloaded library that takes the place of some of OpenCL's functions. */
#ifndef TEST_RUNNER_NEXT_H
#define TEST_RUNNER_NEXT_H

#include <dlfcn.h>

/* That of another preloaded library, or else the loader's. RTLD_NEXT misses a loader that Python has opened with
 * RTLD_LOCAL. */
static inline void *next_function(const char *name)
{
    void *found = dlsym(RTLD_NEXT, name);
    return found ? found : dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), name);
}

#define NEXT(name) ((__typeof__(name) *)next_function(#name))

#endif
