#include "platform/openblas.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "platform/cpu.h"
#include "platform/library_names.h"
#include "platform/process.h"
#include "platform/shared_library.h"

#define CORE_VARIABLE "OPENBLAS_CORETYPE"

static void *library;
static char failure[768];

/* OpenBLAS knows processors by their model, and gives one that is newer than itself its oldest kernels, which are
 * several times slower. It can then be told to choose again, but only through the environment. */
static void choose_kernels(void)
{
    const char *(*chosen)(void) = (const char *(*)(void))shared_library_find(library, "openblas_get_corename");
    void (*forget)(void) = (void (*)(void))shared_library_find(library, "gotoblas_dynamic_quit");
    void (*choose)(void) = (void (*)(void))shared_library_find(library, "gotoblas_dynamic_init");
    if (!chosen || !forget || !choose || !host_cpu().has_avx2 || environment_get(CORE_VARIABLE) ||
        (strcmp(chosen(), "Prescott") != 0 && strcmp(chosen(), "Barcelona") != 0))
        return;
    environment_set(CORE_VARIABLE, host_cpu().has_avx512 ? "SkylakeX" : "Haswell");
    forget();
    choose();
    environment_set(CORE_VARIABLE, NULL);
}

/* If the program has loaded it already, another thread may be using its kernels. */
static void load(void)
{
    bool was_loaded = shared_library_is_loaded(OPENBLAS_NAME);
    char why[512] = OPENBLAS_NAME " lacks a function";
    if ((library = shared_library_open(OPENBLAS_NAME, why, sizeof why)) && !was_loaded)
        choose_kernels();
    snprintf(failure, sizeof failure,
             "could not load OpenBLAS: %s; install it (Debian and Ubuntu: libopenblas0; Windows: openblas.dll)", why);
}

void *openblas_find(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return library ? shared_library_find(library, name) : NULL;
}

const char *openblas_failure(void)
{
    return failure;
}
