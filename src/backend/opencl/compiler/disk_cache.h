/* Compiled programs and tunings on disk. The cache only saves time: what cannot be read is a miss, not an error. */
#ifndef TILEFIRE_OPENCL_COMPILER_DISK_CACHE_H
#define TILEFIRE_OPENCL_COMPILER_DISK_CACHE_H

#include "backend/opencl/runtime/settings.h"

typedef struct cache_entry {
    char path[PATH_BYTES]; /* "" if there is no cache */
    uint64_t seed;
    int64_t most_bytes; /* of the whole cache */
} cache_entry;

/* The name is a hash of all that the binary depends on: device, driver, options and source. The entry lies in
 * this `subfolder` of the cache. */
void cache_entry_locate(cache_entry *entry, const settings *chosen, const char *subfolder, const char *options,
                        const char *source);

/* The binary, which the caller frees; NULL if it is missing or damaged. */
unsigned char *cache_entry_read(const cache_entry *entry, size_t *size);

/* Sets no error; errno says why it failed. */
bool cache_entry_write(const cache_entry *entry, const unsigned char *binary, size_t size);

#endif
