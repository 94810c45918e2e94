/* Where Linux and macOS part. Each has a file of these, which also has condition_wait. */
#ifndef TILEFIRE_PLATFORM_POSIX_DIALECT_H
#define TILEFIRE_PLATFORM_POSIX_DIALECT_H

#include <stdbool.h>
#include <sys/stat.h>
#include <time.h>

/* Where caches are kept, under the home folder. */
extern const char CACHES_IN_HOME[];

/* Whether the process has more rights than the user who started it. */
bool process_is_privileged(void);

struct timespec time_of_writing(const struct stat *status);

/* Gives the open file the access control list of the one at `path`, or none if that has none. */
bool copy_access_list(const char *path, int descriptor);

/* Takes room on the disk for so many bytes of a file, if its file system can, and leaves its length. */
bool reserve_room(int descriptor, off_t bytes);

#endif
