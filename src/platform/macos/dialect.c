#include "platform/posix/dialect.h"

#include <copyfile.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "platform/process.h"

const char CACHES_IN_HOME[] = "Library/Caches";

bool process_is_privileged(void)
{
    return issetugid();
}

struct timespec time_of_writing(const struct stat *status)
{
    return status->st_mtimespec;
}

bool copy_access_list(const char *path, int descriptor)
{
    int old = open(path, O_RDONLY | O_CLOEXEC);
    bool copied = old >= 0 && fcopyfile(old, descriptor, NULL, COPYFILE_ACL) == 0;
    if (old >= 0)
        close(old);
    return copied;
}

bool reserve_room(int descriptor, off_t bytes)
{
    fstore_t wanted = {F_ALLOCATEALL, F_PEOFPOSMODE, .fst_length = bytes - lseek(descriptor, 0, SEEK_END)};
    return lseek(descriptor, 0, SEEK_SET) == 0 &&
           (wanted.fst_length <= 0 || fcntl(descriptor, F_PREALLOCATE, &wanted) == 0 || errno == ENOTSUP);
}

void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    struct timespec length = {(time_t)seconds, (long)(1e9 * (seconds - (double)(time_t)seconds))};
    pthread_cond_timedwait_relative_np(condition, lock, &length);
}
