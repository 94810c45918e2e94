#include "backend/opencl/compiler/disk_cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    char folder[PATH_MAX];
    if (!settings_cache_dir(chosen, folder) || snprintf(entry->path, PATH_MAX, "%s/%s/%016" PRIx64 "%016" PRIx64,
                                                        folder, subfolder, name.high64, name.low64) >= PATH_MAX)
        entry->path[0] = '\0';
}

/* Whoever can write a binary can run code in this process, so only the user's own entries are read. */
static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

unsigned char *cache_entry_read(const cache_entry *entry, size_t *size)
{
    int file = open(entry->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat status;
    bool may_be_one = fstat(file, &status) == 0 && is_private(&status) && status.st_size > (off_t)sizeof(checksum) &&
                      status.st_size <= LARGEST_ENTRY;
    *size = may_be_one ? (size_t)status.st_size - sizeof(checksum) : 0;
    unsigned char *binary = may_be_one ? malloc(*size) : NULL;
    checksum stored;
    bool whole = binary && read(file, binary, *size) == (ssize_t)*size &&
                 read(file, &stored, sizeof stored) == sizeof stored &&
                 stored == XXH3_64bits_withSeed(binary, *size, entry->seed);
    if (whole)
        futimens(file, NULL);
    close(file);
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

static bool next_of_ours(DIR *folder, const char **name, struct stat *status)
{
    for (const struct dirent *next; (next = readdir(folder));)
        if (is_ours(*name = next->d_name) && fstatat(dirfd(folder), *name, status, AT_SYMLINK_NOFOLLOW) == 0)
            return true;
    return false;
}

typedef struct listed_entry {
    struct timespec used;
    int64_t bytes;
    char name[NAME_DIGITS + 1];
} listed_entry;

static int by_latest_use(const void *first, const void *second)
{
    struct timespec a = ((const listed_entry *)first)->used, b = ((const listed_entry *)second)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec) : (int)(b.tv_nsec - a.tv_nsec);
}

/* Keeps the entries that were used last, as far as they fit in `room`. */
static void trim(DIR *folder, int64_t room)
{
    const char *name;
    struct stat status;
    size_t count = 0, filled = 0;
    int64_t total = 0;
    for (; next_of_ours(folder, &name, &status); count++)
        total += status.st_size;
    listed_entry *all = count && total > room ? calloc(count, sizeof *all) : NULL;
    if (!all)
        return;
    for (rewinddir(folder); filled < count && next_of_ours(folder, &name, &status); filled++) {
        all[filled] = (listed_entry){status.st_mtim, status.st_size, ""};
        memcpy(all[filled].name, name, strlen(name));
    }
    qsort(all, filled, sizeof *all, by_latest_use);
    for (size_t i = 0; i < filled; i++)
        if ((room -= all[i].bytes) < 0)
            unlinkat(dirfd(folder), all[i].name, 0);
    free(all);
}

static void make_room(const cache_entry *entry, int64_t bytes)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)strlen(entry->path) - NAME_DIGITS, entry->path);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    trim(folder, entry->most_bytes - bytes);
    closedir(folder);
}

static void make_parents(const cache_entry *entry)
{
    char path[PATH_MAX];
    memcpy(path, entry->path, PATH_MAX);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

bool cache_entry_write(const cache_entry *entry, const unsigned char *binary, size_t size)
{
    int64_t bytes = (int64_t)(size + sizeof(checksum));
    if (bytes > entry->most_bytes) {
        errno = EFBIG;
        return false;
    }
    make_parents(entry);
    make_room(entry, bytes);

    checksum sum = XXH3_64bits_withSeed(binary, size, entry->seed);
    atomic_file file;
    return atomic_file_open_private(&file, entry->path) &&
           atomic_file_close(&file,
                             atomic_file_write(&file, binary, size) && atomic_file_write(&file, &sum, sizeof sum));
}
