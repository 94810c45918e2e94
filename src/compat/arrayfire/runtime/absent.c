/* A function that fails, for each row of af/absent.h. */
#include "common/call.h"

static af_err report_absent(const char *function, const char *lack)
{
    return call_end(function, call_begin() && CHECK(false, AF_ERR_NOT_SUPPORTED, "Tilefire has no %s", lack));
}

#define AF_ABSENT(lack, name, ...)            \
    AFAPI af_err name(__VA_ARGS__)            \
    {                                         \
        return report_absent(__func__, lack); \
    }

#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <af/absent.h>

af_err af_is_image_io_available(bool *available)
{
    return ANSWER(available, false);
}

/* No message has a trace of the stack. */
af_err af_set_enable_stacktrace(int is_enabled)
{
    (void)is_enabled;
    return AF_SUCCESS;
}
