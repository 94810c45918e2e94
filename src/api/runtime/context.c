#include <stdlib.h>
#include <string.h>

#include "api/common/options.h"
#include "api/runtime/profile.h"
#include "backend/runtime.h"
#include "core/error.h"

const char *tlf_version(void)
{
    return TLF_VERSION;
}

void tlf_free(void *text)
{
    free(text);
}

int tlf_device_count(void)
{
    int count = devices_count();
    conclude("device_count", count > 0);
    return count;
}

const tlf_device_info *tlf_device_at(int index)
{
    const tlf_device_info *info = devices_at(index);
    conclude("device_at", info);
    return info;
}

tlf_context *tlf_open(const tlf_open_opts *opts)
{
    tlf_open_opts options;
    tlf_context *context =
        options_read(&options, sizeof options, opts) ? profile_by_setting(context_open(&options)) : NULL;
    conclude("open", context);
    return context;
}

void tlf_close(tlf_context *context)
{
    conclude("close", end_profile_by_setting(context));
    context_release(context);
}

const tlf_device_info *tlf_context_device(const tlf_context *context)
{
    return context ? context_device(context) : NULL;
}

char *tlf_get_cache_dir(const tlf_context *context)
{
    if (!context) {
        conclude_null("get_cache_dir", "context");
        return NULL;
    }
    char *folder = context_cache_dir(context);
    conclude("get_cache_dir", folder);
    return folder;
}

tlf_status tlf_set_cache_dir(tlf_context *context, const char *folder)
{
    return context ? conclude("set_cache_dir", context_move_cache(context, folder))
                   : conclude_null("set_cache_dir", "context");
}

tlf_status tlf_sync(tlf_context *context)
{
    return context ? conclude("sync", context_finish(context)) : conclude_null("sync", "context");
}

void tlf_set_interrupt_check(tlf_interrupt_check *check)
{
    waits_set_interrupt_check(check);
}

static bool get_stats(tlf_context *context, tlf_stats *stats)
{
    if (!stats)
        return FAIL(TLF_ERROR_VALUE, "stats is NULL");
    if (!options_check_size(stats->size))
        return false;
    tlf_stats whole = context_stats(context);
    whole.size = stats->size;
    memset(stats, 0, whole.size);
    memcpy(stats, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
    return true;
}

tlf_status tlf_get_stats(tlf_context *context, tlf_stats *stats)
{
    return context ? conclude("get_stats", get_stats(context, stats)) : conclude_null("get_stats", "context");
}
