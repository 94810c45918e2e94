#include "backend/opencl/compiler/retarget.h"

#include <string.h>

#include "core/error.h"
#include "core/source_text.h"

char *retarget_for_hopper(const char *ptx)
{
    static const char TARGET[] = ".target sm_90", COVER[] = "//HOPPER ";
    const char *rest = strstr(ptx, TARGET);
    if (!rest)
        return FAIL_NULL(TLF_ERROR_DEVICE, "the driver's binary is not PTX for sm_90");
    rest += strlen(TARGET);
    text_stream stream;
    if (text_open(&stream)) {
        fprintf(stream.out, "%.*s%s", (int)(rest - ptx), ptx, *rest == 'a' ? "" : "a");
        for (const char *cover; (cover = strstr(rest, COVER)); rest = cover + strlen(COVER))
            fwrite(rest, 1, (size_t)(cover - rest), stream.out);
        fputs(rest, stream.out);
    }
    return text_close(&stream);
}
