#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "platform/posix/dialect.h"
#include "platform/process.h"

/* Takes over the descriptor. */
static FILE *stream_of(int descriptor)
{
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (descriptor >= 0 && !stream)
        close(descriptor);
    return stream;
}

FILE *file_open(const char *path)
{
    return stream_of(open(path, O_RDONLY | O_CLOEXEC, 0));
}

int64_t file_bytes_left(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size - ftello(stream) : -1;
}

FILE *file_open_private(const char *path)
{
    FILE *stream = stream_of(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0));
    struct stat status;
    if (!stream)
        return NULL;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
        !(status.st_mode & (S_IWGRP | S_IWOTH))) {
        futimens(fileno(stream), NULL);
        return stream;
    }
    fclose(stream);
    errno = EACCES;
    return NULL;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool folder_make(const char *path)
{
    return mkdir(path, 0700) == 0;
}

void folder_list(const char *path, void (*visit)(void *state, listed_file found), void *state)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *next; (next = readdir(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), next->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        struct timespec used = time_of_writing(&status);
        visit(state, (listed_file){next->d_name, status.st_size, used.tv_sec * 1000000 + used.tv_nsec / 1000});
    }
    closedir(folder);
}

int path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool join(char *path, const char *folder, const char *name)
{
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_BYTES, "%s%s%s", folder, *folder ? "/" : "", name) < PATH_BYTES;
}

bool path_make_absolute(char *absolute, const char *path)
{
    char here[PATH_BYTES];
    return join(absolute, *path != '/' && getcwd(here, sizeof here) ? here : "", path);
}

bool path_of_user_caches(char *path)
{
    const char *chosen = environment_get("XDG_CACHE_HOME");
    if (chosen && *chosen == '/')
        return join(path, "", chosen);
    const char *home = environment_get("HOME");
    return join(path, home ? home : "", home ? CACHES_IN_HOME : "");
}
