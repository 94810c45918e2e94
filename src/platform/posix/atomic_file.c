#include "platform/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

#include "platform/posix/dialect.h"

/* Unlike realpath, this follows a link to a file that is not there yet. */
static bool follow_links(char *target, const char *path)
{
    char link[PATH_BYTES];
    int start = 0, length = snprintf(link, sizeof link, "%s", path);
    for (int hops = 0; hops < 40; hops++) {
        errno = ENAMETOOLONG;
        if (start + length >= PATH_BYTES)
            return false;
        snprintf(target + start, (size_t)(PATH_BYTES - start), "%.*s", length, link);
        length = (int)readlink(target, link, sizeof link);
        if (length < 0)
            return true;
        start = *link == '/' ? 0 : path_folder_length(target);
    }
    errno = ELOOP;
    return false;
}

/* This is not mkstemp, whose files ignore the umask. */
static bool create_temporary(atomic_file *file, mode_t mode)
{
    static atomic_uint made;
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s" TEMPORARY_PREFIX "%d-%u",
                 path_folder_length(file->target), file->target, getpid(), atomic_fetch_add(&made, 1));
        file->descriptor = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (file->descriptor < 0 && errno == EEXIST);
    return file->descriptor >= 0;
}

/* Gives the new file the old one's owner, group and rights; false if it cannot have them all. */
static bool take_identity(const atomic_file *file, const struct stat *old)
{
    return fchown(file->descriptor, old->st_uid, old->st_gid) == 0 &&
           copy_access_list(file->target, file->descriptor) && fchmod(file->descriptor, old->st_mode & 0777) == 0;
}

static bool write_all(int descriptor, const void *data, size_t bytes)
{
    enum { LONGEST_WRITE = 1 << 30 }; /* macOS refuses 2 GiB */
    for (size_t done = 0; done < bytes;) {
        ssize_t written =
            write(descriptor, (const char *)data + done, bytes - done < LONGEST_WRITE ? bytes - done : LONGEST_WRITE);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* The room is taken first, so that a full disk leaves the old contents. */
static bool copy_over_target(const atomic_file *file)
{
    off_t size = lseek(file->descriptor, 0, SEEK_END), done = 0;
    int target = size < 0 ? -1 : open(file->target, O_WRONLY | O_CLOEXEC, 0);
    if (target < 0)
        return false;
    bool copied = reserve_room(target, size);
    for (char piece[64 << 10]; copied && done < size;) {
        ssize_t length = pread(file->descriptor, piece, sizeof piece, done);
        copied = length > 0 && write_all(target, piece, (size_t)length);
        done += length;
    }
    copied = copied && ftruncate(target, size) == 0 && fsync(target) == 0;
    int cause = errno;
    close(target);
    errno = cause;
    return copied;
}

bool atomic_file_open(atomic_file *file, const char *path)
{
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
        return false;
    }
    if (!follow_links(file->target, path) || (replaces && access(path, W_OK) != 0) ||
        !create_temporary(file, replaces ? 0600 : 0666))
        return false;
    file->is_copied = replaces && (old.st_nlink > 1 || !take_identity(file, &old));
    file->is_durable = true;
    return true;
}

bool atomic_file_open_private(atomic_file *file, const char *path)
{
    file->is_durable = file->is_copied = false;
    errno = ENAMETOOLONG;
    return snprintf(file->target, PATH_BYTES, "%s", path) < PATH_BYTES && create_temporary(file, 0600);
}

bool atomic_file_write(atomic_file *file, const void *data, size_t bytes)
{
    return write_all(file->descriptor, data, bytes);
}

bool atomic_file_close(atomic_file *file, bool is_whole)
{
    if (file->is_copied)
        is_whole = is_whole && copy_over_target(file);
    else
        is_whole = is_whole && (!file->is_durable || fsync(file->descriptor) == 0);
    int cause = errno;
    bool closed = close(file->descriptor) == 0;
    if (is_whole && !file->is_copied && closed && rename(file->temporary, file->target) == 0)
        return true;
    cause = is_whole ? errno : cause;
    unlink(file->temporary);
    errno = cause;
    return is_whole && file->is_copied;
}
