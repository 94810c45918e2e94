/* The file is an entry of the disk cache, which names it by device and driver, checks it and publishes it whole.
 * Format 1 is the 7 letters of MAGIC, the byte 1, and the bytes of tuned_widths. It may have fewer kernels or more. */
#include "backend/opencl/launch/tuning_file.h"

#include <stdlib.h>
#include <string.h>

#include "backend/opencl/compiler/disk_cache.h"
#include "backend/opencl/runtime/context.h"
#include "backend/runtime.h"
#include "core/error.h"

static const unsigned char MAGIC[] = {'t', 'l', 'f', 't', 'u', 'n', 'e'};
enum { FORMAT = 1, HEADER = sizeof MAGIC + 1 };

static cache_entry locate(const settings *chosen)
{
    cache_entry entry;
    cache_entry_locate(&entry, chosen, "tuning", "", "");
    return entry;
}

static tlf_tuning_state examine(const unsigned char *bytes, size_t size)
{
    if (!bytes || size < HEADER || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return TLF_TUNING_DAMAGED;
    if (bytes[sizeof MAGIC] > FORMAT)
        return TLF_TUNING_NEWER;
    for (size_t i = HEADER; i < size; i++)
        if (bytes[i] >> WIDTH_COUNT || bytes[i] & (bytes[i] - 1))
            return TLF_TUNING_DAMAGED;
    return TLF_TUNING_IN_USE;
}

tlf_tuning_state tuning_file_load(settings *chosen)
{
    cache_entry entry = locate(chosen);
    if (!file_exists(entry.path))
        return TLF_TUNING_NONE;
    size_t size = 0;
    unsigned char *bytes = cache_entry_read(&entry, &size);
    tlf_tuning_state state = examine(bytes, size);
    for (size_t i = 0; state == TLF_TUNING_IN_USE && i < sizeof(tuned_widths) && HEADER + i < size; i++)
        chosen->traits.tuned.of[i / OCTAVES][i % OCTAVES] = bytes[HEADER + i];
    free(bytes);
    return state;
}

bool context_store_tuning(tlf_context *context)
{
    unsigned char bytes[HEADER + sizeof(tuned_widths)] = {[sizeof MAGIC] = FORMAT};
    memcpy(bytes, MAGIC, sizeof MAGIC);
    for (size_t i = 0; i < sizeof(tuned_widths); i++)
        bytes[HEADER + i] = context_traits(context)->tuned.of[i / OCTAVES][i % OCTAVES];
    context->tuning_state = TLF_TUNING_IN_USE;
    cache_entry entry = locate(&context->settings);
    return !*entry.path || cache_entry_write(&entry, bytes, sizeof bytes) || fail_on_file("write", entry.path);
}

tlf_tuning_state context_tuning_state(const tlf_context *context)
{
    return context->tuning_state;
}

char *context_tuning_path(const tlf_context *context)
{
    char *path = host_alloc(PATH_BYTES);
    cache_entry entry = locate(&context->settings);
    return path ? memcpy(path, entry.path, strlen(entry.path) + 1) : NULL;
}
