/* Starting and stopping profiles. */
#include "api/runtime/profile.h"

#include <math.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "backend/profiling.h"
#include "engine/scope.h"

enum {
    GPU_COPY_BYTES = 256 << 20, /* several times any cache */
    CPU_COPY_BYTES = 128 << 20,
    COPIES = 6, /* to and fro; the first two meet fresh memory */
};

static bool copy_to_and_fro(tlf_context *context, int64_t bytes)
{
    int64_t count = bytes / (int64_t)sizeof(float);
    tlf_array *pair[] = {tlf_empty(context, TLF_F32, 1, &count), tlf_empty(context, TLF_F32, 1, &count)};
    bool copied = true;
    for (int i = 0; i < COPIES && copied; i++)
        copied = tlf_assign(pair[i % 2], pair[1 - i % 2]) == TLF_OK;
    return copied;
}

static bool measure_copy_speed(tlf_context *context)
{
    const tlf_device_info *device = context_device(context);
    int64_t room =
        min64((context_memory_limit(context) - context_memory_used(context)) / 4, (int64_t)device->max_array_bytes);
    int64_t bytes = context_traits(context)->is_simulator ? 4096 : device->is_cpu ? CPU_COPY_BYTES : GPU_COPY_BYTES;
    timeline copies;
    if (!profiling_begin(context, &copies))
        return false;
    bool copied = copy_to_and_fro(context, min64(bytes, room));
    copied &= profiling_end(context, &copies);
    double fastest = -1; /* a copy too small for a launch of its own has no speed, and is not tried again */
    for (const timeline_span *span = copies.spans; span < copies.spans + copies.span_count; span++)
        if (span->row->activity == TLF_ACTIVITY_KERNEL && span->seconds > 0 && span->bytes > 0)
            fastest = fmax(fastest, (double)span->bytes / span->seconds);
    timeline_free(&copies);
    *context_copy_speed(context) = copied ? fastest : 0;
    return copied;
}

tlf_profile *profile_start(tlf_context *context)
{
    if (*context_copy_speed(context) == 0 && COMPOSE_STATUS("profile_start", measure_copy_speed(context)) != TLF_OK)
        return NULL;
    tlf_profile *profile = host_alloc(sizeof *profile);
    if (!profile || !profiling_begin(context, &profile->record)) {
        free(profile);
        return NULL;
    }
    profile->context = context_retain(context);
    profile->device = context_device(context)->name;
    profile->copy_speed = fmax(*context_copy_speed(context), 0);
    return profile;
}

bool profile_stop(tlf_profile *profile, bool waits)
{
    tlf_context *context = profile->context;
    if (!context)
        return true;
    bool finished = true;
    if (waits)
        finished = profiling_end(context, &profile->record);
    else
        profiling_abandon(context, &profile->record);
    timeline_close(&profile->record, profile->copy_speed);
    profile->context = NULL;
    context_release(context);
    return finished;
}

tlf_profile *tlf_profile_start(tlf_context *context)
{
    if (!context) {
        conclude_null("profile_start", "context");
        return NULL;
    }
    tlf_profile *profile = profile_start(context);
    conclude("profile_start", profile);
    return profile;
}

tlf_status tlf_profile_stop(tlf_profile *profile)
{
    return profile ? conclude("profile_stop", profile_stop(profile, true)) : conclude_null("profile_stop", "profile");
}

void tlf_profile_release(tlf_profile *profile)
{
    if (!profile)
        return;
    profile_stop(profile, false);
    timeline_free(&profile->record);
    free(profile);
}
