#include "backend/opencl/linalg/clblast_library.h"

#include <pthread.h>
#include <stdio.h>

#include "backend/opencl/linalg/blas.h"
#include "core/error.h"
#include "platform/library_names.h"
#include "platform/shared_library.h"

static clblast_library functions;
static char failure[512];

static void *find(void *library, const char *name)
{
    void *function = shared_library_find(library, name);
    if (!function)
        snprintf(failure, sizeof failure, "%s has no %s", CLBLAST_NAME, name);
    return function;
}

static clblast_routines find_routines(void *library, const char *scratch_size, const char *gemm, const char *batched)
{
    return (clblast_routines){(clblast_scratch_size *)find(library, scratch_size), find(library, gemm),
                              find(library, batched)};
}

static void load(void)
{
    void *library = shared_library_open(CLBLAST_NAME, failure, sizeof failure);
    if (!library)
        return;
    functions.of_type[TLF_F32] = find_routines(library, "CLBlastSGemmTempBufferSize", "CLBlastSgemmWithTempBuffer",
                                               "CLBlastSgemmStridedBatched");
    functions.of_type[TLF_F64] = find_routines(library, "CLBlastDGemmTempBufferSize", "CLBlastDgemmWithTempBuffer",
                                               "CLBlastDgemmStridedBatched");
    functions.of_type[TLF_C64] = find_routines(library, "CLBlastCGemmTempBufferSize", "CLBlastCgemmWithTempBuffer",
                                               "CLBlastCgemmStridedBatched");
    functions.of_type[TLF_C128] = find_routines(library, "CLBlastZGemmTempBufferSize", "CLBlastZgemmWithTempBuffer",
                                                "CLBlastZgemmStridedBatched");
    functions.override_parameters = (clblast_override *)find(library, "CLBlastOverrideParameters");
    functions.clear_cache = (clblast_clear_cache *)find(library, "CLBlastClearCache");
    functions.scale_c64 = (clblast_scale_c64 *)find(library, "CLBlastCscal");
}

bool clblast_is_present(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return !*failure;
}

const clblast_library *clblast_load(void)
{
    if (clblast_is_present())
        return &functions;
    return FAIL_NULL(TLF_ERROR_DEVICE, "could not load CLBlast: %s; install it (Debian and Ubuntu: libclblast1)",
                     failure);
}
