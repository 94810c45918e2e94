#include "backend/opencl/disk_cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/integers.h"

/* An entry is the binary and then its 64-bit hash, since drivers crash on a damaged binary. */
typedef XXH64_hash_t checksum;

enum { LARGEST_ENTRY = 256 << 20 };

void cache_entry_locate(cache_entry *entry, const settings *chosen, const char *options, const char *source)
{
    const device *target = chosen->device;
    const char *const parts[] = {target->platform, target->name, target->driver, options, source};
    XXH128_hash_t hashes[COUNT_OF(parts)];
    for (int i = 0; i < COUNT_OF(parts); i++)
        hashes[i] = XXH3_128bits(parts[i], strlen(parts[i]));
    XXH128_hash_t name = XXH3_128bits(hashes, sizeof hashes);

    char folder[PATH_MAX];
    if (!settings_cache_dir(chosen, folder) || snprintf(entry->path, PATH_MAX, "%s/kernels/%016" PRIx64 "%016" PRIx64,
                                                        folder, name.high64, name.low64) >= PATH_MAX)
        entry->path[0] = '\0';
}

unsigned char *cache_entry_read(const cache_entry *entry, size_t *size)
{
    struct stat status;
    if (stat(entry->path, &status) != 0 || status.st_size <= (off_t)sizeof(checksum) || status.st_size > LARGEST_ENTRY)
        return NULL;
    FILE *file = fopen(entry->path, "rbe");
    if (!file)
        return NULL;

    *size = (size_t)status.st_size - sizeof(checksum);
    unsigned char *binary = malloc(*size);
    checksum stored;
    bool whole = binary && fread(binary, *size, 1, file) == 1 && fread(&stored, sizeof stored, 1, file) == 1 &&
                 stored == XXH3_64bits(binary, *size);
    fclose(file);
    if (whole)
        return binary;
    free(binary);
    return NULL;
}

/* Private, because whoever can write a binary can run code in this process. */
static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

void cache_entry_write(const cache_entry *entry, const unsigned char *binary, size_t size)
{
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", entry->path);
    make_parents(draft);
    int file = mkstemp(draft);
    if (file < 0)
        return;

    /* Renaming is atomic, so another process finds the whole entry or none. */
    checksum sum = XXH3_64bits(binary, size);
    bool written = write(file, binary, size) == (ssize_t)size && write(file, &sum, sizeof sum) == sizeof sum;
    if (close(file) != 0 || !written || rename(draft, entry->path) != 0)
        unlink(draft);
}
