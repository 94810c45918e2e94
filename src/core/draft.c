#include "core/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath, this follows a link to a file that is not there yet. */
static bool follow_links(char *target, const char *path)
{
    char link[PATH_MAX];
    int start = 0, length = snprintf(link, sizeof link, "%s", path);
    for (int hops = 0; hops < 40; hops++) {
        errno = ENAMETOOLONG;
        if (start + length >= PATH_MAX)
            return false;
        snprintf(target + start, (size_t)(PATH_MAX - start), "%.*s", length, link);
        length = (int)readlink(target, link, sizeof link);
        if (length < 0)
            return true;
        start = *link == '/' ? 0 : folder_length(target);
    }
    errno = ELOOP;
    return false;
}

bool draft_open(draft *file, const char *path)
{
    static atomic_uint made;
    struct stat old;
    file->path = path;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
        return fail_on_file("put a plain file in place of", path);
    }
    if (!follow_links(file->target, path) || (replaces && access(path, W_OK) != 0))
        return fail_on_file("write", path);

    int descriptor; /* not mkstemp, whose files ignore the umask */
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.tilefire-%d-%u", folder_length(file->target),
                 file->target, getpid(), atomic_fetch_add(&made, 1));
        descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0)
        return fail_on_file("write", path);
    if (replaces)
        fchmod(descriptor, old.st_mode & 0777);

    file->stream = fdopen(descriptor, "wb");
    if (file->stream)
        return true;
    fail_on_file("write", path);
    close(descriptor);
    unlink(file->temporary);
    return false;
}

bool draft_write(draft *file, const void *data, size_t bytes)
{
    return fwrite(data, 1, bytes, file->stream) == bytes || fail_on_file("write", file->path);
}

bool draft_close(draft *file, bool whole)
{
    if (whole && (fflush(file->stream) != 0 || fsync(fileno(file->stream)) != 0))
        whole = fail_on_file("write", file->path);
    bool closed = fclose(file->stream) == 0;
    if (whole && (!closed || rename(file->temporary, file->target) != 0))
        whole = fail_on_file("write", file->path);
    if (!whole)
        unlink(file->temporary);
    return whole;
}
