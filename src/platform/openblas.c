#include "platform/openblas.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "platform/cpu.h"
#include "platform/library_names.h"

#define CORE_VARIABLE "OPENBLAS_CORETYPE"

static void *library;

/* OpenBLAS knows processors by their model, and gives one that is newer than itself its oldest kernels, which are
 * several times slower. It can then be told to choose again, but only through the environment. */
static void choose_kernels(void)
{
    const char *(*chosen)(void) = (const char *(*)(void))dlsym(library, "openblas_get_corename");
    void (*forget)(void) = (void (*)(void))dlsym(library, "gotoblas_dynamic_quit");
    void (*choose)(void) = (void (*)(void))dlsym(library, "gotoblas_dynamic_init");
    if (!chosen || !forget || !choose || !host_cpu().has_avx2 || getenv(CORE_VARIABLE) ||
        (strcmp(chosen(), "Prescott") != 0 && strcmp(chosen(), "Barcelona") != 0))
        return;
    setenv(CORE_VARIABLE, host_cpu().has_avx512 ? "SkylakeX" : "Haswell", false);
    forget();
    choose();
    unsetenv(CORE_VARIABLE);
}

/* If the program has loaded it already, another thread may be using its kernels. */
static void load(void)
{
    if (!(library = dlopen(OPENBLAS_NAME, RTLD_NOW | RTLD_NOLOAD)) && (library = dlopen(OPENBLAS_NAME, RTLD_NOW)))
        choose_kernels();
}

void *openblas_find(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return library ? dlsym(library, name) : NULL;
}
