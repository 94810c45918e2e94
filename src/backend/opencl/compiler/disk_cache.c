#include "backend/opencl/compiler/disk_cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/integers.h"
#include "platform/atomic_file.h"

/* An entry is the binary and then its 64-bit hash, since drivers crash on a damaged binary. The hash is seeded by the
 * entry's name, so one kernel cannot pass for another. Its time is that of its last use. */
typedef XXH64_hash_t checksum;

enum { LARGEST_ENTRY = 256 << 20, NAME_DIGITS = 32 };

void cache_entry_locate(cache_entry *entry, const settings *chosen, const char *subfolder, const char *options,
                        const char *source)
{
    const device *target = chosen->device;
    const char *const parts[] = {target->platform, target->name, target->driver, options, source};
    XXH128_hash_t hashes[COUNT_OF(parts)];
    for (int i = 0; i < COUNT_OF(parts); i++)
        hashes[i] = XXH3_128bits(parts[i], strlen(parts[i]));
    XXH128_hash_t name = XXH3_128bits(hashes, sizeof hashes);

    entry->seed = name.low64;
    entry->most_bytes = chosen->traits.cache_bytes;
    char folder[PATH_BYTES];
    if (!settings_cache_dir(chosen, folder) || snprintf(entry->path, PATH_BYTES, "%s/%s/%016" PRIx64 "%016" PRIx64,
                                                        folder, subfolder, name.high64, name.low64) >= PATH_BYTES)
        entry->path[0] = '\0';
}

/* Whoever can write a binary can run code in this process, so only the user's own entries are read. */
unsigned char *cache_entry_read(const cache_entry *entry, size_t *size)
{
    FILE *file = file_open_private(entry->path);
    if (!file)
        return NULL;
    int64_t bytes = file_bytes_left(file);
    bool may_be_one = bytes > (int64_t)sizeof(checksum) && bytes <= LARGEST_ENTRY;
    *size = may_be_one ? (size_t)bytes - sizeof(checksum) : 0;
    unsigned char *binary = may_be_one ? malloc(*size) : NULL;
    checksum stored;
    bool whole = binary && fread(binary, *size, 1, file) == 1 && fread(&stored, sizeof stored, 1, file) == 1 &&
                 stored == XXH3_64bits_withSeed(binary, *size, entry->seed);
    fclose(file);
    if (whole)
        return binary;
    free(binary);
    return NULL;
}

/* An entry, or the start of one that a process left. Anything else in the folder is the user's. */
static bool is_ours(const char *name)
{
    return strlen(name) <= NAME_DIGITS &&
           (strspn(name, "0123456789abcdef") == NAME_DIGITS || atomic_file_is_temporary(name));
}

typedef struct listed_entry {
    int64_t used, bytes;
    char name[NAME_DIGITS + 1];
} listed_entry;

/* Counts them all, and lists as many as it has room for. */
typedef struct entry_list {
    listed_entry *entries;
    int64_t room, count, bytes;
} entry_list;

static void note_entry(void *state, listed_file found)
{
    entry_list *list = state;
    if (!is_ours(found.name))
        return;
    if (list->count < list->room) {
        list->entries[list->count] = (listed_entry){found.used, found.bytes, ""};
        memcpy(list->entries[list->count].name, found.name, strlen(found.name));
    }
    list->count++;
    list->bytes += found.bytes;
}

static int by_latest_use(const void *first, const void *second)
{
    int64_t a = ((const listed_entry *)first)->used, b = ((const listed_entry *)second)->used;
    return (a < b) - (a > b);
}

/* Keeps the entries that were used last, as far as they fit in `room`. */
static void trim(const char *folder, int64_t room)
{
    entry_list counted = {.entries = NULL};
    folder_list(folder, note_entry, &counted);
    entry_list list = {.room = counted.count};
    if (counted.bytes <= room || !(list.entries = calloc((size_t)list.room, sizeof *list.entries)))
        return;
    folder_list(folder, note_entry, &list);
    qsort(list.entries, (size_t)min64(list.count, list.room), sizeof *list.entries, by_latest_use);
    for (const listed_entry *next = list.entries; next < list.entries + min64(list.count, list.room); next++) {
        char path[PATH_BYTES];
        if ((room -= next->bytes) < 0 && snprintf(path, sizeof path, "%s/%s", folder, next->name) < PATH_BYTES)
            file_remove(path);
    }
    free(list.entries);
}

/* With those above it. */
static void make_folder(const char *folder)
{
    char path[PATH_BYTES] = "";
    for (int end = 0; folder[end]; end++) {
        path[end] = folder[end];
        if (!folder[end + 1] || path_folder_length(path) == end + 1)
            folder_make(path);
    }
}

bool cache_entry_write(const cache_entry *entry, const unsigned char *binary, size_t size)
{
    int64_t bytes = (int64_t)(size + sizeof(checksum));
    if (bytes > entry->most_bytes) {
        errno = EFBIG;
        return false;
    }
    char folder[PATH_BYTES];
    snprintf(folder, sizeof folder, "%.*s", path_folder_length(entry->path) - 1, entry->path);
    make_folder(folder);
    trim(folder, entry->most_bytes - bytes);

    checksum sum = XXH3_64bits_withSeed(binary, size, entry->seed);
    atomic_file file;
    return atomic_file_open_private(&file, entry->path) &&
           atomic_file_close(&file,
                             atomic_file_write(&file, binary, size) && atomic_file_write(&file, &sum, sizeof sum));
}
