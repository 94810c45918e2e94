/* Writing a file so that a reader finds the old one or the whole new one. It is written under a temporary name in the
 * same folder, and then renamed. A function that fails returns false, and errno says why. */
#ifndef TILEFIRE_PLATFORM_ATOMIC_FILE_H
#define TILEFIRE_PLATFORM_ATOMIC_FILE_H

#include <string.h>

#include "platform/files.h"

#define TEMPORARY_PREFIX ".tilefire-"

typedef struct atomic_file {
    char target[PATH_BYTES], temporary[PATH_BYTES + 64];
    int descriptor;
    bool is_durable; /* it reaches the disk before it takes the old one's place */
    bool is_copied;  /* over the old one, and not renamed */
} atomic_file;

/* For a user's data. Links are followed, the result survives a crash, and a file that is replaced keeps its owner, its
 * group, its rights and its other names. Where a rename would lose one of those, the whole new file is copied over the
 * old one instead, which a reader may see half done. If something other than a plain file is there, errno is EISDIR or
 * ENOTSUP. */
bool atomic_file_open(atomic_file *file, const char *path);

/* For a cache. Only its owner can read the file, and it replaces whatever has that name. */
bool atomic_file_open_private(atomic_file *file, const char *path);

bool atomic_file_write(atomic_file *file, const void *data, size_t bytes);

/* Puts the file in place if it `is_whole`, and otherwise removes it. True if it is in place. */
bool atomic_file_close(atomic_file *file, bool is_whole);

/* Whether a name in a folder is a temporary file's, such as a process that was killed leaves behind. */
static inline bool atomic_file_is_temporary(const char *name)
{
    return strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0;
}

#endif
